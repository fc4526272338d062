"""Decodes and normalises text that people have typed or saved."""

import re
import unicodedata

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

_SPACES = re.compile("[\t \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Direction overrides, joiners, selectors, tags, and the fillers and blanks that count as letters.
_UNSEEN = (
    "[\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u202a-\u202e\u2061-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_EMOJI = f"(?!{_UNSEEN})[\u00a9\u00ae\u203c\u2049\u2122-\u2bff\U0001f000-\U0001faff]"
_CURSIVE = f"(?!{_UNSEEN})[\u0600-\u0dff\u1000-\u109f\u1780-\u18af]"  # From Arabic to Mongolian.
# Sequences in which such a character changes what is shown, and so is kept.
_SHAPED = "|".join(
    [
        "\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f",  # The flag of Wales or Scotland.
        f"{_EMOJI}[\ufe0e\ufe0f]?(?:\u200d(?={_EMOJI}))?",
        "[0-9*]\ufe0f\u20e3",  # A keycap emoji.
        f"{_CURSIVE}[\u180b-\u180f\u200c\u200d](?={_CURSIVE})",
        "[\u3400-\u9fff][\ufe00-\ufe02\U000e0100-\U000e01ef]",  # A Han variant, as in family names.
    ]
)
_SHAPED_OR_UNSEEN = re.compile(f"({_SHAPED})|{_UNSEEN}")
_SIGNS = str.maketrans("×÷−–\u2010\u2011\u2014", "*/-----")


def decoded(data: bytes) -> str:
    """The text of a file in any encoding that editors commonly save. Others raise `UnicodeDecodeError`."""
    import chardet  # Imported late, since it takes 12 MB that the robots' processes do not need.

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8")


def tidied(text: str) -> str:
    """The text with composed letters (NFC), single plain spaces, and no common invisible characters."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text))).strip(" ")


def visible(text: str) -> str:
    """The tidied text, less hidden characters that could reverse a sentence or make names look alike."""
    return tidied(_SHAPED_OR_UNSEEN.sub(r"\1", tidied(text)))


def folded(text: str) -> str:
    """The tidied text in lower case and with ASCII signs, for notation that ignores case and typography."""
    return tidied(text).casefold().translate(_SIGNS)
