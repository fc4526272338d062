"""The ways in which the new dice may have come about, and the belief in what each would mean."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import exp, inf
from typing import NamedTuple

from companion.vision.reader.reading import Face
from companion.vision.watcher.evidence import Track, edges_apart
from companion.vision.watcher.throws import Fate
from companion.vision.watcher.wanted import Faces, Wanted
from companion.vision.watcher.weighing import clues
from companion.vision.watcher.weighing.keeps import clues_to_a_new_turn, keeps_with_clues
from companion.vision.watcher.weighing.ratios import worth

CAST_SECONDS = 0.5  # A die whose place was still bare so long after another had landed came by itself.
FLIGHT_SECONDS = 0.4  # A die that was seen so shortly before the last one landed was not thrown.
MOST_IN_DOUBT = 7  # Dice that are tried both as thrown and as not. Any others go by their own clues.
RIVALS = 2  # Of each number of dice, that are held against the game.


class Known(NamedTuple):
    """A die that has been accounted for."""

    track: Track  # Its latest.
    face: Face  # As it landed.
    rank: int  # A die of a later throw has a higher one.


@dataclass(frozen=True)
class Explanation:
    thrown: tuple[Track, ...]
    moved: Mapping[int, Known]  # For each other new die that is a missing one, by number: that die.
    fates: tuple[Fate, ...]
    clues: list[str]
    count: int = 0  # Of the whole throw.
    keep: Faces | None = None

    @property
    def is_whole(self) -> bool:
        return 0 < len(self.thrown) == self.count

    @property
    def meaning(self) -> tuple[bool, tuple[str, ...]]:
        return self.is_whole, tuple(sorted(str(each.die.face) for each in self.thrown))

    def __str__(self) -> str:
        if not self.thrown:
            return "no throw"
        kept = "" if self.keep is None else " ".join(["keep", *map(str, self.keep), "and "])
        return f"{kept}roll {' '.join(self.meaning[1])}" + ("" if self.is_whole else f" of {self.count} dice")


class Belief(NamedTuple):
    """The chance of all the explanations that mean the same, with the best of them."""

    chance: float
    best: Explanation


def beliefs_in(explanations: Sequence[Explanation]) -> list[Belief]:
    """Sums the explanations by the move that they mean, the likeliest first."""
    ranked = sorted(((worth(each.clues), each) for each in explanations), key=lambda pair: -pair[0])
    odds, best = defaultdict[object, float](float), dict[object, Explanation]()
    for likelihood, each in ranked:
        odds[each.meaning] += exp(likelihood - ranked[0][0])
        best.setdefault(each.meaning, each)
    total = sum(odds.values())
    return sorted((Belief(odds[key] / total, best[key]) for key in best), key=lambda each: -each.chance)


def explanations_of(
    new: Sequence[Track], known: Sequence[Known], hope: str, wanted: Wanted
) -> list[Explanation]:
    """The few explanations of the new dice that are worth weighing. One is that none was thrown."""
    case, by_number = _Case(new, known, wanted), defaultdict(list)
    for thrown in case.choices():
        by_number[len(thrown)].append(case.explanation(thrown))
    likeliest = (sorted(each, key=lambda each: -worth(each.clues))[:RIVALS] for each in by_number.values())
    return [whole for some in likeliest for each in some for whole in _in_the_game(each, hope, wanted)]


class _Case:
    """The new dice, and the clues that hold whichever of them were thrown."""

    def __init__(self, new: Sequence[Track], known: Sequence[Known], wanted: Wanted) -> None:
        self._new, self._wanted = sorted(new, key=lambda each: each.number), wanted
        self._known = sorted(known, key=lambda each: -each.rank)
        self._if_thrown = {each.number: list(clues.of_a_thrown_die(each, wanted)) for each in new}
        self._if_not = {each.number: list(clues.of_a_newcomer(each)) for each in new}
        missing = sum(not each.track.is_in_view for each in known)
        moves = [
            (worth(found) - worth(self._if_not[each.number]), each, old, found)
            for each in new
            for old in known
            if old.track.lost_at <= each.arrival.came_at
            and (old.track.is_sure or edges_apart(each.die, old.track.die) < 1)  # It may have been no die.
            and (found := [*clues.of_a_move(old.track, each, missing)])
        ]

        def is_plainly_a_die(each: Track) -> bool:
            """Whether a track is surely a die, which is then best matched with a missing one."""
            return self._if_not[each.number] == [clues.SET_DOWN]

        self._moves = sorted(
            (move for move in moves if move[0] > 0 or is_plainly_a_die(move[1])), key=lambda move: -move[0]
        )

    def choices(self) -> Iterator[tuple[Track, ...]]:
        def odds(each: Track) -> float:
            gain = next((gain for gain, new, *_ in self._moves if new is each), 0)
            return worth(self._if_thrown[each.number]) - worth(self._if_not[each.number]) - gain

        ranked = sorted(self._new, key=lambda each: abs(odds(each)))
        in_doubt, plain = ranked[:MOST_IN_DOUBT], [each for each in ranked[MOST_IN_DOUBT:] if odds(each) > 0]
        if plain:
            yield ()
        for number in range(len(in_doubt) + 1):
            for some in combinations(in_doubt, number):
                yield tuple(sorted((*plain, *some), key=lambda each: each.number))

    def explanation(self, thrown: tuple[Track, ...]) -> Explanation:
        found = self._if_not | {each.number: self._if_thrown[each.number] for each in thrown}
        others = {each.number: each for each in self._new if each not in thrown}
        moved: dict[int, Known] = {}
        for _, new, old, its_clues in self._moves:
            if new.number in others and new.number not in moved and old not in moved.values():
                moved[new.number], found[new.number] = old, its_clues
        missing = [each.track for each in self._known if each not in moved.values()]
        together = [*self._of_the_casts(thrown, missing)]
        for number, each in others.items():
            if not each.arrival.was_there and any(came_together(each, one) for one in thrown):
                together += clues.amid_a_throw(moved[number].track if number in moved else None, each)
        now_at = {old.track.number: others[number] for number, old in moved.items()}
        lay = [(each.face, now_at.get(each.track.number, each.track)) for each in self._known]
        lay += [(each.die.face, each) for number, each in others.items() if number not in moved]
        fates = [_fate(face, track, thrown) for face, track in lay]
        return Explanation(
            thrown, moved, tuple(fates), [*(c for each in found.values() for c in each), *together]
        )

    def _of_the_casts(self, thrown: Sequence[Track], missing: Sequence[Track]) -> Iterator[str]:
        casts: list[list[Track]] = []
        for each in () if self._wanted.uncovering else thrown:
            if casts and came_together(casts[-1][-1], each):
                casts[-1].append(each)
            else:
                casts.append([each])
        for cast in casts:
            taken = [each for each in missing if each.lost_at < cast[0].arrival.came_at]
            yield from clues.of_a_cast(
                cast, [each for each in taken if each.is_gone and each.is_sure] or taken, self._wanted
            )
        for cast in casts[1:]:
            yield from clues.of_a_later_cast(cast, casts[0])


def _in_the_game(each: Explanation, hope: str, wanted: Wanted) -> Iterator[Explanation]:
    """An explanation as the likeliest whole throw that the game allows, and as the likeliest other."""
    thrown, hand = len(each.thrown), wanted.hand
    if not (thrown and wanted.counts):
        yield replace(each, count=thrown)
        return
    aims: list[tuple[int, Faces | None, list[str]]] = []
    if hand:
        keeps = keeps_with_clues(hand, each.fates, wanted.habits)
        aims += [(hand.keeps[keep], keep, found) for keep, found in keeps]
    if wanted.count:
        aims.append((wanted.count, None, clues_to_a_new_turn(hand, each.fates) if hand else []))
    aims = [(count, keep, [*found, *clues.of_a_count(thrown, count, hope)]) for count, keep, found in aims]
    for is_whole in (True, False):
        if alike := [aim for aim in aims if (aim[0] == thrown) == is_whole]:
            count, keep, found = max(alike, key=lambda aim: worth(aim[2]))
            yield replace(each, count=count, keep=keep, clues=each.clues + found)


def came_together(one: Track, other: Track) -> bool:
    first, second = sorted((one.arrival, other.arrival), key=lambda each: each.came_at)
    return second.bare_at < first.came_at + CAST_SECONDS


def _fate(face: Face, track: Track, thrown: Sequence[Track]) -> Fate:
    landed_at = max((each.arrival.came_at for each in thrown), default=inf)
    if track.is_in_view or track.lost_at > landed_at - FLIGHT_SECONDS:
        return Fate(face, track.die.face)
    return Fate(face, track.die.face, track.lost_at, not track.is_gone, track.gone_at < landed_at)
