import numpy as np
import pytest

from companion.vision.reader.answers import Question, answer_to, reconciled
from companion.vision.reader.detections import Detection, Findings
from companion.vision.reader.marks import MARKS
from companion.vision.reader.poses import placed
from companion.vision.reader.reading import Die, Reading
from companion.vision.reader.selection import SURE, at_a_guessed_size, select, vouched_for

EDGE = 40


def detection(mark, confidence, x=0, y=0, size=1):
    chances = np.zeros(len(MARKS))
    chances[[0, MARKS.index(mark)]] = 1 - confidence, confidence
    return Detection(placed(0, size * EDGE, x * EDGE, y * EDGE), chances.tolist())


@pytest.mark.parametrize(
    ("x", "y", "is_complete"),
    [(0, 0.7, True), (0, -0.7, False), (0, 1.1, False), (3, 0.7, False)],
    ids=["its side", "perhaps its true top", "a neighbour", "far off"],
)
def test_half_a_sighting_spoils_a_reading_unless_it_is_the_side_of_a_plain_die(x, y, is_complete):
    selection = select([detection("5", 0.99), detection("3", 0.6, x, y)], EDGE, expected=1, letters=False)
    assert ([die.mark for die in selection.dice], selection.is_complete) == (["5"], is_complete)


@pytest.mark.parametrize(
    ("confidence", "edges_across", "is_sure"),
    [(0.98, 10, True), (0.98, 1.5, False), (0.9999, 1.5, True)],
    ids=["a die on a table", "coins that lie like pips", "a plain close-up"],
)
def test_what_fills_the_picture_must_be_plainer_if_its_size_is_a_guess(confidence, edges_across, is_sure):
    (die,) = at_a_guessed_size([detection("5", confidence)], int(edges_across * EDGE))
    assert (die.confidence >= SURE) == is_sure


def test_of_two_faces_of_a_die_the_upper_is_the_guess_and_is_asked_about():
    selection = select([detection("3", 0.9, 0, 0.7), detection("5", 0.6)], EDGE, expected=1, letters=False)
    assert ([die.mark for die in selection.dice], selection.is_complete) == (["5"], False)


@pytest.mark.parametrize(("size", "is_sure"), [(1, True), (0.8, False)])
def test_the_count_vouches_only_for_a_die_as_large_as_the_others(size, is_sure):
    seen = [detection("3", 0.999), detection("2", 0.999, 2), detection("1", 0.6, 4, size=size)]
    assert (vouched_for(seen, odd=[False] * 3)[-1].confidence >= SURE) == is_sure


@pytest.mark.parametrize(("others_are_odd", "is_sure"), [(False, False), (True, True)])
def test_the_count_does_not_vouch_for_the_one_thing_of_another_colour(others_are_odd, is_sure):
    seen = [detection("3", 0.999), detection("2", 0.999, 2), detection("1", 0.6, 4)]
    assert (vouched_for(seen, [others_are_odd, others_are_odd, True])[-1].confidence >= SURE) == is_sure


@pytest.mark.parametrize(("confidence", "marks"), [(0.93, "L"), (0.995, "L1")], ids=["a button", "a die"])
def test_one_too_many_in_a_letter_set_is_asked_about(confidence, marks):
    selection = select([detection("L", 0.999), detection("1", confidence, 3)], EDGE, expected=1, letters=True)
    assert ("".join(die.mark for die in selection.dice), selection.is_complete) == (marks, False)


@pytest.mark.parametrize("expected", [None, 1])
@pytest.mark.parametrize(
    ("edges_away", "odds", "is_sure"),
    [(3, 6, False), (0.9, 6, True), (3, 0, True)],
    ids=["a missed die", "a pip on a side", "a crumb"],
)
def test_pips_that_are_left_over_spoil_a_reading(expected, edges_away, odds, is_sure):
    spots = np.array([placed(0, EDGE, edges_away * EDGE)])
    found = Findings([detection("5", 0.999)], spots, np.array([odds], float))
    question = Question(np.zeros((400, 400, 3), np.uint8), EDGE, True, expected, None, False)
    reading = answer_to(question, found).reading
    assert (reading.sure, [each.x for each in reading.suspects]) == (is_sure, [] if is_sure else [3 * EDGE])


def test_a_doubtful_die_has_the_other_faces_that_fit():
    chances = [{"2": 0.6, "3": 0.3, "4": 0.09, "5": 0.01}.get(mark, 0) for mark in MARKS]
    found = Findings([Detection(placed(0, EDGE), chances)], np.zeros((0, 2, 3)), np.zeros(0))
    question = Question(np.zeros((400, 400, 3), np.uint8), EDGE, True, 1, None, False)
    assert answer_to(question, found).reading.dice[0].possible_faces == (2, 3, 4)


def letters(faces, sure):
    return Reading(
        tuple(Die(face, 2 * EDGE * place, 0, EDGE, 0.99) for place, face in enumerate(faces)), sure
    )


@pytest.mark.parametrize(
    ("first", "second", "shown", "is_sure"),
    [
        (letters("LC", True), letters("LC", False), "L C", True),
        (letters("LC", False), letters("LC", True), "L C", True),
        (letters("LC", False), letters("LC", False), "L C", False),
        (letters("LC", True), letters("LR", True), "L R?", False),
        (letters("L", True), letters("LR", True), "L R?", False),
        (letters("LC", True), letters("L", True), "L", False),
    ],
)
def test_letters_are_sure_only_if_both_models_read_the_same(first, second, shown, is_sure):
    reading = reconciled(first, second)
    assert (" ".join(map(str, reading.dice)), reading.sure) == (shown, is_sure)
