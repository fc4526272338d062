import runpy
import subprocess
import sys
from gettext import NullTranslations
from pathlib import Path
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.messages import Refusal
from companion.referee.playouts import simulated
from companion.wording import Wording

DOCS = Path(__file__).parents[2] / "docs"
words = Wording(NullTranslations())
every_game = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


def test_there_are_sixty_games_each_in_a_file_of_its_name():
    assert len(all_games()) == 60
    for game in all_games().values():
        assert game.rules.__module__ == "companion.games." + game.id.replace("-", "_")


@every_game
def test_no_other_game_answers_to_its_names(game):
    for name in (game.id, *game.names, *game.also_called):
        assert find_game(name) is game
        assert find_game(name.upper()) is game


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(Refusal) as refusal:
        find_game("Yahtzee")
    assert words(refusal.value.message) == "No game is called “Yahtzee”. Did you mean “yatzy”?"


@every_game
def test_its_card_is_whole_sentences(game):
    assert game.card
    assert all(words(line).endswith(".") for line in (*game.card, *game.rulings))


@every_game
def test_its_typical_length_is_near_a_simulation(game):
    players = "ABCD"[: game.players[1]]
    games = max(20, 4000 // game.typical_throws)
    assert simulated(game.set_up(players), games, Random(2)).mean_rolls == pytest.approx(
        game.typical_throws, rel=0.2
    )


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
