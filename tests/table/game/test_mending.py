from gettext import NullTranslations
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from companion.games import all_games
from companion.messages import Refusal
from companion.referee.moves import Join, Leave, Roll
from companion.store.records import Source
from companion.table.game.mending import Correction, UnconfirmedCorrection
from companion.table.game.settling import settlement
from companion.table.game.snapshot import Stale
from companion.wording import Wording
from tests.correcting import correction


def draft_of(evening, *named, **more):
    before = evening.moves
    with pytest.raises(UnconfirmedCorrection) as unsettled:
        evening.correct(*named, **more)
    assert evening.moves == before
    return unsettled.value.draft


def turns(evening):
    return [f"{move.player} {move.text}" for move in evening.table.match.moves]


def test_a_correction_replays_the_later_moves(evening):
    evening.start("pig", "roll 5", "roll 6", "stop")
    evening.correct(1, "roll 2")
    evening.restart()
    assert (evening.moves, evening.state["scores"]["Ann"]) == (["roll 2", "roll 6", "stop"], 8)


def test_a_kept_die_is_corrected_in_the_keeps_of_a_finished_game(evening):
    evening.start("yatzy", "roll 6 6 6 1 2", "keep 6 6 6", "roll 3 6", "keep 6 6 6 6", "roll 1", "pick sixes")
    evening.play_at_random(Random(1))
    before, scores = evening.moves, evening.state["scores"]

    evening.correct(1, "roll 6 5 6 1 2")

    assert evening.moves[:4] == ["roll 6 5 6 1 2", "keep 5 6 6", "roll 3 6", "keep 5 6 6 6"]
    assert evening.moves[4:] == before[4:]
    assert (evening.state["over"], evening.state["scores"]) == (True, scores | {"Ann": scores["Ann"] - 6})


def test_a_keep_that_still_fits_is_left_alone(evening):
    evening.start("yatzy", "roll 6 6 6 1 2", "keep 6 6", "roll 3 3 3")
    evening.correct(1, "roll 6 5 6 1 2")
    assert evening.moves[1] == "keep 6 6"


def test_only_the_rest_of_that_turn_is_dropped_and_only_when_agreed(evening):
    evening.start("pig", "roll 5", "roll 6", "stop", "roll 3", "stop")
    assert [each.number for each in draft_of(evening, 1, "roll 1").dropped] == [2, 3]
    draft_of(evening, 1, "roll 1", may_drop=1)
    evening.correct(1, "roll 1", may_drop=2)
    assert turns(evening) == ["Ann roll 1", "Bo roll 3", "Bo stop"]


def test_a_turn_that_is_no_longer_over_is_asked_about_and_the_others_stay(evening):
    evening.start("pig", "roll 1", "roll 3", "stop", "roll 1", "roll 2")
    assert draft_of(evening, 1, "roll 5").prompt.player.name == "Ann"
    assert not draft_of(evening, 1, "roll 5", answers=["roll 4", "stop"]).is_asking
    evening.correct(1, "roll 5", answers=["roll 4", "stop"], may_drop=0)
    assert turns(evening)[2:] == ["Ann stop", "Bo roll 3", "Bo stop", "Cy roll 1", "Ann roll 2"]


def test_a_keep_that_no_longer_scores_is_asked_about(evening):
    evening.start("farkle", "roll 1 1 1 5 2 3", "keep 1 1 1 5", "roll 1 4", "stop", "roll 2 2 3 3 4 6")
    fixed = 1, "roll 1 1 1 4 2 3"
    assert draft_of(evening, *fixed).next_old.record.text == "keep 1 1 1 5"
    assert draft_of(evening, *fixed, answers=["keep 1 1 1"]).next_old.record.text == "roll 1 4"
    evening.correct(*fixed, answers=["keep 1 1 1", "roll 1 4 6"], may_drop=0)
    assert turns(evening)[2:] == ["Ann roll 1 4 6", "Ann stop", "Bo roll 2 2 3 3 4 6"]


def test_a_player_who_now_has_no_chips_loses_that_throw_alone(evening):
    evening.start("lcr", "roll 5 5 1", "roll 1 1 1", "roll 1 1 1", "roll 1", "roll 4 1 1")
    evening.correct(1, "roll 5 5 5", may_drop=1)
    assert turns(evening)[2:] == ["Cy roll 1 1 1", "Bo roll 4 1 1"]


NEARLY_WON = "roll 5 5 5", "roll 5 5 1", "roll 1 1 1"  # Bo has one chip, and Cy three.


@pytest.mark.parametrize("later", ["leave 3", "join Di"])
def test_a_coming_or_going_stays_in_its_round(evening, later):
    evening.start("lcr", *NEARLY_WON, "roll 5", later, wins=2)
    draft = draft_of(evening, 4, "roll 1")
    assert (draft.prompt.player.name, draft.after.table.round, draft.next_old.record.text) == ("Cy", 1, later)
    evening.correct(4, "roll 1", answers=["roll 1 1 1", "roll 5"], may_drop=0)
    assert [(move.round, move.text) for move in evening.table.match.moves[-2:]] == [(1, "roll 5"), (2, later)]


def test_a_going_that_must_fall_in_another_round_is_shown_first(evening):
    evening.start("lcr", *NEARLY_WON, "roll 1", "leave 3", wins=2)
    assert draft_of(evening, 4, "roll 5").changed == [4, 5]


@pytest.mark.parametrize("later", [[], ["roll 1 1 1"]])
def test_a_keep_cannot_be_given_to_the_next_player(evening, later):
    evening.start("yatzy", "roll 6 6 1 2 3", "keep 6 6", *later)
    with pytest.raises(Refusal, match="Only a throw"):
        evening.correct(2, may_drop=9)


def test_the_rest_can_be_dropped_in_place_of_an_answer(evening):
    evening.start("pig", "roll 1", "roll 3", "stop")
    assert len(draft_of(evening, 1, "roll 5", drops_the_rest=True).dropped) == 2
    evening.correct(1, "roll 5", drops_the_rest=True, may_drop=2)
    assert evening.moves == ["roll 5"]


def test_a_box_is_changed_and_one_that_was_used_later_is_asked_about(evening):
    evening.start("yatzy", "roll 2 2 3 3 3", "pick pair", "roll 1 1 4 4 6", "pick chance", players=["Ann"])
    evening.correct(2, "pick full-house")
    assert evening.state["scores"] == {"Ann": 13 + 16}
    assert draft_of(evening, 2, "pick chance").next_old.number == 4
    evening.correct(2, "pick chance", answers=["pick two-pairs"], may_drop=0)
    assert evening.state["scores"] == {"Ann": 13 + 10}


def test_the_next_player_s_throw_takes_a_late_stop_with_it(evening):
    evening.start("pig", "roll 5", "roll 6", "stop", "roll 2", "stop", "roll 3")
    assert draft_of(evening, 2).took_a_late_move
    evening.correct(2, may_drop=0)
    assert turns(evening) == ["Ann roll 5", "Ann stop", "Bo roll 6", "Bo roll 2", "Bo stop", "Cy roll 3"]


def test_a_stop_that_was_the_next_player_s_moves_every_turn_on(evening):
    evening.start("pig", "roll 5", "roll 6", "stop", "roll 2")
    evening.correct(2, shifts_all=True, may_drop=0)
    assert turns(evening) == ["Ann roll 5", "Ann stop", "Bo roll 6", "Bo stop", "Cy roll 2"]


@pytest.mark.parametrize(("late", "answers"), [(["pick large-straight"], []), ([], ["pick large-straight"])])
def test_the_next_player_s_throw_gives_a_straight_back(evening, late, answers):
    evening.start("yatzy", "roll 2 3 4 5 6", "keep", "roll 1 1 2 2 2", *late)
    assert draft_of(evening, 3).is_asking == bool(answers)
    evening.correct(3, answers=answers, may_drop=0)
    assert turns(evening) == ["Ann roll 2 3 4 5 6", "Ann pick large-straight", "Bo roll 1 1 2 2 2"]


def test_the_next_player_may_have_thrown_all_again_since(evening):
    moves = "roll 2 3 4 5 6", "keep", "roll 1 1 2 2 4", "pick chance", "roll 6 6 6 6 6", "pick yatzy"
    evening.start("yatzy", *moves)
    evening.correct(3, may_drop=0)
    assert evening.state["scores"] == {"Ann": 20, "Bo": 50, "Cy": 0}


def test_a_throw_that_was_missed_is_asked_for(evening):
    evening.start("lcr", "roll 5 1 1", "roll 5 5 1")
    evening.correct(1, answers=["roll 1 1 1"], may_drop=0)
    assert evening.state["scores"] == {"Ann": 3, "Bo": 2, "Cy": 1}


def test_a_correction_applies_though_play_has_gone_on_but_not_to_another_move(evening):
    evening.start("pig", "roll 5", "roll 6")
    first, second = (correction(evening.table, number, "roll 2") for number in (1, 2))
    evening.play("stop", "roll 3")
    evening.table.correct(first)
    assert evening.state["scores"]["Ann"] == 8

    evening.correct(2, "roll 4")
    with pytest.raises(Stale):
        evening.table.correct(second)
    evening.start("pig", "roll 5")
    with pytest.raises(Stale):
        evening.table.correct(first)


def test_undo_and_redo_step_through_what_was_done_across_restarts(evening):
    def sight():
        return evening.moves, evening.state

    evening.start("pig")
    seen = [sight()]
    for do in [
        lambda: evening.table.play(Roll((5,)), evening.table.version, Source.CAMERA),
        lambda: evening.play("roll 6"),
        lambda: evening.correct(1, "roll 2"),
        lambda: evening.correct(2, may_drop=0),
        lambda: evening.play("stop"),
        lambda: evening.table.end(evening.table.version),
        lambda: evening.correct(3, "roll 4"),
    ]:
        do()
        seen.append(sight())

    for step, sights in [("undo", seen[-2::-1]), ("redo", seen[1:]), ("undo", seen[-2:0:-1])]:
        for expected in sights:
            evening.restart()
            getattr(evening.table, step)(evening.table.version)
            assert sight() == expected
    assert evening.table.match.moves[0].source is Source.CAMERA


def test_the_last_move_can_be_taken_back_past_a_correction_and_that_undone(evening):
    evening.start("pig", "roll 5", "roll 6")
    evening.correct(1, "roll 2")
    evening.table.take_back_the_last_move(evening.table.version)
    assert evening.moves == ["roll 2"]
    for expected in (["roll 2", "roll 6"], ["roll 5", "roll 6"], ["roll 5"]):
        evening.table.undo(evening.table.version)
        assert evening.moves == expected


@pytest.mark.parametrize(
    ("game", "throw", "really", "words"),
    [
        ("lcr", "roll 4 5 1", "roll 6 6 1", ["Cy takes 1 chip from the pot", "Bo gives 1 chip to Cy"]),
        ("luck", "roll 1 1 1", "roll 6 6 6", ["Ann has -10 points, not 10"]),
    ],
)
def test_what_must_move_on_the_real_table_is_said(evening, game, throw, really, words):
    evening.start(game, throw)
    now = evening.correct(1, really)
    said = settlement(now.before, evening.state, now.match.setup.game.board)
    assert list(map(Wording(NullTranslations()), said)) == words


def any_correction(match, rng):
    number = rng.randint(1, len(match.moves))
    call = match.calls[number - 1]
    hands_over = isinstance(call.move, Roll) and rng.random() < 0.3
    move = None if hands_over else str(call.prompt.sample(rng))
    return Correction(match.number, number, match.moves[number - 1].text, move, rng.random() < 0.2)


def see_through(table, asked, rng):
    """Answers at random, and agrees to anything. Returns the draft that was agreed to."""
    draft = None
    while True:
        try:
            table.correct(asked)
            return draft
        except UnconfirmedCorrection as unsettled:
            draft = unsettled.draft
        if not draft.is_asking:
            asked = replace(asked, may_drop=len(draft.dropped))
        elif len(asked.answers) < 3:
            asked = replace(asked, answers=[*asked.answers, str(draft.prompt.sample(rng))])
        else:
            asked = replace(asked, drops_the_rest=True)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_any_run_of_corrections_undone_gives_back_the_very_same_game(evening, game):
    def sight():
        match = table.match
        stored = evening.store.moves(match.number)
        assert json.encode(stored) == json.encode(match.moves)
        return [replace(move, version=0) for move in stored], match.state()

    rng, table = Random(game.id), evening.table
    evening.start(game.id, players=["Ann", "Bo", "Cy", "Di"][: max(game.players[0], min(3, game.players[1]))])
    evening.play_at_random(rng, most=30)
    seen = [sight()]
    while len(seen) < 5:
        version, asked = table.version, any_correction(table.match, rng)
        draft = see_through(table, asked, rng)
        if table.version != version:
            seen.append(sight())
            assert not draft or [move.text for move in draft.after.moves] == evening.moves

    for step, sights in [(table.undo, seen[-2::-1]), (table.redo, seen[1:])]:
        for expected in sights:
            step(table.version)
            assert sight() == expected
    with pytest.raises(Refusal):
        table.redo(table.version)


def come_go_or_throw(table, rng):
    prompt = table.now.prompt
    seats = len(table.match.table.players)
    if rng.random() > 0.15:
        move = Roll(tuple(rng.choices([1, 4, 5, 5, 6], k=prompt.throwing.count)))
    else:
        move = Leave(rng.randint(1, seats)) if seats > 3 else Join(f"Guest {len(table.match.moves)}")
    table.play(move, table.version)


@pytest.mark.parametrize("seed", range(25))
def test_no_move_changes_its_round_or_winner_unseen_among_comings_and_goings(evening, seed):
    def course(moves):
        won = [[event.player for event in move.events if event.kind == "roundwon"] for move in moves]
        return [(move.text, move.round, winners) for move, winners in zip(moves, won, strict=True)]

    rng, table = Random(seed), evening.table
    evening.start("lcr", wins=5)
    while len(table.match.moves) < 30:
        come_go_or_throw(table, rng)
    before = table.match
    for _ in range(12):
        asked = any_correction(before, rng)
        draft = see_through(table, asked, rng)
        if not draft:
            assert course(table.match.moves[asked.number :]) == course(before.moves[asked.number :])
        if table.match is not before:
            table.undo(table.version)
            assert course(table.match.moves) == course(before.moves)
            before = table.match
