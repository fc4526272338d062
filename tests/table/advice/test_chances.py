import time
from contextlib import closing
from random import Random

import pytest

from companion.games import find_game
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying
from companion.robots.simulation import wins_from
from companion.table.advice.chances import Chances
from companion.table.low_priority import Worker
from companion.table.updates import Updates


def playouts(transcript, count, seed=1):
    *_, referee = replaying(transcript.encode(), find_game)
    return wins_from(referee, count, Random(seed)).by_name


def test_the_opening_of_left_center_right_has_its_known_chances():
    wins = playouts("game lcr\nplayers Ann, Bo, Cy", 4000, seed=1)
    assert [count / 4000 for count in wins.values()] == pytest.approx([0.3068, 0.3280, 0.3651], abs=0.025)


def test_where_there_are_choices_everybody_is_taken_to_play_sensibly():
    """Whoever never stops reaches 10 in 59% of their turns, which gives the first seat 71%."""
    assert playouts("game pig\nplayers Ann, Bo\noption goal 10", 2000)["Ann"] / 2000 == pytest.approx(
        0.709, abs=0.03
    )
    assert sum(playouts("game louse\nplayers Ann, Bo\npick 1", 5).values()) == 5


def test_a_sheet_has_even_chances_until_the_dice_say_otherwise():
    yatzy = "game yatzy\nplayers Ann, Bo\n"
    assert playouts(yatzy, 1)["Ann"] == pytest.approx(0.5, abs=0.02)
    thrown, written = (
        playouts(yatzy + moves, 1)["Ann"] for moves in ("roll 6 6 6 6 6", "roll 6 6 6 6 6\npick yatzy")
    )
    assert 0.7 < thrown < 0.9
    assert written == pytest.approx(thrown, abs=0.05)


def test_chances_change_only_when_all_screens_are_told(evening):
    evening.start("lcr")
    told, seen = [None], []
    updates = Updates()
    updates.announce = lambda: told.append(chances.shares)
    with closing(Worker()) as worker:
        chances = Chances(evening.table, updates, worker)
        chances.want()
        deadline = time.monotonic() + 120
        while len(told) < 3:
            assert time.monotonic() < deadline
            seen.append(chances.shares)
            time.sleep(0.002)
    assert all(shares in told for shares in seen)


def test_chances_come_from_another_process_and_last_until_the_next_move(evening):
    evening.start("lcr", "roll 6 6 6", "roll 4 4 1")  # Cy leads by far more than the sampling error.
    with closing(Worker()) as worker:
        chances = Chances(evening.table, updates := Updates(), worker)
        assert chances.shares is None
        chances.want()
        updates.wait(0, timeout=120)
        shares = chances.shares
        assert sum(shares.values()) == pytest.approx(1)
        assert max(shares, key=shares.get) == "Cy"

        evening.play("roll 1 1 1")
        assert chances.shares is None


def test_playouts_stop_at_the_deadline():
    opening = Referee(find_game("lcr").set_up(["Ann", "Bo", "Cy"]))
    wins = wins_from(opening, 10**9, Random(1), deadline=0)
    assert wins.playouts == sum(wins.by_name.values()) == 1


def test_a_game_with_no_end_in_sight_has_no_chances_and_the_next_one_has(evening):
    evening.start("pig", goal=500, lose="all")
    assert wins_from(Referee(evening.table.match.setup), 1, Random(1)) is None
    with closing(Worker()) as worker:
        chances = Chances(evening.table, updates := Updates(), worker)
        chances.want()
        evening.start("lcr")
        chances.want()
        updates.wait(0, timeout=120)
        assert sum(chances.shares.values()) == pytest.approx(1)
