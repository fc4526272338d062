"""The new dice in one frame: whether they make a throw, and whether it is any use waiting for more."""

from collections.abc import Sequence

import numpy as np

from companion.vision.watcher.arrivals import Arrivals
from companion.vision.watcher.background import Foreground
from companion.vision.watcher.tracked_die import Stage, TrackedDie
from companion.vision.watcher.tracking import CORE_EDGES, FACE_EDGES, Tracker
from companion.vision.watcher.wanted import Wanted

# How long to wait after the last die has landed.
FOR_A_SURE_READING_SECONDS = 0.19
FOR_ROLLING_TO_END_SECONDS = 0.3
FOR_AN_ARM_TO_LEAVE_SECONDS = 0.8
FOR_MISSING_DICE_SECONDS = 2.0
FEWEST_READINGS = 4  # A slow processor would have time for only the first, blurred frames.

STILL_SECONDS = 0.095
LIFTING_SECONDS = 0.5  # To carry a die out of the tray, and come back for the next.


class Landing:
    """`dice` are the throw as far as it has come, `count` would complete it, and the others lie `beside`."""

    def __init__(self, tracker: Tracker, seen: Foreground, wanted: Wanted, may_mend: bool) -> None:
        self.seen, self.wanted, self._has_a_moving_die = seen, wanted, tracker.has_a_moving_die
        self.new = tracker.new
        self.landed_at = max(each.arrival.came_at for each in self.new)
        hidden_or_not = (each for each in tracker.dice if each.stage is Stage.NEW and not each.is_gone)
        self._last_came_at = max(each.arrival.came_at for each in hidden_or_not)
        earlier = [each for each in tracker.dice if each.stage is not Stage.NEW]
        lying = [each for each in earlier if each.is_in_view]
        missing = [each for each in earlier if not each.is_in_view]
        lay_beside_them = (each for each in earlier if each.lost_at >= self.landed_at)
        asked_about = [each for each in lay_beside_them if each.stage is Stage.ASKED_ABOUT and may_mend]
        counts = {wanted.count, wanted.count - len(asked_about)} - {0} if wanted.count else set()
        self.arrivals = Arrivals(self.new, missing, wanted, counts)
        thrown, moved = self.arrivals.thrown, self.arrivals.moved
        self.beside = {each.number: each.die.face for each in lying}
        self.beside |= {old.number: new.die.face for new, old in moved.items()}
        self.mended = asked_about if thrown and len(thrown) != self.count else []
        for each in self.mended:
            self.beside.pop(each.number, None)
        self.dice = sorted(self.mended + thrown, key=lambda each: each.die.x)
        if wanted.count_beside and thrown:
            self._count_unseen_dice_as_kept([each for each in missing if each not in moved.values()])

    @property
    def count(self) -> int | None:
        return self.wanted.count_given(self.beside)

    @property
    def is_whole(self) -> bool:
        """Whether there is no cause to wait for more dice."""
        if self._is_rolling and self._age < FOR_ROLLING_TO_END_SECONDS:
            return False
        has_shown_all = self.seen.is_calm or self._age > FOR_AN_ARM_TO_LEAVE_SECONDS
        if self.count is None or len(self.dice) > self.count:
            return has_shown_all
        return len(self.dice) == self.count and (has_shown_all or not self.wanted.is_a_guess)

    @property
    def is_read(self) -> bool:
        return all(each.is_sure for each in self.dice)

    @property
    def is_due(self) -> bool:
        if not self.dice:  # Until then, a die that seems to be moved may be the first of a throw.
            return (self.seen.is_calm and self._age > 0) or self._has_waited_long
        patience = FOR_A_SURE_READING_SECONDS if self.seen.is_calm else FOR_AN_ARM_TO_LEAVE_SECONDS
        was_tried = all(
            len(each.readings) >= FEWEST_READINGS or each.is_sure for each in self.arrivals.thrown
        )
        if self.is_whole and (self.is_read or (was_tried and self._age > patience)):
            return True
        return self._has_waited_long and not self.seen.rolling.any()

    def may_yet_tip(self, moment: float) -> bool:
        """Whether a die that rolled has been seen still for only this moment, as one on its edge may be."""
        has_just_stopped = self._age == 0 and any(
            each.arrival.tumbled for each in self.arrivals.thrown if each.arrival.came_at == self.landed_at
        )
        return has_just_stopped and moment < STILL_SECONDS

    def is_being_collected(self, calm_at: float) -> bool:
        """Asked a frame later. The hand that threw passes over them too, but before they have lain long."""
        is_reached_for = any(each.was_held for each in self.arrivals.thrown)
        has_lain = calm_at >= self.landed_at or self._age > FOR_AN_ARM_TO_LEAVE_SECONDS
        were_thrown_together = 2 * len(self.dice) > (self.count or 0)
        return is_reached_for and ((has_lain and were_thrown_together) or (self.is_whole and self.is_read))

    def only_hides(self, each: TrackedDie) -> bool:
        """Whether an arm has covered this die since the others were collected."""
        return not each.is_gone and self.landed_at - each.lost_at < FOR_AN_ARM_TO_LEAVE_SECONDS

    @property
    def _age(self) -> float:
        return self.seen.seconds - self.landed_at

    @property
    def _has_waited_long(self) -> bool:
        """The arm that brings one more die may hide those that came last."""
        return self.seen.seconds - self._last_came_at > FOR_MISSING_DICE_SECONDS

    @property
    def _is_rolling(self) -> bool:
        """Whether one more die may be on its way."""
        seen, dice = self.seen, [each.die for each in self.new]
        elsewhere = seen.rolling & seen.cover.unlike & ~seen.around(dice, 1)
        return self._has_a_moving_die or bool(
            np.count_nonzero(elsewhere) > np.count_nonzero(seen.around(dice[:1], CORE_EDGES))
        )

    def _count_unseen_dice_as_kept(self, missing: Sequence[TrackedDie]) -> None:
        """If an arm rests in view, and they are just what the throw lacks."""
        for unseen in (self._left_under_an_arm(missing), self._lifted_out(missing)):
            with_them = {each.number: each.die.face for each in unseen} | self.beside
            if self.count != len(self.dice) == self.wanted.count_given(with_them):
                self.beside = with_them

    def _left_under_an_arm(self, missing: Sequence[TrackedDie]) -> list[TrackedDie]:
        """They still lay there while the others were in the hand."""
        collected_at = max((each.gone_at for each in missing if each.gone_at < self.landed_at), default=0)
        hidden = (each for each in missing if not each.is_gone and collected_at < each.lost_at)
        return [each for each in hidden if self.seen.touches(self.seen.resting, each.die, FACE_EDGES)]

    def _lifted_out(self, missing: Sequence[TrackedDie]) -> list[TrackedDie]:
        """They went well before the thrown ones were collected."""
        latest_first = sorted(missing, key=lambda each: -each.lost_at)
        collected, lifted = latest_first[: len(self.dice)], latest_first[len(self.dice) :]
        is_plain = lifted and collected[-1].lost_at - lifted[0].gone_at > LIFTING_SECONDS
        return lifted if is_plain and self.seen.resting.any() else []
