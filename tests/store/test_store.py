import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.messages import Refusal
from companion.store import schema
from companion.store.database import DATABASE, check, open_to_write
from companion.store.faults import StoreFault
from companion.store.store import Store
from companion.table.history.transcripts import exported
from companion.table.history.wins import standings
from companion.web.app import create_app
from tests.rig import Killer, play, random_game, server_process, start_pig
from tests.store.recount import recounted

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))
# Saved by the first release. Åsa is spelt in three ways; 3, 6 and 7 have guests or leavers; 4 is unfinished.
GAME_NIGHT = Path(__file__).with_name("releases") / "schema-1" / "game-night.sql"


def execute(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(script)


def contents(folder):
    with closing(sqlite3.connect(f"{(folder / DATABASE).as_uri()}?mode=ro", uri=True)) as database:
        return [*database.iterdump(), database.execute("PRAGMA user_version").fetchone()]


def test_every_commit_is_synced_to_a_write_ahead_log(tmp_path):
    with closing(open_to_write(tmp_path)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_closing_lets_go_of_the_file_though_a_query_is_half_read(tmp_path):
    with closing(open_to_write(tmp_path)) as database:
        half_read = database.execute("SELECT * FROM sqlite_schema")
        next(half_read)
    assert [path.name for path in tmp_path.iterdir()] == [DATABASE]  # The log goes with the last user.


def test_every_game_reads_back_as_it_was_written(folder):
    with closing(Store(folder)) as store:
        for game in all_games().values():
            record, moves = random_game(game, Random(1))
            number = store.add_to_history(record, moves)
            assert store.game(number).state == record.state
            assert exported(store.game(number), store.moves(number)) == exported(record, moves)
    check(folder)


def test_each_schema_has_a_database_to_be_tested_on():
    assert [path.stem for path in RELEASES] == [f"schema-{n + 1}" for n in range(len(schema.MIGRATIONS))]


@pytest.mark.parametrize("dump", RELEASES, ids=lambda path: path.stem)
def test_a_database_of_an_earlier_release_opens_and_is_played_on(dump, folder, reopened):
    execute(folder, dump.read_text(encoding="utf-8"))
    with reopened() as services:
        table = services.table
        assert table.notices == []
        assert table.store.game(1).state["winners"] == ["Åsa"]
        assert table.store.totals()["won", "Åsa"] == 1
        assert services.characters.colours.remembered == {"Åsa": 4}
        table.redo(table.version)
        play(table, "stop")
        assert table.match.state()["scores"] == {"Åsa": 11, "Bo": 0}
        assert "Åsa won" in create_app(services).test_client().get("/history/1").text
    check(folder)


def test_a_game_night_of_the_first_release_is_counted_anew_and_resumed(folder, reopened):
    execute(folder, GAME_NIGHT.read_text(encoding="utf-8"))
    with reopened() as services:
        store = services.table.store
        assert list(store.parked_games()) == [4]
        services.shelf.resume(4)
        play(services.table, "stop")
        assert services.table.match.state()["scores"] == {"Bo": 3, "Åsa": 4}
        wins = [standing[1:] for standing in standings(store.totals())]
        assert wins == [("Bo", 2, 4), ("Åsa", 2, 4), ("Di", 0, 1), ("Cy", 0, 2)]
        assert store.totals() == recounted(store)
        assert services.characters.colours.remembered == {"åsa": 5, "Bo": 1}
    check(folder)


def test_a_step_that_fails_changes_nothing_and_the_games_are_still_shown(folder, reopened, monkeypatch):
    """The step runs out of pages near its end, and so fails as it does on a full disk."""
    execute(folder, GAME_NIGHT.read_text(encoding="utf-8"))
    before = contents(folder)
    first, second, *_ = schema.MIGRATIONS
    fill_up = "PRAGMA max_page_count = 1; INSERT INTO settings VALUES ('filler', zeroblob(100000));"
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [first, second + fill_up])
        with reopened() as services:
            client = create_app(services).test_client()
            for path in ("", "?show=parked", "/records", "/players", "/4", "/4/transcript"):
                assert "Bo" in client.get(f"/history{path}").text
            assert len(client.get("/page/library").json["parked"]) == 1
            with pytest.raises(StoreFault, match="full"):
                services.shelf.resume(4)
            assert contents(folder) == before
            patch.undo()
            services.shelf.resume(4)
            assert services.table.store.totals() == recounted(services.table.store)


@pytest.mark.parametrize("some", ["parked_games", "deleted_games"])
def test_finding_a_few_games_does_not_read_them_all(some, folder):
    with closing(Store(folder)) as store:
        queries = []
        store._database.set_trace_callback(queries.append)
        getattr(store, some)()
        assert "games USING INDEX" in str(
            store._database.execute(f"EXPLAIN QUERY PLAN {queries[0]}").fetchall()
        )


def test_a_new_step_is_applied_once_and_keeps_the_games(reopened, monkeypatch):
    with reopened() as services:
        start_pig(services.table, "roll 4")
    step = "INSERT INTO settings VALUES ('new', '7', checksum('new', '7'));"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    for _ in range(2):
        with reopened() as services:
            assert services.table.store.setting("new", int) == 7
            assert [move.text for move in services.table.match.moves] == ["roll 4"]


def test_a_newer_database_is_refused_and_left_alone(folder):
    execute(folder, "CREATE TABLE future (x); PRAGMA user_version = 99;")
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(Refusal, match="newer Dice Companion"):
        Store(folder)
    assert (folder / DATABASE).read_bytes() == before


def test_a_finished_game_keeps_its_result_when_its_rule_is_corrected(reopened, monkeypatch):
    with reopened() as services:
        start_pig(services.table, *["roll 6"] * 17)
        if services.table.match.prompt:
            play(services.table, "stop")
        result = services.table.match.state()
    assert result["winners"] == ["Ann"]

    async def corrected(table, **options):
        return table.highest_wins()

    monkeypatch.setattr(find_game("pig"), "rules", corrected)
    with reopened() as services:
        assert services.table.store.game(1).state == result
        assert "Ann won" in create_app(services).test_client().get("/history").text


def test_a_folder_has_one_server_at_a_time(folder, reopened):
    with server_process(folder), pytest.raises(Refusal, match="already using"), reopened():
        pass
    with reopened() as services:  # The claim died with the process.
        assert services.notices.unread == []


def test_kill_9_loses_no_acknowledged_move(folder):
    killer = Killer(folder)
    killer.run(kills=4)
    assert (killer.kills, killer.losses) == (4, 0)
