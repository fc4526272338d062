"""Text as people type and save it, made plain."""

import codecs
import re
import unicodedata

_SPACES = re.compile("[\t \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_SIGNS = str.maketrans("×÷−–\u2010\u2011\u2014", "*/-----")


def decoded(data: bytes) -> str:
    """Raises UnicodeDecodeError for what is no text in any encoding that editors commonly save."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            raise
        return data.decode("cp1252")


def tidied(text: str) -> str:
    """Composed letters, single plain spaces, and nothing invisible."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text))).strip(" ")


def folded(text: str) -> str:
    """For notation, where neither case nor typography carries meaning."""
    return tidied(text).casefold().translate(_SIGNS)
