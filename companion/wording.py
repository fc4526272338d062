"""Translates and formats messages."""

import re
import unicodedata
from collections.abc import Callable
from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from companion.messages import Message, Param

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def isolated(text: str) -> str:
    """The user's text, with right-to-left writing isolated so that it cannot reorder the text around it."""
    if text.isascii():
        return text
    text = _DIRECTION_CONTROLS.sub("", text)
    runs_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if runs_leftward else text


class Wording:
    def __init__(
        self, translations: NullTranslations, quote: Callable[[str], str] = isolated, minus: str = "-"
    ) -> None:
        self._translations, self._quote, self._minus = translations, quote, minus
        self._locale = Locale.parse(translations.info().get("language", "en_GB"))

    def __call__(self, what: Param) -> str:
        match what:
            case Message(params=params):
                return self._template(what).format(**{name: self(value) for name, value in params.items()})
            case str():
                return self._quote(what)
            case int():
                return str(what).replace("-", self._minus)
            case float():
                return format_decimal(what, locale=self._locale)
            case _:
                return format_list([self(item) for item in what], locale=self._locale)

    def _template(self, message: Message) -> str:
        count = message.params.get("n")
        if message.plural is not None and isinstance(count, int):
            return self._translations.ngettext(message.id, message.plural, count)
        return self._translations.gettext(message.id)
