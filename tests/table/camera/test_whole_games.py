"""Games with choices of their own, played to the end at the simulated table."""

from dataclasses import replace

import pytest

from companion.referee.notation import parse_move
from companion.rendering.simulated_table.toss import IVORY
from companion.rendering.styles import LETTERS
from companion.store.records import Source
from tests.table.camera.script import ARMS

TWO = ("Ann", "Bo")


def winners_at(at):
    return at.table.match.state()["winners"]


def test_meyer_reads_nothing_until_a_cup_is_lifted(at, reader):
    at.start("meyer", players=TWO, lives=2)
    at.slam_cup(5, 4), at.tap("say 54", "believe"), at.lift_cup(), at.wait(), at.collect()
    at.slam_cup(4, 1), at.tap("say 61"), at.wait()
    assert (reader.reads, at.croupier.last_throw) == (0, None)
    at.tap("challenge"), at.wait(), at.lift_cup(), at.wait(), at.collect()
    at.slam_cup(2, 2), at.tap("say 21", "challenge"), at.wait(), at.lift_cup(), at.wait()
    assert [move for move in at.moves if move.startswith("roll")] == ["roll 1 4", "roll 2 2"]
    assert winners_at(at) == ["Ann"]


def test_liars_dice_counts_cup_after_cup_while_the_first_dice_stay(at):
    at.start("liars-dice", players=TWO, cup=2)
    for bid, first, second in [("3x4", (4, 1), (4, 6)), ("2x5", (2,), (3, 6))]:
        at.slam_cup(*first), at.tap(f"say {bid}", "challenge"), at.wait(), at.lift_cup(), at.wait()
        at.slam_cup(*second, at=at.far_from_the_dice()), at.lift_cup(), at.wait(), at.collect()
    assert [move for move in at.moves if move.startswith("roll")] == [
        "roll 1 4",
        "roll 4 6",
        "roll 2",
        "roll 3 6",
    ]
    assert winners_at(at) == ["Ann"]


def test_shut_the_box_goes_down_to_one_die(at):
    at.start("shut-the-box", players=["Ann"])
    for dice, tiles in [
        ((6, 6), "3+9"),
        ((5, 6), "4+7"),
        ((4, 6), "2+8"),
        ((2, 4), "6"),
        ((5,), "5"),
        ((1,), "1"),
    ]:
        at.roll(*dice), at.tap(f"pick {tiles}")
    assert winners_at(at) == ["Ann"]


def test_thirty_needs_no_tap_for_its_keeps_its_stops_or_its_attack(at):
    at.start("thirty", players=TWO, lives=6)
    kept = at.roll(6, 6, 1, 2, 3, 4)[:2]
    kept += at.roll(6, 5, 2, 1, leave=kept)[:2]
    at.roll(5, 5, leave=kept)
    hits = at.roll(3, 3, 1, 2, 4, 6)[:2]
    at.roll(1, 2, 5, 6, leave=hits)
    assert [move for move in at.moves if not move.startswith("roll")] == ["keep 6 6", "keep 5 6", "stop"]
    assert winners_at(at) == ["Ann"]


def test_bunco_passes_the_dice_on_at_a_miss(at):
    at.start("bunco", players=TWO, goal=2)
    at.roll(2, 3, 4)
    for target in range(1, 7):
        at.roll(target, target, 7 - target)
    assert at.table.match.state()["scores"] == {"Ann": 2, "Bo": 4}
    assert winners_at(at) == ["Bo"]


def test_left_center_right_with_wilds_and_a_last_throw(at):
    at.start("lcr", wild="yes", finish="yes")
    at.roll(5, 5, 5), at.roll(5, 5, 2), at.roll(1, 2, 3), at.tap("pick 2"), at.roll(2, 3, 1)
    assert winners_at(at) == ["Cy"]


def test_the_dots_of_letter_dice_are_no_wilds(at):
    at.start("lcr", wild="yes", dice="letters")
    at.roll(1, 1, 1, styles=[replace(IVORY, marks=LETTERS)] * 3)
    assert at.moves == ["roll . . ."]


@pytest.mark.parametrize(("option", "move"), [(0, "roll 1 1 1"), (1, "roll . . .")])
@pytest.mark.parametrize("typed", [(), ("roll 2 2 2",)])
def test_dots_that_may_be_wilds_are_asked_about(at, typed, option, move):
    at.start("lcr", *typed, wild="yes")
    at.roll(1, 1, 1, styles=[replace(IVORY, marks=LETTERS)] * 3)
    assert (at.asked, at.moves) == ("Which dice do you play with?", [*typed])
    at.answer(option)
    assert (at.asked, at.moves) == ("", [*typed, move])


def test_ones_are_wild_with_no_question_once_the_camera_has_seen_pips(at):
    at.start("lcr", wild="yes")
    at.roll(2, 2, 2), at.roll(1, 1, 1)
    assert at.moves == ["roll 2 2 2", "roll 1 1 1"]


@pytest.mark.parametrize(("wild", "move"), [("yes", "roll . L W"), ("no", "roll . . L")])
def test_a_w_is_wild_only_by_that_rule(told, wild, move):
    told.start("lcr", wild=wild)
    told.roll("L", "W", ".", by="Ann")
    assert told.moves == [move]


def test_a_cup_that_is_lifted_before_a_robots_waits_for_its_turn(told):
    told.start("liars-dice", "say 1x2", players=ARMS, robots={"Bo": "good"}, cup=2)
    told.table.play(parse_move("challenge"), told.table.version, Source.ROBOT)
    told.roll(2, 3, by="Ann"), told.roll(4, 5, by="Cy")
    told.table.play(parse_move("roll 6 6"), told.table.version, Source.ROBOT)
    told.wait(1)
    assert told.movers[2:] == [("Ann", "roll 2 3"), ("Bo", "roll 6 6"), ("Cy", "roll 4 5")]


def test_nobody_is_told_to_throw_again_when_two_cups_are_lifted_at_once(told):
    told.start("liars-dice", "say 1x2", "challenge", cup=2)
    told.roll(2, 3, 4, 5, by="Ann")
    assert told.asked == "That is more than one cup’s dice. Type this cup’s."
