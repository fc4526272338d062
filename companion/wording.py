"""Messages put into a language."""

from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list

from companion.messages import Message, Param


class Wording:
    def __init__(self, translations: NullTranslations) -> None:
        self._translations = translations
        self._locale = Locale.parse(translations.info().get("language", "en_GB"))

    def __call__(self, what: Param) -> str:
        match what:
            case Message(params=params):
                return self._template(what).format(**{name: self(value) for name, value in params.items()})
            case int() | str():
                return str(what)
            case _:
                return format_list([self(item) for item in what], locale=self._locale)

    def _template(self, message: Message) -> str:
        count = message.params.get("n")
        if message.plural is not None and isinstance(count, int):
            return self._translations.ngettext(message.id, message.plural, count)
        return self._translations.gettext(message.id)
