from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.games import find_game
from companion.store.store import Store
from companion.table.game.live import LiveTable
from companion.table.history import evenings
from companion.table.history.transcripts import imported
from companion.table.history.wins import standings_over
from tests.rig import play, start_pig

HOUR, YEAR = 3600, 365 * 24 * 3600


class Machine:
    def __init__(self, store):
        self.store, self.date, self.uptime = store, 50 * YEAR + 23 * HOUR, 2 * HOUR

    def start_the_server(self):
        self.table = LiveTable(self.store)
        self.evenings = evenings.Evenings(self.table)

    def wait(self, seconds):
        self.date, self.uptime = self.date + seconds, self.uptime + seconds

    def boot(self):
        """As a Pi does, with the date at which it went off."""
        self.uptime = 30
        self.start_the_server()

    def play_a_game(self):
        start_pig(self.table, "roll 4")
        return self.evenings.latest.games


@pytest.fixture
def machine(tmp_path, monkeypatch):
    with closing(Store(tmp_path)) as store:
        machine = Machine(store)
        clocks = SimpleNamespace(time=lambda: machine.date, monotonic=lambda: machine.uptime)
        monkeypatch.setattr(evenings, "time", clocks)
        machine.start_the_server()
        machine.play_a_game()
        yield machine


@pytest.mark.parametrize("jump", [0, YEAR, -YEAR])
def test_an_evening_runs_past_midnight_whatever_the_date_does(jump, machine):
    machine.wait(3 * HOUR)
    machine.date += jump
    assert machine.play_a_game() == [1, 2]


def test_a_long_break_ends_it_and_a_resumed_game_joins_the_next(machine):
    machine.wait(7 * HOUR)
    assert not machine.evenings.is_on
    assert machine.play_a_game() == [2]
    with machine.table.reloading() as version:
        machine.store.resume(version, 1)
    assert machine.evenings.latest.games == [2]
    play(machine.table, "stop")
    assert machine.evenings.latest.games == [2, 1]


@pytest.mark.parametrize(("hours", "games"), [(1, [1, 2]), (7, [2])])
def test_a_restart_of_the_server_alone_is_a_break_like_any_other(hours, games, machine):
    machine.wait(hours * HOUR)
    machine.start_the_server()
    assert machine.play_a_game() == games


def test_after_a_power_cut_it_goes_on_with_the_interrupted_game(machine):
    machine.boot()
    play(machine.table, "stop")
    assert machine.play_a_game() == [1, 2]


def test_switching_on_for_a_new_game_begins_another_which_can_be_mended(machine):
    machine.boot()
    assert machine.play_a_game() == [2]
    machine.evenings.add_the_one_before()
    assert machine.play_a_game() == [1, 2, 3]
    machine.evenings.begin_anew()
    play(machine.table, "stop")
    assert machine.play_a_game() == [3, 4]


def test_an_old_game_that_is_mended_stays_in_its_own_evening(machine):
    play(machine.table, *["roll 6"] * 16)
    machine.wait(24 * HOUR)
    assert machine.play_a_game() == [2]
    with machine.table.reloading() as version:
        machine.store.resume(version, 1)
    machine.table.undo(machine.table.version)
    machine.start_the_server()
    play(machine.table, "roll 5", "roll 6")
    assert (machine.table.match.outcome is not None, machine.evenings.latest.games) == (True, [2])


def test_the_standings_are_over_all_games_that_were_played_together():
    solo = "roll 1 1 1 1 1\npick {}\n"
    transcripts = [
        "game pig\nplayers Ann, Bo\noption goal 10\nroll 6\nroll 6",
        "game lcr\nplayers ann, Bo, Cy\nleave 3\nroll 5 5 5",
        "game pig\nplayers Ann, Bo\nroll 6",
        "game yatzy\nplayers Cy\n" + "".join(map(solo.format, find_game("yatzy").board.boxes)),
    ]
    games = [imported(transcript.encode())[0] for transcript in transcripts]
    assert games[-1].state["winners"] == ["Cy"]
    assert standings_over(games) == [(1, "Ann", 1, 2), (1, "Bo", 1, 2), (3, "Cy", 0, 1)]
