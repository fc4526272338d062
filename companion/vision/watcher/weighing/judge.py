"""Decides from the beliefs in each frame: report a throw, report a doubt, wait, or let the dice be."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

from companion.vision.reader.leaning import those_that_may_lean
from companion.vision.reader.reading import Reading
from companion.vision.watcher.evidence import Evidence, State, Track
from companion.vision.watcher.throws import SURE, Sign, Throw
from companion.vision.watcher.trace import LOGGER, trace
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.weighing.clues import SLOW_SECONDS, covered, hope_in
from companion.vision.watcher.weighing.explanations import (
    Belief,
    Explanation,
    Known,
    beliefs_in,
    came_together,
    explanations_of,
)
from companion.vision.watcher.weighing.ratios import worth
from companion.vision.watcher.weighing.timing import (
    FOR_AN_ARM_TO_LEAVE_SECONDS,
    FOR_MORE_DICE_SECONDS,
    is_due,
)

REAPPEARING_SECONDS = 0.15  # In which a die that has gone may prove to lie there still.
PART_REAPPEARING_SECONDS = 0.7  # One that the hand with the rest of its throw is passing over.
MOST_KNOWN = 24
TRACED = 3  # Beliefs.

_numbers = count(time.time_ns() // 1_000_000)  # So that none returns after a restart.

Verdict = Throw | Sign | None


class Judge:
    """New dice are weighed anew as evidence comes, until a sure verdict or a hand settles them."""

    def __init__(self) -> None:
        self.beliefs: list[Belief] = []  # In how the new dice came, the likeliest first.
        self.explanations: list[Explanation] = []
        self._evidence, self._wanted = Evidence(-inf), Wanted()
        self._new: dict[int, Track] = {}
        self._known: dict[int, Known] = {}
        self._leaned: set[int] = set()  # Once that has been asked, only a tap or a new throw answers it.
        self._grounds: object = None  # Of the beliefs.
        self._newest, self._calm_at = -1, -inf
        self._asked: tuple[Throw, Explanation] | None = None  # The report that later evidence may mend.

    @property
    def state(self) -> State:
        is_waiting = self.beliefs and not self._asked and self._age < FOR_MORE_DICE_SECONDS
        state = self._evidence.state
        return State.READING if is_waiting and state is not State.ROLLING else state

    @property
    def new(self) -> list[Track]:
        return [each for each in self._new.values() if not each.is_gone]

    def is_new(self, track: Track) -> bool:
        return track.number in self._new and not self._new[track.number].is_gone

    def weigh(self, evidence: Evidence, wanted: Wanted) -> Verdict:
        taken = self._taken_up_in(evidence)
        patience = PART_REAPPEARING_SECONDS if self._is_a_part else REAPPEARING_SECONDS
        if taken and evidence.seconds - taken[0].gone_at < patience:
            return None
        verdict = self._close(taken) if taken or self._is_done_with_before(evidence) else None
        if evidence.tracks != self._evidence.tracks:
            self._follow(evidence)
        self._evidence, self._wanted = evidence, wanted
        self._calm_at = evidence.seconds if evidence.is_calm else self._calm_at
        if not self.new:
            self.beliefs, self.explanations = [], []
            return verdict or (Sign.UNREAD if evidence.has_given_up else None)
        hope = hope_in(evidence, self._age)
        if (grounds := (evidence.tracks, hope, wanted)) != self._grounds or not self.beliefs:
            self._grounds = grounds
            self.explanations = explanations_of(self.new, list(self._known.values()), hope, wanted)
            self.beliefs = beliefs_in(self.explanations)
            _trace(self.beliefs)
        if verdict or not is_due(self.beliefs, self.new, evidence, self._age, bool(wanted.counts)):
            return verdict
        return self.conclude()

    def conclude(self) -> Verdict:
        """The verdict on the evidence so far, unless it has been given already."""
        if not self.beliefs:
            return None
        if self._chance_of_none >= SURE:
            return self._let_be()
        throws = [each for each in self.beliefs if each.best.thrown]
        if not self.beliefs[0].best.thrown:
            throws.sort(key=lambda each: not (each.best.is_whole and each.chance > 1 - SURE))
        best, rivals = throws[0].best, [each for each in throws[1:] if each.best.is_whole]
        throw = self._throw_of(throws[0], rivals[0] if rivals else None)
        if throw.reading.sure:
            self._settle(best)
        elif self._has_been_asked(throw, best):
            return None
        else:
            self._asked, self._leaned = (throw, best), self._leaning
        return throw

    def forget(self, throw: int | None = None) -> None:
        """Stops adding dice to a throw. Given no throw, it takes all that lie there for no throw."""
        if throw is not None:
            if self._asked and self._asked[0].number == throw:
                self._settle(self._asked[1])
            return
        tracks = (each for each in self._evidence.tracks if not each.is_gone)
        ranks = {number: each.rank for number, each in self._known.items()}
        self._known = {t.number: Known(t, t.die.face, ranks.get(t.number, t.number)) for t in tracks}
        self._new, self._asked, self.beliefs = {}, None, []

    @property
    def _age(self) -> float:
        return self._evidence.seconds - max((each.arrival.came_at for each in self.new), default=-inf)

    @property
    def _chance_of_none(self) -> float:
        return sum(each.chance for each in self.beliefs if not each.best.thrown)

    @property
    def _is_a_part(self) -> bool:
        return any(0 < len(best.thrown) < best.count for _, best in self.beliefs[:1])

    def _follow(self, evidence: Evidence) -> None:
        tracks = {each.number: each for each in evidence.tracks}
        self._new = {n: each for n, each in tracks.items() if n in self._new or n > self._newest}
        self._newest = max([self._newest, *tracks])
        known = {n: each for n, each in self._known.items() if each.track.is_gone}
        for number, track in tracks.items():
            if old := self._known.get(number):
                known[number] = old._replace(track=track)
            elif track.is_in_view and number not in self._new:  # It only seemed to have gone.
                known[number] = Known(track, track.die.face, number)
        self._known = dict(sorted(known.items())[-MOST_KNOWN:])

    def _taken_up_in(self, evidence: Evidence) -> list[Track]:
        """The new dice that had come to lie and have now gone, unless the rest of their throw struck them."""
        lying = {each.number for each in self.new}
        return [
            each
            for each in evidence.tracks
            if each.number in lying and each.is_gone and (each.was_held or not self._is_a_part)
            if each.arrival.came_at <= max(self._calm_at, each.gone_at - FOR_AN_ARM_TO_LEAVE_SECONDS)
        ]

    def _is_done_with_before(self, evidence: Evidence) -> bool:
        """Whether the new dice are ruled out, and others have now come that did not land with them."""
        later = [each for each in evidence.tracks if each.number > self._newest]
        are_apart = not any(came_together(each, other) for each in later for other in self.new)
        return bool(later) and self._chance_of_none >= SURE and are_apart

    def _close(self, taken: Sequence[Track]) -> Verdict:
        """Gives the last verdict once dice are picked up. If only doubtful ones are, the throw stays open."""
        verdict = self.conclude()
        are_in_doubt = not any(each.is_sure and each.number not in self._leaning for each in taken)
        if self._asked and taken and are_in_doubt and len(taken) < len(self.new):
            return verdict
        if self.beliefs:
            self._settle(self.beliefs[0].best)
        return verdict

    def _let_be(self) -> Verdict:
        """Settles dice that were not thrown. They are reported if they could have been taken for a throw."""
        nothing = next(each.best for each in self.beliefs if not each.best.thrown)
        verdict: Verdict = None
        if any(self._was_put_on_the_spot(each, nothing) for each in self.new):
            verdict = Sign.ON_THE_SPOT
        elif self._wanted.hand and not self._asked:
            turned = (old.face != self._new[number].die.face for number, old in nothing.moved.items())
            verdict = Sign.TURNED if any(turned) else None
        if verdict is None:
            throws = [
                each for each in self.beliefs if each.best.is_whole or (self._asked and each.best.thrown)
            ]
            verdict = self._throw_of(throws[0]) if throws else None
        self._settle(nothing)
        return verdict

    def _was_put_on_the_spot(self, new: Track, nothing: Explanation) -> bool:
        spot, old = self._wanted.stop, nothing.moved.get(new.number)
        if not spot or new.arrival.was_there or new.die.doubtful:
            return False
        has_stayed = (
            old and old.track.gone_at > new.arrival.bare_at and spot.holds(old.track.die.x, old.track.die.y)
        )
        return spot.holds(new.die.x, new.die.y) and not has_stayed

    @property
    def _leaning(self) -> set[int]:
        leans = those_that_may_lean([each.die for each in self.new], self._evidence.is_from_above)
        return self._leaned | {
            each.number for each, may_lean in zip(self.new, leans, strict=True) if may_lean
        }

    def _throw_of(self, belief: Belief, rival: Belief | None = None, number: int | None = None) -> Throw:
        number = number or (self._asked[0].number if self._asked else next(_numbers))
        tracks, leaning = sorted(belief.best.thrown, key=lambda each: each.die.x), self._leaning
        dice = tuple(
            replace(each.die, leaning=each.number in leaning, doubtful=each.is_in_doubt) for each in tracks
        )
        is_legible = not (self._evidence.has_a_stray or any(die.doubtful or die.leaning for die in dice))
        arrivals = [each.arrival for each in belief.best.thrown]
        rolled_at = max((each.rolled_at for each in arrivals if each.has_rolled), default=None)
        was_missed = any(each.was_missed for each in arrivals)
        is_sure = is_legible and belief.best.is_whole and belief.chance >= SURE
        return Throw(
            number,
            Reading(dice, sure=is_sure and not was_missed),
            belief.chance,
            self._chance_of_none,
            rival and self._throw_of(rival, number=number),
            belief.best.fates,
            belief.best.is_whole,
            is_legible,
            next((each.arm for each in arrivals if each.arm), None),
            None if rolled_at is None else self._evidence.seconds - rolled_at,
            rolled_at is None and covered(tracks) >= SLOW_SECONDS,
            was_missed,
            all(each.was_there for each in arrivals),
        )

    def _has_been_asked(self, throw: Throw, explanation: Explanation) -> bool:
        """Whether this report adds nothing to the last: no die has come, and none reads otherwise."""
        if not self._asked:
            return False
        last, numbers = self._asked[0], {each.number for each in self._asked[1].thrown}
        is_less = len(throw.reading.dice) < min(len(last.reading.dice), explanation.count)
        reads_alike = list(map(str, throw.reading.dice)) == list(map(str, last.reading.dice))
        return all(each.number in numbers for each in explanation.thrown) and (is_less or reads_alike)

    def _settle(self, explanation: Explanation) -> None:
        """Makes the new dice known. Those that were missing have been thrown, if any have."""
        for each in self.new:
            old = explanation.moved.get(each.number)
            is_thrown = any(each.number == one.number for one in explanation.thrown)
            rank = old.rank if old else each.number if is_thrown or each.arrival.was_there else -1
            self._known[each.number] = Known(each, old.face if old else each.die.face, rank)
            if old:
                self._known.pop(old.track.number, None)
        if explanation.thrown:
            self._known = {n: each for n, each in self._known.items() if not each.track.is_gone}
        self._new, self._asked, self.beliefs = {}, None, []


def _trace(beliefs: Sequence[Belief]) -> None:
    for chance, best in beliefs[:TRACED] if LOGGER.isEnabledFor(logging.DEBUG) else ():
        reasons = "; ".join(
            f"{clue} ({times * worth([clue]):+.1f})" for clue, times in Counter(best.clues).items()
        )
        trace("  %.1f%% %s: %s", 100 * chance, best, reasons)
