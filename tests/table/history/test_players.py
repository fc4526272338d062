from itertools import islice
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from companion.games import all_games, find_game
from companion.messages import Refusal
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from companion.referee.transcripts import written
from companion.store.faults import StoreFault
from companion.store.records import Mend, Source, Splice
from companion.store.renaming import SatTogether, renamed
from companion.table.game.characters import Characters
from companion.table.history.players import games_by_player, merges, rename, undo_merge
from companion.table.history.shelf import Shelf
from companion.table.history.transcripts import exported, imported
from tests.rig import play, start_pig
from tests.store.recount import recounted


@pytest.fixture
def table(evening):
    return evening.table


@pytest.fixture
def characters(table):
    return Characters(table.store)


def stored(record):
    return json.decode(json.encode(record)) | {"key": None}


def start_lcr(table, *moves):
    table.start(find_game("lcr").set_up(["Ann", "Bo", "Cy"]))
    play(table, *moves)


def test_in_every_game_the_records_become_those_of_the_new_name():
    for game in all_games().values():
        # The names are also words that records hold for other reasons.
        old, new = ["scored", "import", game.id][: game.players[1]], ["Ann", "Bo", "Cy"][: game.players[1]]
        moves = play_out(Referee(game.set_up(old)), Random(1)).moves
        before, after = (imported(written(game.id, names, {}, moves).encode()) for names in (old, new))
        pairs = [(before[0], after[0]), *zip(before[1], after[1], strict=True)]
        for record, expected in [*islice(pairs, 30), *pairs[-10:]]:
            for names in zip(old, new, strict=True):
                record = renamed(record, *names)
            assert stored(record) == stored(expected), game.id


def test_the_game_on_the_table_follows_with_its_joins_and_colours(table, characters):
    characters.colours.remember({"Di": 7, "Ann": 2})
    start_lcr(table, "join Di", "roll 6 1 1", "leave 4", "join di")
    table.undo(table.version)

    rename(table, characters, "DI", "\u202eÅsa")
    table.redo(table.version)

    assert [move.text for move in table.match.moves] == ["join Åsa", "roll 6 1 1", "leave 4", "join Åsa"]
    assert table.match.moves[1].events[0].sentence.params["other"] == "Åsa"
    assert characters.colours.remembered == Characters(table.store).colours.remembered == {"Åsa": 7, "Ann": 2}
    assert games_by_player(table.store) == {"Ann": 1, "Bo": 1, "Cy": 1, "Åsa": 1}


def test_the_moves_that_undo_would_bring_back_follow(table):
    start_lcr(table)

    def with_joins_of(name):
        line = (f"join {name}", Source.TABLET)
        mend = Mend(1, Splice(0, [line], [line]))
        return replace(table.match.record, mends=[mend], undone=[line, mend])

    assert stored(renamed(with_joins_of("Di"), "Di", "Ed")) == stored(with_joins_of("Ed"))


def test_whoever_is_merged_into_keeps_their_spelling_and_colour(table, characters):
    start_pig(table, "roll 1")
    table.start(find_game("pig").set_up(["Anne", "Bo"]))
    characters.colours.remember({"Anne": 3, "Ann": 5})
    rename(table, characters, "Anne", "ANN", merge=True)
    assert list(table.match.state()["scores"]) == ["Ann", "Bo"]
    assert characters.colours.remembered == {"Ann": 5}


@pytest.mark.parametrize("undone", [False, True], ids=["has left", "would join by a redo"])
def test_two_who_sat_in_one_game_cannot_be_merged(undone, table, characters):
    start_lcr(table, "join Di")
    table.undo(table.version) if undone else play(table, "leave 4")
    table.start(find_game("pig").set_up(["Di", "Ed"]))
    games = dict(table.store.every_game())
    with pytest.raises(SatTogether):
        rename(table, characters, "Di", "Ann", merge=True)
    assert dict(table.store.every_game()) == games


def test_a_rename_that_fails_at_its_end_changes_nothing(table, characters, monkeypatch):
    characters.colours.remember({"Ann": 2})
    start_pig(table, "roll 4")

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(table.store, "_set", fail)
    with pytest.raises(StoreFault):
        rename(table, characters, "Ann", "Åsa")
    assert table.store.moves(1)[0].player == table.store.game(1).players[0] == "Ann"
    assert characters.colours.remembered == {"Ann": 2}


def win(evening, winner, **company):
    evening.start("pig", goal=10, players=[winner, "Bo"], company={"robots": {}, **company})
    evening.play(*["*roll 6" if company else "roll 6"] * 2)


def winners(table):
    assert table.store.totals() == recounted(table.store)
    return [game.state["winners"][0] for game in table.store.games().values()][::-1]


def test_a_merge_is_undone_after_more_games_and_a_rename(evening, table, characters):
    characters.colours.remember({"Anne": 3, "Ann": 5})
    win(evening, "Ann"), win(evening, "Anne")
    rename(table, characters, "Anne", "Ann", merge=True)
    win(evening, "Ann")
    rename(table, characters, "Ann", "Åsa")
    assert [(merge.old, merge.new) for merge in merges(table.store)] == [("Anne", "Åsa")]

    undo_merge(table, characters, "Anne", "Åsa")

    assert (winners(table), merges(table.store)) == (["Åsa", "Anne", "Åsa"], [])
    assert characters.colours.remembered == {"Anne": 3, "Åsa": 5}
    with pytest.raises(Refusal, match="not been merged"):
        undo_merge(table, characters, "Anne", "Åsa")


@pytest.mark.parametrize("undone", [[("Cy", "Ed"), ("Di", "Ed")], [("Di", "Ed"), ("Cy", "Di")]])
def test_merges_upon_merges_are_undone_in_either_order(undone, evening, table, characters):
    for name in ("Cy", "Di", "Ed"):
        win(evening, name)
    rename(table, characters, "Cy", "Di", merge=True)
    rename(table, characters, "Di", "Ed", merge=True)
    for merge in undone:
        undo_merge(table, characters, *merge)
    assert (winners(table), merges(table.store)) == (["Cy", "Di", "Ed"], [])


def test_a_robot_keeps_its_name_and_its_win_when_a_namesake_is_renamed(evening, table, characters):
    win(evening, "Bip"), win(evening, "bip", robots={"bip": "easy"})
    rename(table, characters, "Bip", "Ann")
    assert (winners(table), table.store.totals()["won", "Ann"]) == (["Ann", "bip"], 1)


def test_a_transcript_from_before_any_rename_is_the_same_game(table, characters):
    start_lcr(table, "join Di", "roll 4 5 6")
    transcripts = []
    for old, new in [("Ann", "Åsa"), ("Di", "Ann"), ("Åsa", "Ed")]:
        transcripts.append(exported(table.match.record, table.match.moves).encode())
        rename(table, characters, old, new)
    assert [Shelf(table).add(transcript) for transcript in transcripts] == [(1, True)] * 3
