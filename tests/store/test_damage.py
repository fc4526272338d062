import shutil
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from companion.games import find_game
from companion.store.backups import MOST_BACKUPS, back_up, backups_in
from companion.store.database import DATABASE, check
from companion.store.faults import Damaged, StoreFault
from companion.store.recovery import replacement_for
from companion.store.store import Store
from companion.table.backups import NO_BACKUPS
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Stale
from companion.table.history.shelf import Shelf
from companion.web.app import create_app
from tests.rig import PATIENCE, play, random_game, start_pig

PAGE, LEAF = 4096, 10  # In SQLite's format: the size of a page, and the mark of one that ends a branch.
RUINS = {
    "noise": lambda data: Random(1).randbytes(len(data)),
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: PAGE + 100],
    "zeroed after the header": lambda data: data[:100].ljust(len(data), b"\0"),
    "a bad record on the table": lambda data: data.replace(b'"text":"roll 4"', b'"text":"roll \xff"'),
    "a changed digit on the table": lambda data: data.replace(b'"text":"roll 4"', b'"text":"roll 3"'),
}
DEEP_RUINS = {
    "a bad page": lambda data: data.replace(page_of_old_moves(data), bytes(PAGE)),
    "a bad record": lambda data: data.replace(b'"Cy":', b'"Cy";'),
    "a changed score": lambda data: data.replace(b'"Cy":0', b'"Cy":8'),
}


def page_of_old_moves(data):
    pages = (data[start : start + PAGE] for start in range(0, len(data), PAGE))
    return next(page for page in pages if page[0] == LEAF and b'"player":"Cy"' in page)


def ruin(path, how):
    ruined = how(whole := path.read_bytes())
    assert ruined != whole
    path.write_bytes(ruined)
    return ruined


def moves_on(table):
    return [move.text for move in table.match.moves]


def await_notice(services):
    last = None
    while not services.notices.unread:
        assert last != (last := services.updates.wait(last, PATIENCE))


@pytest.fixture
def played(folder, reopened):
    """A backed-up folder with a game of Pig on the table. Gives the last version."""
    with reopened() as services:
        start_pig(services.table, "roll 4", "roll 5")
        return services.table.version


@pytest.fixture
def with_history(folder, reopened):
    """Yatzy games by Cy and others lie deep in the file, far from anything that start-up reads."""
    with reopened() as services:
        for seed in range(3):
            services.table.store.add_to_history(*random_game(find_game("yatzy"), Random(seed)))
        for _ in range(30):
            start_pig(services.table, "roll 4")


@pytest.mark.parametrize("how", RUINS)
def test_a_damaged_database_is_set_aside_for_the_backup(how, played, folder, reopened):
    ruined = ruin(folder / DATABASE, RUINS[how])
    with reopened() as services:
        assert moves_on(services.table) == ["roll 4", "roll 5"]
        assert len(services.notices.unread) == 1
        play(services.table, "stop")
    assert (folder / "damaged-1" / DATABASE).read_bytes() == ruined


@pytest.mark.parametrize(
    "change",
    [
        """games SET record = replace(record, '"Bo":0', '"Bo":9')""",
        "moves SET number = -1 WHERE number = 1 AND game = 1",
        "totals SET count = count + 1",
        "settings SET value = replace(value, '1', '2')",
        "live SET game = game - 1",
    ],
)
def test_any_row_that_has_changed_is_noticed(change, with_history, folder):
    check(folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(f"UPDATE {change}")
    with pytest.raises(Damaged, match=change.split()[0]):
        check(folder)


def test_backups_that_stop_are_told_of_once_and_until_they_go_on(played, reopened, monkeypatch):
    with reopened() as services:
        with monkeypatch.context() as patch:
            patch.setattr("companion.store.backups.ROOM_FOR_MOVES", 10**18)
            play(services.table, "stop")
            services.backups._back_up_or_mend()
            assert services.notices.show_on("tablet") == [NO_BACKUPS]
            services.notices.dismiss("tablet")
            services.backups._back_up_or_mend()
            assert services.notices.unread == []
            services.notices.add(NO_BACKUPS)
        services.backups._back_up_or_mend()
        assert services.notices.unread == []


def test_the_page_is_told(played, folder, reopened):
    ruin(folder / DATABASE, RUINS["noise"])
    with reopened() as services, create_app(services).test_client().get("/page/events") as stream:
        assert b"newest backup is now in use" in next(stream.iter_encoded())


def test_a_deleted_database_comes_back(played, folder, reopened):
    (folder / DATABASE).unlink()
    with reopened() as services:
        assert moves_on(services.table) == ["roll 4", "roll 5"]


def test_damage_never_overwrites_earlier_damage(played, folder, reopened):
    for content in (b"first", b"second"):
        (folder / DATABASE).write_bytes(content)
        with reopened():
            pass
    assert [(folder / f"damaged-{n}" / DATABASE).read_bytes() for n in (1, 2)] == [b"first", b"second"]


def test_the_log_of_a_killed_server_is_set_aside_untouched_too(played, folder, reopened):
    with closing(Store(folder)) as store:
        play(LiveTable(store), "roll 6")
        left = {path: path.read_bytes() for path in folder.glob(f"{DATABASE}*")}
    for path, content in left.items():  # As a kill leaves them.
        path.write_bytes(content)
    log = left[folder / f"{DATABASE}-wal"]
    ruined = ruin(folder / DATABASE, RUINS["noise"])
    with reopened() as services:
        assert moves_on(services.table)[:2] == ["roll 4", "roll 5"]
    assert (folder / "damaged-1" / DATABASE).read_bytes() == ruined
    assert (folder / "damaged-1" / f"{DATABASE}-wal").read_bytes() == log


def test_a_damaged_backup_is_passed_over_for_an_older_one(played, folder, reopened):
    with reopened() as services:
        play(services.table, "stop")
    for path in (folder / DATABASE, backups_in(folder)[0]):
        ruin(path, RUINS["cut short"])
    with reopened() as services:
        assert moves_on(services.table) == ["roll 4", "roll 5"]


def test_without_a_backup_the_history_starts_anew(played, folder, reopened):
    shutil.rmtree(folder / "backups")
    ruin(folder / DATABASE, RUINS["noise"])
    with reopened() as services:
        assert services.table.match is None
        assert services.table.version > played
        assert "no backup" in str(services.notices.unread)


@pytest.mark.parametrize("how", DEEP_RUINS)
def test_deep_damage_is_mended_after_start_up(how, with_history, folder, reopened):
    ruin(folder / DATABASE, DEEP_RUINS[how])
    with closing(Store(folder)) as store:
        assert store.notices == []  # Start-up does not read that far.
    with reopened() as services:
        await_notice(services)
        assert all(services.table.store.moves(number) for number in range(1, 34))
    check(folder)


@pytest.mark.parametrize("how", DEEP_RUINS)
def test_damage_is_never_backed_up(how, with_history, folder):
    before = {path: path.read_bytes() for path in backups_in(folder)}
    ruin(folder / DATABASE, DEEP_RUINS[how])
    with pytest.raises(Damaged):
        back_up(folder, version=10**14)
    assert {path: path.read_bytes() for path in backups_in(folder)} == before


def test_reading_a_damaged_record_calls_for_a_look(with_history, folder):
    ruin(folder / DATABASE, DEEP_RUINS["a bad record"])
    with closing(Store(folder)) as store:
        assert not store.backup_due.is_set()
        with pytest.raises(Damaged):
            store.moves(1)
        assert store.backup_due.is_set()


@pytest.mark.parametrize("new_games", [0, 2])
def test_mending_keeps_the_game_on_the_table(new_games, played, folder):
    with closing(Store(folder)) as store:
        table = LiveTable(store)
        for _ in range(new_games):
            start_pig(table, "roll 4", "roll 5")
        play(table, "roll 6")  # No backup has this.
        table.replace_database(replacement_for(folder))
        play(table, "stop")
    with closing(Store(folder)) as store:
        assert moves_on(LiveTable(store)) == ["roll 4", "roll 5", "roll 6", "stop"]
        assert len(store.games()) == 1 + bool(new_games)


def test_mending_does_not_double_a_game_that_was_parked_in_the_backup(played, folder):
    with closing(Store(folder)) as store:
        table = LiveTable(store)
        start_pig(table, "roll 2")
        back_up(folder, table.version)
        Shelf(table).resume(1)
        totals = store.totals()
        table.replace_database(replacement_for(folder))
        assert (table.match.number, len(store.games()), store.totals()) == (1, 2, totals)


@pytest.mark.parametrize("by_hand", [False, True])
def test_no_version_returns_with_a_backup_though_the_clock_is_wrong(by_hand, played, folder, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    with closing(Store(folder)) as store:
        play(table := LiveTable(store), "roll 6", "roll 2")
    (folder / DATABASE).write_bytes(backups_in(folder)[0].read_bytes() if by_hand else b"noise")
    with closing(Store(folder)) as store:
        restored = LiveTable(store)
        assert moves_on(restored) == ["roll 4", "roll 5"]
        assert (first := restored.version) > table.version
        with pytest.raises(Stale):
            restored.undo(played)
        play(restored, "stop")
        assert restored.version > first


def test_a_plain_restart_keeps_the_version(played, reopened):
    with reopened() as services:
        assert services.table.version == played


def test_only_the_newest_backups_are_kept(played, folder):
    for later in range(1, 6):
        back_up(folder, played + later)
    assert [int(path.stem[6:]) - played for path in backups_in(folder)] == [5, 4, 3, 2, 1][:MOST_BACKUPS]


def test_a_backup_that_is_given_up_is_no_damage(with_history, folder):
    with pytest.raises(StoreFault) as caught:
        back_up(folder, 10**14, should_abort=lambda: True)
    assert not isinstance(caught.value, Damaged)
