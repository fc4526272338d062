"""Follows each die from frame to frame: how it came, whether it still lies there, and how it went."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

import cv2
import numpy as np

from companion.vision.reader.reading import Die, Mask
from companion.vision.watcher.arms import is_an_arm
from companion.vision.watcher.background import Background, Foreground
from companion.vision.watcher.motion import NO_DRIFT
from companion.vision.watcher.patches import PATCH_PIXELS, has_a_clear_rim, patch_of
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracked_die import Arrival, Stage, TrackedDie, edges_apart, lies_as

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
LANDING_SECONDS = 0.6  # From when a place was bare until a die that rolled there has been read.
STOPPING_SECONDS = 0.15  # In which a die that is forgotten may still be coming to rest.
REACHING_SECONDS = 0.5  # In which a hand may have come and gone between two frames.
FORGOTTEN_SECONDS = 60  # After which a die that has gone is no longer expected back.


class Tracker:
    def __init__(self, background: Background, old_until: float | None) -> None:
        """Dice that may have lain there at `old_until` are no throw. With None, even the first are new."""
        self.dice: list[TrackedDie] = []
        self.has_a_moving_die = False  # In the last reading.
        self._background, self._old_until = background, old_until

    @property
    def new(self) -> list[TrackedDie]:
        return [each for each in self.dice if each.stage is Stage.NEW and each.is_in_view]

    @property
    def uncounted(self) -> list[TrackedDie]:
        return [each for each in self.dice if each.stage is not Stage.OLD and each.is_in_view]

    @property
    def in_view(self) -> list[Die]:
        return [each.die for each in self.dice if each.is_in_view]

    def places_of_the_new(self, seen: Foreground) -> Mask:
        new = (each.die for each in self.dice if each.stage is Stage.NEW and not each.is_gone)
        return seen.around(new, FOOTPRINT_EDGES)

    def places_of_the_missing(self, seen: Foreground) -> Mask:
        return seen.around((each.die for each in self.dice if not each.is_in_view), FOOTPRINT_EDGES)

    def forget(self, seconds: float) -> None:
        self._old_until = max(seconds, self._old_until or seconds)
        for each in self.dice:
            each.stage = Stage.OLD

    def follow(self, seen: Foreground, last_seen_at: float) -> None:
        for each in self.dice:
            if seen.drift is not NO_DRIFT:
                x, y = seen.drift @ (each.die.x, each.die.y, 1 / seen.frame.scale)
                each.die = replace(each.die, x=float(x), y=float(y))
            if not (each.may_reappear and self._is_found(each, seen)):
                self._note_absence(each, seen, last_seen_at)
        self.dice = [
            each
            for place, each in enumerate(self.dice)
            if seen.seconds - each.gone_at < FORGOTTEN_SECONDS and not any(map(each.is_at, self.dice[:place]))
        ]

    def note(self, dice: Sequence[Die], seen: Foreground) -> list[Die]:
        """Takes in a reading of this frame. Returns the dice that move or are touched, and must wait."""
        unsettled, self.has_a_moving_die = [], False
        for die in dice:
            self._find_again(die, seen)
        for die in self.confirm(dice, seen):
            arrival, contact = self._arrival_of(die, seen), self._contact(die, dice, seen)
            is_held = contact > (HELD_SHARE if arrival.tumbled else 0)
            if is_held or seen.touches(seen.moving, die, FOOTPRINT_EDGES):
                trace("  the %s must wait: it %s", die.face, "is touched" if is_held else "moves")
                unsettled.append(die)
                self.has_a_moving_die |= not (is_held or die.doubtful)
            else:
                self._add(replace(die, doubtful=True) if contact else die, arrival, seen)
        return unsettled

    def confirm(self, dice: Sequence[Die], seen: Foreground) -> list[Die]:
        """Gives each new die its reading among these, and returns those that are not tracked."""
        for each in self.new:
            if not seen.touches(seen.moving, each.die, FACE_EDGES):
                die = next((die for die in dice if edges_apart(die, each.die) < FACE_EDGES), None)
                each.note(replace(die, doubtful=True) if die and self._contact(die, dice, seen) else die)
        self.dice = [each for each in self.dice if each.readings[-2:] != [None, None]]
        return [
            die for die in dice if all(edges_apart(known, die) > FOOTPRINT_EDGES for known in self.in_view)
        ]

    def merge(self, new: TrackedDie, old: TrackedDie) -> None:
        """They are one die, which has moved."""
        new.number, new.face, new.stage = old.number, old.face, old.stage
        self.dice = [each for each in self.dice if each is not old]

    def _add(self, die: Die, arrival: Arrival, seen: Foreground) -> None:
        added = TrackedDie(die.face, die, patch_of(seen.frame.picture, die, FOOTPRINT_EDGES), arrival, [die])
        has_come = self._has_come(die, arrival, seen)
        if self._old_until is None:
            added.stage = Stage.NEW if has_come or not die.doubtful else Stage.OLD
        elif not has_come:  # It is part of the background, and was overlooked.
            if die.doubtful and not arrival.was_there:
                return
            added.stage = Stage.OLD
            if old := next((each for each in self.dice if each.is_gone and lies_as(die, each.die)), None):
                self.merge(added, old)
        elif arrival.bare_at <= self._old_until and not arrival.tumbled:
            added.stage = Stage.OLD
        trace("  the %s %s", die.face, arrival if added.stage is Stage.NEW else "lay there already")
        self.dice.append(added)

    def _has_come(self, die: Die, arrival: Arrival, seen: Foreground) -> bool:
        """One that lies where the background has another die may have changed too little to show."""
        if seen.touches(seen.changed, die, FACE_EDGES):
            return True
        moved_at = self._background.moved_at[seen.around([die], CORE_EDGES)].min(initial=inf)
        has_stirred = bool(seen.seconds - moved_at < LANDING_SECONDS)
        replaces = any(not old.is_in_view and edges_apart(die, old.die) < FACE_EDGES for old in self.dice)
        return has_stirred and not die.doubtful and (arrival.tumbled or replaces)

    def _find_again(self, die: Die, seen: Foreground) -> None:
        """A die no longer looks like its patch when the edge of a shadow has come or gone."""
        for each in (each for each in self.dice if each.may_reappear and not each.is_in_view):
            is_alike = lies_as(die, each.die) or die.face == each.die.face == 1
            if is_alike and edges_apart(die, each.die) < SEARCH_EDGES:
                each.patch = patch_of(seen.frame.picture, die, FOOTPRINT_EDGES)
                each.lies_at(die.x, die.y)

    def _is_found(self, each: TrackedDie, seen: Foreground) -> bool:
        place = patch_of(seen.frame.picture, each.die, FOOTPRINT_EDGES + 2 * SEARCH_EDGES)
        _, likeness, _, at = cv2.minMaxLoc(cv2.matchTemplate(place, each.patch, cv2.TM_CCOEFF_NORMED))
        if likeness <= SAME_CORRELATION:
            return False
        x, y = (np.array(at) / PATCH_PIXELS - SEARCH_EDGES) * each.die.size + (each.die.x, each.die.y)
        each.lies_at(float(x), float(y))
        return True

    def _note_absence(self, each: TrackedDie, seen: Foreground, last_seen_at: float) -> None:
        each.lost_at = min(each.lost_at, last_seen_at)
        if seen.is_calm:
            each.missed_at = min(each.missed_at, seen.seconds)
        each.may_reappear &= seen.seconds - each.missed_at < STOPPING_SECONDS
        if not each.is_gone:
            has_an_arm = bool(seen.cover.arms or (seen.cover.at_a_side & ~seen.cover.hidden).any())
            each.was_held |= seen.seconds - last_seen_at > REACHING_SECONDS
            each.was_held |= has_an_arm and seen.touches(seen.reached, each.die, FACE_EDGES)
            if seen.is_calm or not seen.touches(seen.cover.hidden | seen.moving, each.die, FACE_EDGES):
                each.gone_at, place = seen.seconds, patch_of(seen.frame.picture, each.die, FOOTPRINT_EDGES)
                # On a patterned cloth it may have crept on, unseen by the motion.
                self._background.mark_unread(seen.around([each.die], SURROUNDINGS_EDGES))
                each.may_reappear &= bool(place.std() > BARE_CONTRAST * each.patch.std())

    def _arrival_of(self, die: Die, seen: Foreground) -> Arrival:
        table, face, since = self._background, seen.around([die], FACE_EDGES), seen.seconds - LANDING_SECONDS
        bare_at = float(table.bare_at[face].min(initial=seen.seconds))
        rolled = bare_at > table.covered_at[seen.around([die], CORE_EDGES)].max(initial=since)
        if self._old_until is not None:
            since = max(since, self._old_until + STOPPING_SECONDS)
        # It takes a die's worth of motion. Fingers give off less than that.
        run_up = np.count_nonzero(table.rolled_at[seen.around([die], RUN_UP_EDGES)] > since)
        tumbled = (rolled and bare_at > since) or run_up > face.sum()
        return Arrival(bare_at, seen.seconds, bool(rolled), bool(tumbled), table.bare_at.max() == -inf)

    def _contact(self, die: Die, dice: Sequence[Die], seen: Foreground) -> float:
        """The share of its surroundings that is an arm which touches it. A hand may rest just beside it."""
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
