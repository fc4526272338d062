import re
from itertools import chain
from random import Random

import pytest
from babel.support import Translations

from companion.games import all_games
from companion.referee.cards import card_of
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from companion.resources import TRANSLATIONS
from companion.web.translations.catalogues import (
    LANGUAGES,
    SOURCES,
    catalogue,
    compiled,
    po_file,
    texts_in_the_source,
)
from companion.wording import Wording
from tests.rig import each_option_changed


def forms(text):
    return (text,) if isinstance(text, str) else text


def parameters(text):
    return set(re.findall(r"{\w+}|%\(\w+\)", text))


@pytest.mark.parametrize("domain", SOURCES)
def test_every_text_is_translated_with_its_parameters_and_compiled(domain):
    texts = [text for text in texts_in_the_source(domain) if text.id]
    assert len(texts) > 100
    for language in LANGUAGES:
        translations = catalogue(language, domain)
        for text in texts:
            found = translations.get(text.id)
            assert found, f"{language} lacks {text.id!r}"
            for english, translated in zip(forms(text.id), forms(found.string), strict=True):
                assert translated, f"{language} lacks {english!r}"
                assert parameters(translated) == parameters(english)
        assert po_file(language, domain).with_suffix(".mo").read_bytes() == compiled(translations)


class NoEnglish(Translations):
    def gettext(self, text):
        pytest.fail(f"{text!r} fell back to English")

    def ngettext(self, text, *_):
        self.gettext(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_game_falls_back_to_english_in_play(language):
    translations = Translations.load(TRANSLATIONS, [language])
    translations.add_fallback(NoEnglish())
    words = Wording(translations)
    for game in all_games().values():
        referee = play_out(Referee(game.set_up(["Ann", "Bo", "Cy"][: game.players[1]])), Random(1))
        messages = [referee.outcome.verdict(), referee.outcome.reason]
        for options in each_option_changed(game):
            messages += chain(*card_of(game, options))
        for call in referee.calls:
            messages += [call.prompt.question, *(offer.wording() for offer in call.prompt.offers)]
            messages += [part for event in call.events for part in (event.sentence(), event.reason())]
        assert all(map(words, filter(None, messages)))


@pytest.mark.parametrize(
    ("browser", "sentence"),
    [
        ("sv-SE,en;q=0.8", "Ann ger 2 marker till Bo"),
        ("de,no;q=0.9,en;q=0.5", "Ann gir 2 sjetonger til Bo"),
        ("nn-NO", "Ann gir 2 sjetonger til Bo"),
        ("fr", "Ann gives 2 chips to Bo"),
    ],
)
def test_the_language_follows_the_browser(client, start, browser, sentence):
    start("lcr", "roll 4 4 1")
    client.get("/api/table")
    assert (
        client.get("/api/table", headers={"Accept-Language": browser}).json["events"][0]["sentence"]
        == sentence
    )
