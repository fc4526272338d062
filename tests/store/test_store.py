import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.messages import Refusal
from companion.store import schema
from companion.store.database import DATABASE, check, open_to_write
from companion.store.store import Store
from companion.table.game.records import exported
from companion.web.app import create_app
from tests.rig import Killer, play, random_game, server_process, start_pig

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))


def execute(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(script)


def test_every_commit_is_synced_to_a_write_ahead_log(tmp_path):
    with closing(open_to_write(tmp_path)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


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
        assert services.colours.remembered == {"Åsa": 4}
        table.redo(table.version)
        play(table, "stop")
        assert table.match.state()["scores"] == {"Åsa": 11, "Bo": 0}
        assert "Åsa won" in create_app(services).test_client().get("/history/1").text
    check(folder)


def test_a_new_step_is_applied_once_and_keeps_the_games(reopened, monkeypatch):
    with reopened() as services:
        start_pig(services.table, "roll 4")
    step = "INSERT INTO settings VALUES ('new', '7');"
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
