"""Keeps the catalogues in step with the source: `python -m companion.web.translations.catalogues`.

Run it once to add new texts to the .po files, and again when they are translated, to compile them.
"""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.resources import TRANSLATIONS

LANGUAGES = ("sv", "nb")
KEYWORDS = {"_": None, "msg": None, "ngettext": (1, 2), "nmsg": (1, 2)}
# The page gets a catalogue of its own, so that it need not load all the games' words.
SOURCES = {"messages": [("**.py", "python"), ("**.html", "jinja2")], "page": [("**.js", "javascript")]}


def texts_in_the_source(domain: str) -> Catalog:
    texts = Catalog()
    for file, _, text, *_ in extract_from_dir(TRANSLATIONS.parents[1], SOURCES[domain], keywords=KEYWORDS):
        texts.add(text, locations=[(Path(file).as_posix(), 0)])
    return texts


def po_file(language: str, domain: str) -> Path:
    return TRANSLATIONS / language / "LC_MESSAGES" / f"{domain}.po"


def catalogue(language: str, domain: str) -> Catalog:
    with po_file(language, domain).open("rb") as file:
        return read_po(file)


def compiled(translations: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, translations)
    return buffer.getvalue()


def update(language: str, domain: str) -> None:
    translations = catalogue(language, domain)
    translations.update(texts_in_the_source(domain), no_fuzzy_matching=True, update_creation_date=False)
    with po_file(language, domain).open("wb") as file:
        write_po(file, translations, width=110, ignore_obsolete=True, include_lineno=False)
    po_file(language, domain).with_suffix(".mo").write_bytes(compiled(catalogue(language, domain)))


if __name__ == "__main__":
    for language in LANGUAGES:
        for domain in SOURCES:
            update(language, domain)
