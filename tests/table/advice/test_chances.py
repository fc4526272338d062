import time
from contextlib import closing

import pytest

from companion.table.game.chances import Chances, playouts
from companion.table.updates import Updates


def test_the_opening_of_left_center_right_has_its_known_chances():
    wins = playouts("game lcr\nplayers Ann, Bo, Cy", 4000, seed=1)
    assert [count / 4000 for count in wins.values()] == pytest.approx([0.3068, 0.3280, 0.3651], abs=0.025)


def test_there_are_no_chances_while_a_choice_is_to_come():
    louse = "game louse\nplayers Ann, Bo\npick 1\n"
    assert playouts(louse, 5) is None
    assert sum(playouts(louse + "pick 2", 5).values()) == 5


def test_chances_change_only_when_all_screens_are_told(evening):
    evening.start("lcr")
    told, seen = [None], []
    updates = Updates()
    updates.announce = lambda: told.append(chances.shares)
    with closing(Chances(evening.table, updates)) as chances:
        chances.want()
        deadline = time.monotonic() + 120
        while len(told) < 3:
            assert time.monotonic() < deadline
            seen.append(chances.shares)
            time.sleep(0.002)
    assert all(shares in told for shares in seen)


def test_chances_come_from_another_process_and_last_until_the_next_move(evening):
    evening.start("lcr", "roll 6 6 6", "roll 4 4 1")  # Cy leads by far more than the sampling error.
    with closing(Chances(evening.table, updates := Updates())) as chances:
        assert chances.shares is None
        chances.want()
        updates.wait(0, timeout=120)
        shares = chances.shares
        assert sum(shares.values()) == pytest.approx(1)
        assert max(shares, key=shares.get) == "Cy"

        evening.play("roll 1 1 1")
        assert chances.shares is None
