import runpy
import subprocess
import sys
from gettext import NullTranslations
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.messages import Refusal
from companion.referee.cards import card_of
from companion.referee.notation import parse_move
from companion.referee.playouts import simulated
from companion.referee.referee import Referee
from companion.referee.standings import places_in
from companion.wording import Wording
from tests.rig import each_option_changed

DOCS = Path(__file__).parents[2] / "docs"
words = Wording(NullTranslations())
every_game = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


def test_there_are_sixty_seven_games_each_in_a_file_of_its_name():
    assert len(all_games()) == 67
    for game in all_games().values():
        assert game.rules.__module__ == "companion.games." + game.id.replace("-", "_")


@every_game
def test_no_other_game_answers_to_its_names(game):
    for name in (game.id, *game.names, *game.also_called):
        assert find_game(name) is game
        assert find_game(name.upper()) is game


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(Refusal) as refusal:
        find_game("Yatsy")
    assert words(refusal.value.message) == "No game is called “Yatsy”. Did you mean “yatzy”?"


@every_game
def test_its_card_is_whole_sentences(game):
    for options in each_option_changed(game):
        card = card_of(game, options)
        assert card.rules
        assert all(words(line).endswith(".") for line in (*card.rules, *card.rulings))


@every_game
def test_its_card_changes_with_each_option(game):
    cards = [[*map(words, chain(*card_of(game, options)))] for options in each_option_changed(game)]
    assert len({tuple(card) for card in cards}) == len(cards)


@every_game
def test_its_presets_are_legal_and_all_differ(game):
    settings = [tuple(game.settings(preset.options).values()) for preset in game.ways_to_play]
    assert len(set(settings)) == len(settings)


def test_american_yatzy_is_found_by_the_name_it_is_sold_under():
    assert find_game("Yahtzee").id == "american-yatzy"


@every_game
def test_its_typical_length_is_near_a_simulation(game):
    players = "ABCD"[: game.players[1]]
    games = max(20, 4000 // game.typical_throws)
    assert simulated(game.set_up(players), games, Random(2)).mean_rolls == pytest.approx(
        game.typical_throws, rel=0.2
    )


LONG = {
    game.id: game for game in all_games().values() if game.typical_throws >= 80 or game.blurb.minutes >= 20
}


@pytest.mark.parametrize("game", LONG.values(), ids=LONG)
def test_a_long_game_has_a_short_way_to_play(game):
    [short] = [preset for preset in game.presets if words(preset.name) == "A short game"]
    setup = game.set_up("ABCD"[: game.players[1]], short.options)
    games = max(20, 2000 // game.typical_throws)
    assert simulated(setup, games, Random(2)).mean_rolls < 0.65 * game.typical_throws


def test_the_list_of_games_is_up_to_date():
    page = runpy.run_path(DOCS / "make_games.py")["page"]()
    assert (DOCS / "games.md").read_text(encoding="utf-8") == page, "run docs/make_games.py"


def test_the_rules_load_without_opencv():
    program = (
        "import sys; from companion.cli import main\n"
        "main(['replay', '-'], standalone_mode=False)\n"
        "print(sorted({'cv2', 'numpy', 'flask'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], input="game pig\nplayers A, B", capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["-: A 0, B 0. A to move.", "[]"]


@every_game
def test_counting_first_is_offered_where_dice_are_added_up_and_nowhere_else(game):
    adds_up, rng = False, Random(1)
    for _ in range(10 if game.adds_up else 1):
        referee = Referee(game.set_up("ABCD"[: game.players[1]]))
        while referee.prompt and not adds_up:
            referee.play(referee.prompt.sample(rng))
            adds_up = len(referee.table.added) > 1
    assert adds_up == game.adds_up


def test_whoever_is_out_later_has_the_better_place():
    lines = ["say 21", "challenge", "roll 1 1"] * 2
    referee = Referee(find_game("meyer").set_up("ABC", {"lives": 1}), map(parse_move, lines))
    assert list(places_in(referee).values()) == [3, 2, 1]
