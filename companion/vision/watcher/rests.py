"""One rest of the dice: read frame after frame, until it is plain what has landed."""

from dataclasses import dataclass

from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Reading
from companion.vision.watcher.arrivals import Arrivals, Sign
from companion.vision.watcher.background import Comparison
from companion.vision.watcher.candidates import Candidate, consensus, may_hide_a_die
from companion.vision.watcher.motion import Mask
from companion.vision.watcher.tracking import TrackedDie
from companion.vision.watcher.wanted import Wanted


@dataclass(frozen=True)
class Landing:
    """What a rest came to. `thrown` may be a whole throw, a part of one, or nothing."""

    look: Comparison
    seen: list[TrackedDie]
    thrown: list[TrackedDie]
    since: float
    is_read: bool  # Frames agree on every face.
    is_plain: bool  # These are the dice that were thrown, whatever they show.
    hides_a_die: bool
    sign: Sign | None


class RestReading:
    """One frame, read. Of the dice that lie untouched, `landed` belong to the throw that is being made."""

    def __init__(
        self,
        look: Comparison,
        reader: Reader,
        die_size: float | None,
        from_above: bool,
        rolled: Mask,
        wanted: Wanted,
        landed: int,
    ) -> None:
        self.look = look
        self.counts = {wanted.count, wanted.count - landed} - {0} if wanted.count else set()
        in_all = min(self.counts) + len(look.untouched) if self.counts else None
        self.reading = reading = reader.read(look.now.picture, die_size, in_all, wanted.letters, from_above)
        lying = look.lying(reading.dice)
        self.arrivals = Arrivals(look, lying, rolled, wanted, self.counts)
        size = reading.dice[0].size if reading.dice else die_size or min(look.now.picture.shape[:2]) / 15
        self.shows_a_stray = look.shows_a_stray(reading.dice, rolled, size)
        is_baffled = all(die.doubtful for die in reading.dice)
        gone = [piece.die for piece in look.missing]  # The cloth that they covered is no new die.
        self.may_be_other_dice = is_baffled and look.shows_a_stray(gone, rolled, size / 3)  # Or smaller ones.
        self.hides_a_die = self.shows_a_stray or may_hide_a_die(reading, in_all)
        may_hold_more = not self.counts and len(lying) < len(reading.dice)
        is_touched = look.is_touched(self.arrivals.thrown)
        self.is_plain = not (self.arrivals.is_a_guess or self.hides_a_die or may_hold_more or is_touched)

    @property
    def is_premature(self) -> bool:
        """Whether a die still moves, or the hand that brought it has not let go."""
        look, new = self.look, self.arrivals.new
        if self.arrivals.rolled_in:
            return look.touches(look.moving, self.arrivals.thrown)
        return look.touches(look.moving, new) or (look.hand_in_view and look.is_touched(new))

    def candidate(self, only_rolled: bool) -> Candidate:
        dice = () if only_rolled and not self.arrivals.rolled_in else tuple(self.arrivals.thrown)
        sure = bool(dice) and self.is_plain and not any(die.doubtful or die.leaning for die in dice)
        return Candidate(Reading(dice, sure), self.look.seconds, self.look.hand_in_view)


class Rest:
    def __init__(self) -> None:
        self.candidates: list[Candidate] = []
        self.unread: Comparison | None = None
        self._studies: dict[float, RestReading] = {}
        self._only_rolled, self._counts = False, set[int]()

    @property
    def die_size(self) -> float | None:
        return self.candidates[-1].reading.die_size if self.candidates else None

    def take_unread(self) -> Comparison | None:
        look, self.unread = self.unread, None
        return look

    def weigh(self, study: RestReading, only_rolled: bool) -> Landing | None:
        self.candidates.append(study.candidate(only_rolled))
        self._studies[study.look.seconds] = study
        self._only_rolled, self._counts = only_rolled, study.counts
        return self._landing(study.look.seconds)

    def cut_short(self, seconds: float) -> Landing | None:
        """Something moves again. If the time was up during a slow reading, what was seen must do."""
        return None if any(each.hand_in_view for each in self.candidates) else self._landing(seconds)

    def _landing(self, seconds: float) -> Landing | None:
        if (decided := consensus(self.candidates, self._counts, seconds)) is None:
            return None
        study = self._studies[decided.seconds]
        seen = study.arrivals.pieces()
        thrown = [piece for piece in seen if piece.die in decided.reading.dice]
        sign = Sign.UNREAD if study.shows_a_stray and not thrown else study.arrivals.sign
        return Landing(
            study.look,
            seen,
            thrown,
            since=self.candidates[0].seconds,
            is_read=decided.reading.sure,
            is_plain=study.is_plain,
            hides_a_die=study.hides_a_die,
            sign=None if self._only_rolled else sign,
        )
