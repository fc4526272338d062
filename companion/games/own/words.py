"""An own game's texts in another language, from a gettext file beside it."""

import re
from io import StringIO
from pathlib import Path

from babel.messages.pofile import PoFileError, read_po

from companion.games.own.guard import fault_at
from companion.messages import msg

Words = dict[str, str]  # By the English text. A plural is a text of its own.

_PARAMETER = re.compile(r"{[^{}]*}|[{}]")


def words_in(path: Path, text: str) -> Words:
    try:
        entries = read_po(StringIO(text, newline=None), abort_invalid=True)
    except (PoFileError, ValueError, IndexError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else None
        raise fault_at(path, line, msg('Write pairs of lines: msgid "English" and msgstr "…".')) from None
    words = {}
    for entry in entries:
        for english, translated in zip(_forms(entry.id), _forms(entry.string or ""), strict=False):
            if english and translated:
                if unknown := set(_PARAMETER.findall(translated)) - set(_PARAMETER.findall(english)):
                    cause = msg("The English text has no {names}.", names=sorted(unknown))
                    raise fault_at(path, entry.lineno, cause)
                words[english] = translated
    return words


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
