"""Which dice of a hand were kept, by what has become of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, inf

from companion.vision.reader.reading import Face
from companion.vision.watcher.throws import Fate
from companion.vision.watcher.wanted import Faces, Habits, Hand
from companion.vision.watcher.weighing.ratios import graded, worth

NEVER_SEEN = -inf


def keeps_with_clues(hand: Hand, fates: Sequence[Fate], habits: Habits) -> Iterator[tuple[Faces, list[str]]]:
    """Each legal keep that these dice can make, with the clues to it."""
    dice = _found(hand, fates)
    for keep in hand.keeps:
        kept, again = list[Fate](), list[Fate]()
        sought = Counter[Face](keep if len(keep) < len(dice) else ())
        for die in dice:
            face = die.shown if (die.face, die.shown) in hand.turns else die.face
            (kept if sought[face] > 0 else again).append(die)
            sought[face] -= 1
        if not +sought:
            yield keep, [*_of_the_kept(kept, again, hand, habits), *_of_the_rethrown(again, hand)]


def clues_to_a_new_turn(hand: Hand, fates: Sequence[Fate]) -> list[str]:
    return ["the hand is given up", *_of_the_rethrown(_found(hand, fates), hand)]


def likely_keeps(hand: Hand, fates: Sequence[Fate], habits: Habits, thrown: int) -> list[tuple[Faces, float]]:
    """The keeps after which so many dice are thrown, with their chances, the likeliest first."""
    odds = {
        keep: exp(worth(clues))
        for keep, clues in keeps_with_clues(hand, fates, habits)
        if hand.keeps[keep] == thrown
    }
    total = sum(odds.values()) + exp(worth(["no legal keep"]))
    return sorted(((keep, each / total) for keep, each in odds.items()), key=lambda pair: -pair[1])


def were_kept_away(hand: Hand, fates: Sequence[Fate], keep: Faces) -> bool:
    lying = [die for die in _found(hand, fates) if die.left_at is None or die.is_hidden]
    return len(lying) < len(keep) < len(hand.showing)


def _found(hand: Hand, fates: Sequence[Fate]) -> list[Fate]:
    """The fates of the hand's dice, those that seem kept first. Older dice are spares, and left out."""
    sought, dice = Counter[Face](hand.showing), []
    for fate in fates:
        if sought[fate.face] > 0:
            sought[fate.face] -= 1
            dice.append(fate)
    dice += [Fate(face, face, NEVER_SEEN) for face in sought.elements()]

    def order(die: Fate) -> tuple[int, float]:
        if die.left_at is None:
            return 0, 0
        if die.left_at == NEVER_SEEN:
            return (1 if die.face in hand.aside else 4), 0
        return (2, -die.left_at) if die.is_hidden else (3, die.left_at)

    return sorted(dice, key=order)


def _of_the_kept(kept: Sequence[Fate], again: Sequence[Fate], hand: Hand, habits: Habits) -> Iterator[str]:
    collected = _goings(again)
    for die in kept:
        if die.left_at == NEVER_SEEN:
            yield "kept before, out of the picture" if die.face in hand.aside else "kept, but never seen"
        elif die.left_at is not None and die.is_hidden:
            later = die.left_at - max(collected, default=die.left_at)
            yield graded("kept under an arm, seconds after the others went", later, 0.5)
    if lifted := _goings([die for die in kept if not die.is_hidden]):
        sooner = min(collected, default=-inf) - max(lifted)
        yield graded("kept away, seconds before the others went", sooner, 0.01, 0.6, 1.2)
        yield graded("kept away, as is this share of keeps", habits.kept_away, 0.1, 0.4)


def _of_the_rethrown(again: Sequence[Fate], hand: Hand) -> Iterator[str]:
    for die in again:
        if die.left_at is None:
            yield "thrown again, yet it lies there"
        elif die.left_at == NEVER_SEEN and die.face in hand.aside:
            yield "thrown again, though kept out of the picture"
        elif die.left_at != NEVER_SEEN and not die.was_seen_gone:
            yield "thrown again, though its place was never seen bare"
    if pauses := [after - before for before, after in pairwise(sorted(_goings(again)))]:
        yield graded("collected, with a pause of seconds", max(pauses), 1.2, 2)


def _goings(dice: Sequence[Fate]) -> list[float]:
    return [die.left_at for die in dice if die.left_at is not None and die.left_at != NEVER_SEEN]
