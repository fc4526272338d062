"""How each die in a new place came there: thrown, or only nudged, struck, jolted, slid or turned."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from math import inf

from companion.vision.reader.reading import Die
from companion.vision.watcher.background import Comparison
from companion.vision.watcher.motion import Mask
from companion.vision.watcher.tracking import (
    JOLT,
    STRIKE,
    LastSeen,
    TrackedDie,
    edges_apart,
    is_near,
    look_alike,
)
from companion.vision.watcher.wanted import Wanted

Pairs = dict[Die, TrackedDie]


class Sign(Enum):
    """Something that is no throw, and that the players may need to hear of."""

    ON_THE_SPOT = auto()
    MOVED = auto()  # As many dice as a throw has, with their faces unchanged.
    TURNED = auto()
    UNREAD = auto()  # Something rolled in that is not read as a die.


class Arrivals:
    """Every new die is taken to be `thrown`, until a die that is missing from its place explains it.

    `rolled` is where something has moved by itself since the last rest. `counts` would complete a throw.
    """

    def __init__(
        self, look: Comparison, dice: Sequence[Die], rolled: Mask, wanted: Wanted, counts: Collection[int]
    ) -> None:
        self._look, self._dice, self._wanted, self._counts = look, dice, wanted, counts
        self._missing = look.missing
        self._moved: Pairs = {}
        self._thrown_back = self._thrown_back_to_their_places(rolled)
        newcomers = look.newcomers(dice)
        self.new = self.thrown = [die for die in dice if die in newcomers or die in self._thrown_back]
        self.rolled_in = look.rolled_in(self.new, rolled)
        self.is_a_guess = False
        self.reasons = [f"{len(self.new)} new, {'seen' if self.rolled_in else 'not seen'} to roll"]
        self.sign: Sign | None = None
        if wanted.uncovering:
            self._take_what_is_shown()
            return
        self._leave_out_the_nudged()
        self._leave_out_the_jolted()
        self._leave_out_the_struck()
        if look.rolled_in(self.thrown, rolled) and not self._were_flicked(rolled):
            self._leave_out_the_slid(rolled)
        else:
            self._leave_out_the_placed()

    def pieces(self) -> list[TrackedDie]:
        """All the dice in view. Those that were not thrown are still the pieces that they were."""
        resting = [die for die in self._dice if die not in self.thrown and die not in self._moved]
        unmoved = [piece for piece in self._look.known if piece not in self._moved.values()]
        old = self._moved | paired(resting, unmoved, is_near)
        return [replace(old[die], die=die) if die in old else TrackedDie(die.face, die) for die in self._dice]

    @property
    def _is_complete(self) -> bool:
        return len(self.thrown) in self._counts

    @property
    def _unheld(self) -> list[TrackedDie]:
        """One that was read with doubt may never have been a die."""
        sure = [piece for piece in self._missing if not piece.die.doubtful]
        return [piece for piece in sure if piece.last_seen is not LastSeen.IN_HAND]

    def _thrown_back_to_their_places(self, rolled: Mask) -> list[Die]:
        """Such a die may look just as it did, but a hand took it and it was seen to come."""
        taken = [piece for piece in self._look.known if piece.last_seen is LastSeen.IN_HAND]
        return [die for die in paired(self._dice, taken, is_near) if self._look.came_from_afar(die, rolled)]

    def _take_what_is_shown(self) -> None:
        """The cup may have been lifted before the challenge was tapped."""
        if not self._is_complete and len(self._dice) == self._wanted.count:
            self.thrown, self.is_a_guess = list(self._dice), True
        elif not self._is_complete:
            self._leave_out_clutter()

    def _leave_out_the_nudged(self) -> None:
        """A die near where the same face lay was nudged, unless it completes a throw: then who can say?"""
        others = [die for die in self.thrown if die not in self._thrown_back]
        nudged = paired(others, self._look.known, lambda a, b: look_alike(a, b) and is_near(a, b))
        if 0 < len(nudged) < len(self.thrown) and self._is_complete:
            self.is_a_guess = True
        else:
            self._explain(nudged, "nudged")

    def _leave_out_the_jolted(self) -> None:
        """No hand came for these dice, so the tray was bumped. Some of them may have tipped over."""
        jolted = paired(self.thrown, self._unheld, lambda a, b: edges_apart(a, b) < JOLT)
        if len(jolted) == len(self.thrown) and 2 * len(turned(jolted)) <= len(jolted):
            self._explain(jolted, "jolted")

    def _leave_out_the_struck(self) -> None:
        """A die that no hand took was not thrown. Only its face tells which one it is."""
        for piece in self._unheld:
            if not self.thrown:
                return
            nearest = min(self.thrown, key=lambda die: edges_apart(die, piece.die))
            is_in_reach = edges_apart(nearest, piece.die) < STRIKE
            if self._is_complete and not is_in_reach:
                continue
            is_plain = is_in_reach and look_alike(nearest, piece.die)
            if is_plain or self._wanted.count_beside or len(self.thrown) > (self._wanted.count or inf):
                self._explain(paired(self.thrown, [piece], lambda a, b: edges_apart(a, b) < STRIKE), "struck")
            self.is_a_guess |= not is_plain

    def _were_flicked(self, rolled: Mask) -> bool:
        """Whether each die shows a face that is missing, and skidded straight from where that lay."""
        ways = [(piece.die, die) for die, piece in paired(self.thrown, self._missing, look_alike).items()]
        return len(ways) == len(self.thrown) and self._look.kept_to(ways, rolled)

    def _leave_out_the_slid(self, rolled: Mask) -> None:
        """A hand may push some dice aside and throw the others without a pause."""
        if not self._is_complete:
            placed = [die for die in self.thrown if not self._look.rolled_to_its_place(die, rolled)]
            slid = paired(placed, self._missing, look_alike)
            self._explain(slid, "slid")
            self.is_a_guess |= bool(slid) and not self._counts and not self._wanted.count_beside

    def _leave_out_the_placed(self) -> None:
        """Nothing rolled. Dice that no missing ones explain were put down, or came from a cup."""
        handled, spot = paired(self.thrown, self._missing, lambda a, b: True), self._wanted.stop
        changed = len(turned(handled)) + len(self.thrown) - len(handled)
        if spot and changed <= 1 and any(spot.holds(die.x, die.y) for die in self.thrown):
            self._explain(handled, "placed")
            self.thrown, self.sign = [], Sign.ON_THE_SPOT
        elif changed == 0:
            self.sign = Sign.MOVED if self._is_complete else None
            self._explain(handled, "placed")
        elif changed == 1 and len(handled) == len(self.thrown) and not self._is_complete:
            self.sign = Sign.TURNED
            self._explain(handled, "placed")
        else:
            self.is_a_guess = True
            self._leave_out_clutter()

    def _leave_out_clutter(self) -> None:
        if not self.rolled_in and all(die.doubtful for die in self.thrown):
            self.thrown = []

    def _explain(self, moved: Pairs, how: str) -> None:
        self.reasons += [f"a {die.face} was {how}" for die in moved]
        self._moved |= moved
        self.thrown = [die for die in self.thrown if die not in moved]
        self._missing = [piece for piece in self._missing if piece not in moved.values()]


def paired(dice: Sequence[Die], pieces: Sequence[TrackedDie], fits: Callable[[Die, Die], bool]) -> Pairs:
    """Each die with at most one piece that it fits: like faces first, and then the nearest."""

    def unlikeness(pair: tuple[Die, TrackedDie]) -> tuple[bool, float]:
        die, piece = pair
        return not look_alike(die, piece.die), edges_apart(die, piece.die)

    pairs: Pairs = {}
    for die, piece in sorted(product(dice, pieces), key=unlikeness):
        if die not in pairs and piece not in pairs.values() and fits(die, piece.die):
            pairs[die] = piece
    return pairs


def turned(pairs: Pairs) -> list[Die]:
    return [die for die, piece in pairs.items() if not look_alike(die, piece.die)]
