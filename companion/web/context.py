"""What every route needs: the services, the request's body, and words in the request's language."""

from functools import cache
from typing import TypeVar

import msgspec
from babel.support import Translations
from flask import current_app, g, request
from werkzeug.exceptions import BadRequest

from companion.games import OwnWords
from companion.messages import msg
from companion.referee.game import Game
from companion.resources import TRANSLATIONS
from companion.table.services import Services
from companion.wording import Wording

T = TypeVar("T")

LANGUAGES = {"en": "English", "sv": "Svenska", "nb": "Norsk"}
_NORWEGIAN = {"no": "nb", "nn": "nb"}


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found


def language() -> str:
    if "language" not in g:
        g.language = _chosen_language()
    return str(g.language)


def _chosen_language() -> str:
    """The language chosen on the page, or else the first of the browser's languages that we have."""
    wishes = [request.cookies.get("language", ""), *request.accept_languages.values()]
    codes = (wish.lower().replace("_", "-").partition("-")[0] for wish in wishes)
    return next((code for code in (_NORWEGIAN.get(code, code) for code in codes) if code in LANGUAGES), "en")


def wording() -> Wording:
    return _wording_in(language())


@cache
def _wording_in(code: str) -> Wording:
    # Flask-Babel's merged catalogue does not know its language, which the wording of lists needs.
    translations = Translations.load(TRANSLATIONS, [code])
    translations.add_fallback(OwnWords(code))
    return Wording(translations, minus="\N{MINUS SIGN}")


@cache
def script_words(code: str) -> dict[str, list[str]]:
    """The page's own catalogue: each English text with its translated forms, singular first."""
    catalogue = getattr(Translations.load(TRANSLATIONS, [code], "page"), "_catalog", {})
    words: dict[str, list[str]] = {}
    for key, text in catalogue.items():
        words.setdefault(key if isinstance(key, str) else key[0], []).append(text)
    words.pop("", None)
    return words


def name_of(game: Game) -> str:
    return str(getattr(game.names, language()))


def body(kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(wording()(msg("The request cannot be read: {cause}.", cause=str(error)))) from error
