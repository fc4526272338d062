import pytest

from companion.vision.reader.reading import Die, Reading
from companion.vision.watcher.candidates import Candidate, consensus


def decision(frames, expected=1, hand_in_view=False, fps=30):
    """Frames are written like "5 5? -": a sure five, a doubtful one, and no die."""
    candidates = []
    for number, frame in enumerate(frames.split()):
        dice = tuple(Die(int(face), 0, 0, 40, 1) for face in frame.strip("?-"))
        candidates.append(Candidate(Reading(dice, sure=frame.isdigit()), number / fps, hand_in_view))
        if decided := consensus(candidates, [expected] if expected else [], number / fps):
            return number, decided.faces, decided.reading.sure
    return None


@pytest.mark.parametrize(
    ("frames", "decided"),
    [
        ("5", None),
        ("5 5", (1, (5,), True)),
        ("- -", (1, (), False)),
        ("- 5 5", (2, (5,), True)),
        ("5? 5 5", (2, (5,), True)),
        ("5? 5? 5? 5? 5? 5? 5?", (6, (5,), False)),
        ("5 4 5 4 5 4 5", (6, (5,), False)),
        ("4? 4? 4? 4? 4? 5 5", (6, (4,), False)),
    ],
)
def test_only_two_sure_frames_that_agree_with_most_are_sure(frames, decided):
    assert decision(frames) == decided


def test_few_frames_a_second_are_given_longer():
    assert decision("5? 5? 5 5", fps=5) == (3, (5,), True)
    assert decision("5? " * 9, fps=5) == (3, (5,), False)


def test_a_missing_die_is_given_longer_to_arrive():
    assert decision("5? " * 30, expected=2) == (9, (5,), False)


def test_a_hand_in_view_may_hold_more_dice_unless_the_count_is_known():
    assert decision("5 " * 8, expected=None, hand_in_view=True) is None
    assert decision("5 " * 20, expected=1, hand_in_view=True) == (1, (5,), True)
