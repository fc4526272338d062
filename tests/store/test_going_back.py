"""A database that is whole, but is not the newest."""

import os
import shutil
import sqlite3
from contextlib import closing
from gettext import NullTranslations
from pathlib import Path
from random import Random

import pytest

from companion.games import find_game
from companion.store.backups import MOST_BACKUPS, back_up, backups_in
from companion.store.database import DATABASE, LOG
from companion.store.faults import Damaged, StoreFault
from companion.store.recovery import replacement_for
from companion.store.store import Store
from companion.store.versions import VERSION_FILE
from companion.table.game.live import LiveTable
from companion.wording import Wording
from tests.rig import play, random_game, start_pig

words = Wording(NullTranslations())
MOVES = ["roll 2", "roll 1"] * 15


def flip(path, share):
    content = bytearray(path.read_bytes())
    content[int(share * len(content))] ^= 0xFF
    path.write_bytes(content)


LOSSES = {
    "deleted": Path.unlink,
    "emptied": lambda log: log.write_bytes(b""),
    "a bad header": lambda log: flip(log, 0),
    "a bad byte halfway": lambda log: flip(log, 0.5),
    "a bad last byte": lambda log: flip(log, 0.9999),
}


@pytest.fixture
def running(tmp_path):
    with closing(Store(tmp_path / "running")) as store:
        start_pig(table := LiveTable(store), *MOVES)
        yield table


def backed_up(table):
    return back_up(table.store.folder, table.version)


def kill(table, folder):
    """Leaves the files as they are while the server runs."""
    shutil.copytree(table.store.folder, folder)


def started(folder):
    """The moves on the table, and what the players are told."""
    with closing(Store(folder)) as store:
        match = LiveTable(store).match
        return [move.text for move in match.moves] if match else [], " ".join(map(words, store.notices))


@pytest.mark.parametrize("how", LOSSES)
def test_a_backup_that_has_more_is_used(how, running, folder):
    backed_up(running)
    kill(running, folder)
    LOSSES[how](folder / LOG)
    found = {path.name: path.read_bytes() for path in (folder / DATABASE, folder / LOG) if path.exists()}
    moves, news = started(folder)
    assert moves == MOVES
    assert "nothing is missing" in news
    assert {name: (folder / "damaged-1" / name).read_bytes() for name in found} == found
    assert started(folder) == (MOVES, "")


def test_a_backup_that_lacks_the_last_move_does_not_claim_to_have_all(running, folder):
    backed_up(running)
    play(running, "roll 6")
    kill(running, folder)
    (folder / LOG).unlink()
    moves, news = started(folder)
    assert moves == MOVES
    assert "may be missing" in news


def test_a_loss_that_no_backup_makes_up_for_is_told_of_once(running, folder):
    backed_up(running)
    play(running, *MOVES)
    kill(running, folder)
    flip(folder / LOG, 0.8)
    log = (folder / LOG).read_bytes()
    moves, news = started(folder)
    assert len(MOVES) < len(moves) < 2 * len(MOVES)
    assert "the latest moves are missing" in news
    assert (folder / "damaged-1" / LOG).read_bytes() == log
    assert started(folder) == (moves, "")


def test_an_import_is_missed_though_it_takes_no_version(running, folder):
    log = (running.store.folder / LOG).read_bytes()
    running.store.add_to_history(*random_game(find_game("pig"), Random(1)))
    backed_up(running)
    kill(running, folder)
    (folder / LOG).write_bytes(log)
    with closing(Store(folder)) as store:
        assert len(store.games()) == 2


def test_a_newer_backup_that_is_damaged_is_kept_from_rotation(running, folder):
    name = backed_up(running).name
    kill(running, folder)
    flip(folder / LOG, 0.5)
    os.truncate(folder / "backups" / name, 5000)
    assert 0 < len(started(folder)[0]) < len(MOVES)
    assert (folder / "damaged-1" / name).stat().st_size == 5000


def test_a_database_that_goes_back_while_in_use_is_not_backed_up(running, folder):
    kill(running, folder)
    play(running, "roll 6")
    shutil.copy(running.store.folder / VERSION_FILE, folder)
    with pytest.raises(Damaged):
        back_up(folder, running.version)


def test_an_older_backup_put_in_place_by_hand_stays_and_the_newer_are_kept(running, folder):
    older = backed_up(running)
    play(running, "roll 6")
    newer = backed_up(running)
    kill(running, folder)
    (folder / LOG).unlink()
    shutil.copy(older, folder / DATABASE)
    moves, news = started(folder)
    assert moves == MOVES
    assert "An older copy" in news
    assert started(folder) == (MOVES, "")
    for later in range(1, MOST_BACKUPS + 1):
        back_up(folder, running.version + later)
    assert (folder / "replaced-1" / newer.name).read_bytes() == newer.read_bytes()


def test_the_first_releases_note_of_a_move_that_it_never_saved_is_no_loss(running, folder):
    kill(running, folder)
    (folder / VERSION_FILE).write_bytes(b"%015d" % (running.version + 1))
    with closing(Store(folder)) as store:
        assert store.notices == []
        assert store.live()[0] > running.version + 1


def test_damaged_backups_are_not_called_no_backup(running, folder):
    backed_up(running)
    kill(running, folder)
    [backup] = backups_in(folder)
    for path in (folder / DATABASE, folder / LOG, backup):
        path.write_bytes(b"noise")
    assert "The backups were damaged too" in started(folder)[1]
    assert (folder / "damaged-1" / backup.name).read_bytes() == b"noise"


def test_a_deleted_database_with_no_backup_is_missed(running, folder):
    kill(running, folder)
    for path in folder.glob(f"{DATABASE}*"):
        path.unlink()
    assert "There was no backup" in started(folder)[1]


def test_the_empty_file_that_the_first_release_left_on_a_full_disk_is_no_damage(folder):
    folder.mkdir()
    (folder / DATABASE).touch()
    assert started(folder) == ([], "")


def test_a_record_nested_without_end_is_damage(running, folder):
    backed_up(running)
    kill(running, folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute("UPDATE moves SET record = ?", ['{"x":' + "[" * 20_000])
    assert started(folder)[0] == MOVES


@pytest.mark.parametrize("stuck", ["aside", "in place"])
def test_a_swap_that_the_disk_cuts_short_takes_no_move_until_a_start_finishes_it(stuck, running, monkeypatch):
    def failing(old, new):
        if new.name == DATABASE and (new.parent == running.store.folder) == (stuck == "in place"):
            raise PermissionError
        old.rename(new)

    backed_up(running)
    play(running, "roll 6")
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", failing)
        with pytest.raises(StoreFault):
            running.replace_database(replacement_for(running.store.folder))
    with pytest.raises(StoreFault, match="off and on"):
        play(running, "stop")
    moves, news = started(running.store.folder)
    assert moves == [*MOVES, "roll 6"]
    assert "were damaged" in news
