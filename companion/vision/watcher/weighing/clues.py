"""What speaks for dice having been thrown, or only moved. `evidence/README.md` says how to add a clue."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist, inf

from companion.vision.watcher.evidence import (
    Arm,
    Evidence,
    Track,
    degrees_apart,
    degrees_turned,
    edges_apart,
    lies_as,
    look_alike,
)
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.weighing.ratios import graded, worth

SET_DOWN = "set down"
CLEAR_EDGES = 0.3  # Nearer than this, what seems to roll may be the fingers.
LEAVING_SECONDS = 0.4  # In which a hand that has thrown uncovers the last of its dice.
SLOW_SECONDS = 0.7  # Under a hand or a cup.

Clues = Iterator[str]


def of_a_thrown_die(new: Track, wanted: Wanted) -> Clues:
    arrival = new.arrival
    if not (new.is_in_view or new.is_sure):
        yield "thrown, but only glimpsed"
    if wanted.uncovering:
        yield (
            "shown before the challenge"
            if arrival.was_there and not arrival.arm
            else "shown after the challenge"
        )
    elif arrival.was_there:
        yield "thrown, but there all along"
    elif arrival.was_missed:
        return
    elif arrival.clearance > CLEAR_EDGES:
        yield graded("thrown clear of arms, with a run-up of dice", arrival.run_up, 1, 6)
    elif arrival.has_rolled:
        yield graded("thrown beside an arm, with a run-up of dice", arrival.run_up, 6)


def of_a_cast(cast: Sequence[Track], taken: Sequence[Track], wanted: Wanted) -> Clues:
    """Yields the clues that dice which landed together were thrown. `taken` had left the table before."""
    first = cast[0].arrival
    last = max(sorted(taken, key=_loss)[: len(cast)], key=_loss, default=None)  # Any later one may be kept.
    if any(each.arrival.was_missed for each in cast):
        yield "a cast while no frames came"
    elif any(each.arrival.has_rolled and each.arrival.clearance > CLEAR_EDGES for each in cast):
        yield "seen to roll"
    else:
        yield from _of_an_unseen_cast(cast, wanted)
        if len(taken) < len(cast):
            yield "unseen, with fewer taken up" if taken else "unseen, with none taken up"
        if last and last.was_held:
            yield graded("unseen, seconds in the hand", first.came_at - last.lost_at, 1, 1.4, 2)
            yield graded("unseen, seconds off the table", first.bare_at - last.gone_at, 0.01, 0.5)


def _of_an_unseen_cast(cast: Sequence[Track], wanted: Wanted) -> Clues:
    habits, arm, seconds = wanted.habits, cast[0].arrival.arm, covered(cast)
    if len(cast) > 1:
        width = max(edges_apart(a.die, b.die) for a, b in combinations(cast, 2))
        size = "two" if len(cast) == 2 else "several"
        yield graded(f"unseen, {size} dice, edges spread", width / len(cast) ** 0.5, 1.7, 2.4, 3.4)
    yield graded("unseen, as is this share of throws", habits.unseen, 0.1, 0.3, 0.6)
    pace = "quick" if habits.slow < 0.08 else "middling" if habits.slow < 0.25 else "slow"
    yield graded(f"unseen, among {pace} hands, seconds covered", seconds, 0.5, SLOW_SECONDS, 1.1)
    if seconds >= 0.5:
        yield graded("unseen, where dice are set down before this share of throws", habits.set_down, 0.1, 0.3)
    if len(cast) <= wanted.typed:
        yield "unseen, while typed dice have yet to show"
    if wanted.stop and any(wanted.stop.holds(each.die.x, each.die.y) for each in cast):
        yield "unseen, on the stop spot"
    if arm and wanted.arms:
        best = max(likeness(arm, each) for each in wanted.arms)
        yield graded("unseen, by an arm whose likeness to an awaited one is", best, -3, 1)
    elif arm and any(likeness(arm, each) > 0 for each in wanted.other_arms):
        yield "unseen, by another player's arm"


def of_a_later_cast(cast: Sequence[Track], first: Sequence[Track]) -> Clues:
    yield "a throw in parts"
    arm, first_arm = cast[0].arrival.arm, first[0].arrival.arm
    if arm and first_arm and likeness(arm, first_arm) < 0:
        yield "a throw in parts, by two arms"


def of_a_move(old: Track, new: Track, missing: int) -> Clues:
    """Yields the clues that a new die is a missing one: pushed, carried, struck or turned over."""
    arrival, edges = new.arrival, edges_apart(new.die, old.die)
    if not look_alike(new.die, old.die):
        yield graded("turned over, edges away", edges, 0.3, 2) if edges < 2 else SET_DOWN
        return
    if _lies_where_it_did(old, new):
        yield "back just as it lay" if _was_off_the_table(old, new) else "seen again, just as it lay"
        return
    unseen = arrival.came_at - old.lost_at
    pace = "in a moment" if unseen < 0.7 else "slowly" if unseen < 1.5 or arrival.was_missed else "at last"
    yield graded(f"moved {pace}, degrees", degrees_turned(new.die, old.die), 2.5, 8)
    yield graded("moved, edges", edges, 0.6, 2)
    if missing > 1:  # Among many, one is likely to look alike by chance.
        yield graded("moved, and one of so many missing", missing, 4)
    if _was_off_the_table(old, new):
        yield "moved, by way of a hand"


def of_a_newcomer(new: Track) -> Clues:
    """Yields the clues that a new die is neither thrown nor a missing one."""
    if new.arrival.was_there:
        yield "there all along"
    else:
        yield "no die" if new.die.doubtful and not new.is_sure else SET_DOWN


def amid_a_throw(old: Track | None, new: Track) -> Clues:
    """Yields the clues that a die was not thrown, although it came with some that were."""
    if old and _lies_where_it_did(old, new):
        return
    if old:
        fate = "moved" if look_alike(new.die, old.die) else "turned"
        were_both_under_the_arm = new.arrival.came_at - old.gone_at < 0.3
        if not old.was_held and new.arrival.came_at - old.lost_at < 0.5:
            yield f"{fate} with no hand near, amid a throw"
        elif were_both_under_the_arm or (
            edges_apart(new.die, old.die) < 2 and not _was_off_the_table(old, new)
        ):
            yield f"{fate} under the arm, amid a throw"
        else:
            yield f"{fate} by hand, amid a throw"
    elif new.is_sure or not new.die.doubtful:
        yield "put down, amid a throw"


def of_a_count(thrown: int, count: int, hope: str) -> Clues:
    """Yields the clues that the thrown dice are all or part of a throw. `hope` says where others may be."""
    if thrown > count:
        yield "too many dice"
    elif thrown < count:
        yield f"too few dice, and {hope}"
        if count - thrown > 1:
            yield f"too few by several, and {hope}"


def hope_in(evidence: Evidence, age: float) -> str:
    """Where more dice may come from, so many seconds after the last one did."""
    if evidence.is_rolling or evidence.is_calm:
        return "rolling" if evidence.is_rolling else "calm"
    return "an arm leaving" if age < LEAVING_SECONDS else "an arm in view"


def of_two_arms(arm: Arm, other: Arm) -> Clues:
    """Yields the clues that two arms are one person's."""
    yield of_two_sides(arm, other)
    yield graded("one arm, tones between the hands", dist(arm.hand, other.hand), 6, 12, 20, 35)
    if all(dist(each.hand, each.sleeve) > 40 for each in (arm, other)):  # Often only the wrist is in view.
        yield graded("one arm, tones between the sleeves", dist(arm.sleeve, other.sleeve), 20, 50)


def of_two_sides(arm: Arm, other: Arm) -> str:
    return graded("one arm, degrees apart", degrees_apart(arm.side, other.side), 22, 45, 70)


def likeness(arm: Arm, other: Arm) -> float:
    """The log of how much likelier two arms are to look like this if they are one person's."""
    return worth(of_two_arms(arm, other))


def covered(cast: Sequence[Track]) -> float:
    """The fewest seconds for which the place of one of these dice was out of sight before it showed."""
    return min((each.arrival.came_at - each.arrival.bare_at for each in cast), default=inf)


def _lies_where_it_did(old: Track, new: Track) -> bool:
    return lies_as(new.die, old.die) and edges_apart(new.die, old.die) < 0.15


def _was_off_the_table(old: Track, new: Track) -> bool:
    """Whether both places were seen without the die for a while, so that it cannot have slid."""
    return new.arrival.bare_at - old.gone_at > 0.3


def _loss(track: Track) -> float:
    return track.lost_at
