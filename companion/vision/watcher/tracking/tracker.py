"""Follows each die from frame to frame: how it came, whether it still lies there, and how it went."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

import cv2
import numpy as np
from msgspec import structs

from companion.vision.reader.reading import Die, Mask
from companion.vision.watcher.evidence import Arrival, Track, edges_apart, lies_as
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracking.arms import is_an_arm
from companion.vision.watcher.tracking.background import Background, Foreground
from companion.vision.watcher.tracking.motion import NO_DRIFT
from companion.vision.watcher.tracking.patches import PATCH_PIXELS, has_a_clear_rim, patch_of
from companion.vision.watcher.tracking.sides import RecentArms
from companion.vision.watcher.tracking.tracked_die import TrackedDie

# Distances from the middle of a die.
SEARCH_EDGES = 0.25
CORE_EDGES = 0.3
FACE_EDGES = 0.5
FOOTPRINT_EDGES = 0.75
SURROUNDINGS_EDGES = 1.3
RUN_UP_EDGES = 2.5

SAME_CORRELATION = 0.85
BARE_CONTRAST = 0.2  # The share of a die's contrast that is left when it has gone.
BESIDE_SHARE, HELD_SHARE = 0.25, 0.5  # Of a die's surroundings that is arm.
UNCOVERED_CONFIDENCE = 0.99  # A finger on the face itself would lower it.
WAKING_SECONDS = 0.3  # A camera that has just started is still finding its exposure.
LANDING_SECONDS = 0.6  # From when a place was bare until a die that rolled there has been read.
STOPPING_SECONDS = 0.15  # In which a die that has gone may only have rocked.
REACHING_SECONDS = 0.5  # In which a hand may have come and gone between two frames.
FORGOTTEN_SECONDS = 5  # After which a die that has gone is no longer followed.

_numbers = count()


class Tracker:
    def __init__(self, background: Background, started_at: float) -> None:
        self.dice: list[TrackedDie] = []
        self.has_a_moving_die = False  # In the last reading.
        self.resumed_at = -inf  # After the last outage.
        self._background, self._arms = background, RecentArms()
        self._awake_at, self._taken_at = started_at + WAKING_SECONDS, -inf

    @property
    def in_view(self) -> list[Die]:
        return [each.die for each in self.dice if each.track.is_in_view]

    @property
    def latest(self) -> list[TrackedDie]:
        """The dice in view that have come since one was last taken up. They are read together."""
        return [
            each
            for each in self.dice
            if each.track.is_in_view and each.track.arrival.came_at >= self._taken_at
        ]

    def unsure(self, seconds: float) -> list[TrackedDie]:
        """The dice in view that are worth reading again."""
        return [
            each
            for each in self.dice
            if each.track.is_in_view and each.is_being_read(seconds) and not each.track.is_sure
        ]

    def places_of_the_new(self, seen: Foreground) -> Mask:
        new = (each.die for each in self.dice if each.is_being_read(seen.seconds) and not each.track.is_gone)
        return seen.around(new, FOOTPRINT_EDGES)

    def places_of_the_missing(self, seen: Foreground) -> Mask:
        return seen.around((each.die for each in self.dice if not each.track.is_in_view), FOOTPRINT_EDGES)

    def follow(self, seen: Foreground, last_seen_at: float) -> None:
        self._arms.note(seen)
        for each in self.dice:
            if seen.drift is not NO_DRIFT:
                x, y = seen.drift @ (each.die.x, each.die.y, 1 / seen.frame.scale)
                each.amend(die=replace(each.die, x=float(x), y=float(y)))
            if not (each.may_reappear and (self._is_untouched(each, seen) or self._is_found(each, seen))):
                self._note_absence(each, seen, last_seen_at)
        self.dice = [
            each
            for place, each in enumerate(self.dice)
            if seen.seconds - each.track.gone_at < FORGOTTEN_SECONDS
            and not any(map(each.is_at, self.dice[:place]))
        ]

    def note(self, dice: Sequence[Die], seen: Foreground) -> list[Die]:
        """Takes in a reading of this frame. Returns the dice that move or are touched, and must wait."""
        unsettled, self.has_a_moving_die = [], False
        for die in dice:
            self._find_again(die, seen)
        for die in self.confirm(dice, seen):
            arrival, contact = self._arrival_of(die, seen), self._contact(die, dice, seen)
            is_held = contact > (HELD_SHARE if arrival.has_rolled else 0)
            if is_held or seen.touches(seen.moving, die, FOOTPRINT_EDGES):
                trace("  the %s must wait: it %s", die.face, "is touched" if is_held else "moves")
                unsettled.append(die)
                self.has_a_moving_die |= not (is_held or die.doubtful)
            else:
                self._add(replace(die, doubtful=True) if contact else die, arrival, seen)
        return unsettled

    def confirm(self, dice: Sequence[Die], seen: Foreground) -> list[Die]:
        """Adds a reading from `dice` to each track that is being read. Returns the dice with no track."""
        for each in dict.fromkeys(self.latest + self.unsure(seen.seconds)):
            if not seen.touches(seen.moving, each.die, FACE_EDGES):
                die = next((die for die in dice if edges_apart(die, each.die) < FACE_EDGES), None)
                die = replace(die, doubtful=True) if die and self._contact(die, dice, seen) else die
                if not each.track.is_sure or (die and not die.doubtful):
                    each.note(die)
        self.dice = [each for each in self.dice if not each.is_spurious]
        return [
            die for die in dice if all(edges_apart(known, die) > FOOTPRINT_EDGES for known in self.in_view)
        ]

    def _add(self, die: Die, arrival: Arrival, seen: Foreground) -> None:
        is_first_reading = self._background.bare_at.max() == -inf
        if die.doubtful and not is_first_reading and not self._has_come(die, arrival, seen):
            return
        is_from_the_start = arrival.bare_at <= self._awake_at and not (
            arrival.has_rolled or self._replaces(die)
        )
        was_there = is_from_the_start or not self._has_come(die, arrival, seen)
        arrival = structs.replace(arrival, was_there=was_there, arm=self._arms.thrower(seen.seconds))
        patch = patch_of(seen.frame.picture, die, FOOTPRINT_EDGES)
        if nudged := next((each for each in self.dice if each.was_nudged_to(die, seen.seconds)), None):
            nudged.patch, nudged.may_reappear = patch, True
            nudged.lies_at(die.x, die.y)
            nudged.amend(die=replace(nudged.die, degrees=die.degrees))
            return
        self.dice.append(TrackedDie(Track(next(_numbers), die, arrival), patch, [die]))
        trace("  the %s is new: %s", die.face, arrival)

    def _has_come(self, die: Die, arrival: Arrival, seen: Foreground) -> bool:
        """Whether the background lacks this die. One in another's place may hardly show."""
        if seen.touches(seen.changed, die, FACE_EDGES):
            return True
        moved_at = self._background.moved_at[seen.around([die], CORE_EDGES)].min(initial=inf)
        has_stirred = bool(seen.seconds - moved_at < LANDING_SECONDS)
        return has_stirred and not die.doubtful and (arrival.has_rolled or self._replaces(die, FACE_EDGES))

    def _replaces(self, die: Die, edges: float = SURROUNDINGS_EDGES) -> bool:
        return any(not old.track.is_in_view and edges_apart(die, old.die) < edges for old in self.dice)

    def _find_again(self, die: Die, seen: Foreground) -> None:
        """Resumes a lost track where this die was read. A shadow's edge can make its patch stop matching."""
        for each in (each for each in self.dice if each.may_reappear and not each.track.is_in_view):
            is_alike = lies_as(die, each.die) or die.face == each.die.face == 1
            if is_alike and edges_apart(die, each.die) < SEARCH_EDGES:
                each.patch = patch_of(seen.frame.picture, die, FOOTPRINT_EDGES)
                each.lies_at(die.x, die.y)

    def _is_untouched(self, each: TrackedDie, seen: Foreground) -> bool:
        """Whether a die in view plainly still lies there, which spares a search for it."""
        is_steady = each.track.is_in_view and seen.drift is NO_DRIFT
        return is_steady and not seen.touches(seen.disturbed, each.die, FOOTPRINT_EDGES)

    def _is_found(self, each: TrackedDie, seen: Foreground) -> bool:
        place = patch_of(seen.frame.picture, each.die, FOOTPRINT_EDGES + 2 * SEARCH_EDGES)
        _, likeness, _, at = cv2.minMaxLoc(cv2.matchTemplate(place, each.patch, cv2.TM_CCOEFF_NORMED))
        if likeness <= SAME_CORRELATION:
            return False
        x, y = (np.array(at) / PATCH_PIXELS - SEARCH_EDGES) * each.die.size + (each.die.x, each.die.y)
        each.lies_at(float(x), float(y))
        return True

    def _note_absence(self, each: TrackedDie, seen: Foreground, last_seen_at: float) -> None:
        if seen.is_calm:
            each.missed_at = min(each.missed_at, seen.seconds)
        each.may_reappear &= seen.seconds - each.missed_at < STOPPING_SECONDS
        if each.track.is_gone:
            return
        has_an_arm = bool(seen.cover.arms or (seen.cover.at_a_side & ~seen.cover.hidden).any())
        was_held = each.track.was_held or seen.seconds - last_seen_at > REACHING_SECONDS
        was_held |= has_an_arm and seen.touches(seen.reached, each.die, FACE_EDGES)
        each.amend(lost_at=min(each.track.lost_at, last_seen_at), was_held=was_held)
        if seen.is_calm or not seen.touches(seen.cover.hidden | seen.moving, each.die, FACE_EDGES):
            each.amend(gone_at=seen.seconds)
            if was_held:
                self._taken_at = max(self._taken_at, each.track.lost_at)
            # On a patterned cloth it may have crept on, unseen by the motion.
            self._background.mark_unread(seen.around([each.die], SURROUNDINGS_EDGES))
            place = patch_of(seen.frame.picture, each.die, FOOTPRINT_EDGES)
            each.may_reappear &= bool(place.std() > BARE_CONTRAST * each.patch.std())

    def _arrival_of(self, die: Die, seen: Foreground) -> Arrival:
        table, face, core = self._background, seen.around([die], FACE_EDGES), seen.around([die], CORE_EDGES)
        bare_at = float(table.bare_at[face].min(initial=seen.seconds))
        since = max(self._awake_at, min(seen.seconds - LANDING_SECONDS, bare_at - STOPPING_SECONDS))
        rolled_at = table.rolled_at[seen.around([die], RUN_UP_EDGES)]
        run_up = rolled_at[rolled_at > since]
        return Arrival(
            bare_at,
            seen.seconds,
            rolled_at=float(run_up.max(initial=-inf)),
            run_up=round(len(run_up) / max(1, int(face.sum())), 2),
            in_the_open=bool(bare_at > table.covered_at[core].max(initial=seen.seconds - LANDING_SECONDS)),
            clearance=self._clearance(die, seen, bare_at),
            was_missed=bare_at < self.resumed_at,
        )

    def _clearance(self, die: Die, seen: Foreground, since: float) -> float:
        """How near an arm has come to this die's place since a time, up to the length of a run-up."""
        down, across = np.nonzero(self._background.solid_at >= since)
        scale = seen.frame.scale
        nearest = np.hypot(across / scale - die.x, down / scale - die.y).min(initial=inf) / die.size
        return round(min(float(nearest), RUN_UP_EDGES), 2)

    def _contact(self, die: Die, dice: Sequence[Die], seen: Foreground) -> float:
        """The share of a die's surroundings under an arm that touches it. 0 if one only rests beside it."""
        if not seen.touches(seen.cover.solid, die, FACE_EDGES):
            return 0
        all_dice = seen.around(dice, 1)
        touching = (arm for arm in seen.cover.arms if seen.touches(arm, die, FACE_EDGES))
        if not any(is_an_arm(arm, seen.cover.sharpness, all_dice) for arm in touching):
            return 0
        ring = seen.around([die], SURROUNDINGS_EDGES) & ~all_dice
        share = float(seen.cover.solid[ring].mean()) if ring.any() else 0
        is_clear = share < BESIDE_SHARE or (share < HELD_SHARE and has_a_clear_rim(seen.frame.picture, die))
        is_only_near = is_clear and die.confidence > UNCOVERED_CONFIDENCE
        return 0 if is_only_near and not seen.touches(seen.moving, die, SURROUNDINGS_EDGES) else share
