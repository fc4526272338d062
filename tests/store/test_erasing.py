"""Erasing for good. The game that is to go is the only one with Zelda in it."""

from contextlib import closing

import pytest

from companion.games import find_game
from companion.store.backups import backups_in
from companion.store.database import DATABASE, check
from companion.store.faults import StoreFault
from companion.store.store import Store
from companion.web.app import create_app
from tests.rig import play, start_pig
from tests.store.power_cuts import restore
from tests.store.recount import recounted
from tests.store.test_store import RELEASES, execute


def files_with(name, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and name.encode() in path.read_bytes()]


def files_in_use_with(name, services):
    with services.backups.lock:  # Or a backup's draft may go while it is looked at.
        return files_with(name, services.table.store.folder)


def erase(services, number):
    client = create_app(services).test_client()
    client.post("/history/marks", json={"number": number, "deleted": True})
    return client.post("/history/erase-deleted", json={})


@pytest.fixture
def played(reopened):
    """Each clean stop leaves a backup."""
    with reopened() as services:
        services.characters.colours.remember({"Zelda": 3, "Ann": 4, "game": 1})
        services.table.start(find_game("pig").set_up(["Zelda", "Ann"], {"goal": 10}))
        play(services.table, *["roll 1"] * 60, "roll 6", "roll 6")
    with reopened() as services:
        start_pig(services.table, "roll 4")


def test_no_file_holds_an_erased_game_and_all_hold_the_others(played, folder, reopened):
    with reopened() as services:
        copy = b"".join(services.copies.take())
        start_pig(services.table, "roll 2")
        restore(services, copy)
        assert len(files_in_use_with("Zelda", services)) >= 3
        assert erase(services, 1).status_code == 200
        assert files_in_use_with("Zelda", services) == []
        assert services.characters.colours.remembered == {"Ann": 4, "game": 1}
    assert (files_with("Zelda", folder), len(backups_in(folder))) == ([], 1)
    for where, games in {folder: [2], folder / "replaced-1": [3, 2]}.items():
        with closing(Store(where)) as store:
            assert (list(store.games()), store.notices, store.totals()) == (games, [], recounted(store))
        check(where)


def test_another_game_with_the_same_number_is_left_aside(folder, reopened):
    with reopened() as services:
        empty = b"".join(services.copies.take())
        start_pig(services.table, "roll 4")
        restore(services, empty)
        start_pig(services.table, "roll 4")
        erase(services, 1)
    with closing(Store(folder / "replaced-1")) as store:
        assert list(store.games()) == [1]


@pytest.mark.parametrize("dump", RELEASES, ids=lambda path: path.stem)
def test_a_game_leaves_what_an_earlier_release_set_aside(dump, folder, reopened):
    for where in (folder, folder / "replaced-1"):
        execute(where, dump.read_text(encoding="utf-8"))
    with reopened() as services:
        erase(services, 1)
    with closing(Store(folder / "replaced-1")) as store:
        assert (list(store.games()), store.totals()) == ([2], recounted(store))


@pytest.mark.parametrize("at", [0, 60], ids=["in its first bytes", "in its schema's number"])
def test_a_damaged_file_that_cannot_be_cleaned_goes_and_the_page_says_so_first(at, played, folder, reopened):
    (folder / "damaged-1").mkdir()
    whole = (folder / DATABASE).read_bytes()
    (folder / "damaged-1" / DATABASE).write_bytes(whole[:at] + b"junk" + whole[at + 4 :])
    with reopened() as services:
        services.shelf.mark(1, deleted=True)
        assert "data-damaged-files" in create_app(services).test_client().get("/history?show=deleted").text
        erase(services, 1)
        assert files_in_use_with("Zelda", services) == []


def test_erasing_that_is_cut_short_is_finished_at_the_next_start(played, folder, reopened, monkeypatch):
    def full(_):
        raise StoreFault(None)

    with monkeypatch.context() as patch:
        patch.setattr("companion.table.backups.remove_backups", full)
        with reopened() as services:
            assert "as soon as the disk allows" in erase(services, 1).json["error"]
    assert files_with("Zelda", folder)
    with reopened():
        pass
    assert files_with("Zelda", folder) == []


def test_backups_go_on_while_an_erasing_cannot_be_finished(played, folder, reopened, monkeypatch):
    def failing(*_):
        raise StoreFault(None)

    monkeypatch.setattr("companion.table.backups.erase_aside", failing)
    with reopened() as services:
        erase(services, 1)
    assert (len(backups_in(folder)), files_with("Zelda", folder)) == (1, [])
