"""Labels a film with the moves that were played. A throw's frames are the watcher's own estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

from companion.referee.moves import Keep, Roll, Stop
from companion.store.records import Source
from companion.table.footage.reel import KeptFrame
from companion.table.game.snapshot import Match
from companion.vision.watcher.evidence import State

CUT = 1.0  # Seconds. A longer wait between two frames says nothing of the camera's rate.


class ThrowLabel(Struct):
    seat: int
    source: Source
    moves: list[str] = []  # What a camera should play by itself. Empty for the taps that open a film.
    taps: list[str] = []
    rest_frame: int = 0
    until_frame: int = 0


@dataclass(frozen=True)
class Film:
    frames: Sequence[KeptFrame]
    match: Match
    played_at: Sequence[int]  # For each move, an index among the frames, or less than 0 if it came before.

    def labels(self) -> dict[str, object]:
        record, seconds = self.match.record, [frame.seconds - self.frames[0].seconds for frame in self.frames]
        waits = [later - earlier for earlier, later in pairwise(seconds) if later - earlier < CUT]
        before = sum(frame < 0 for frame in self.played_at)
        return {
            "start": {"game": record.game, "players": record.players, "options": record.options},
            "before": [move.text for move in self.match.moves[:before]],
            "fps": min(1000, round(1 / fmean(waits))) if waits else 1,
            "seconds": [round(each, 4) for each in seconds],
            "throws": self._throws(range(before, len(self.played_at))),
        }

    def _throws(self, moves: range) -> list[ThrowLabel]:
        rolls = [move for move in moves if isinstance(self.match.calls[move].move, Roll)]
        played = [min(self.played_at[roll], len(self.frames) - 1) for roll in rolls]
        rests = [self._rest_frame(after, by) for after, by in pairwise([0, *played])]
        firsts = [self._first_implied(roll, rest) for roll, rest in zip(rolls, rests, strict=True)]
        ends, next_rests = [*firsts, moves.stop], [*rests, len(self.frames)][1:]
        throws = (
            [self._label(moves.start, range(0), range(moves.start, ends[0]))] if moves.start < ends[0] else []
        )
        for at, roll in enumerate(rolls):
            throw = self._label(roll, range(firsts[at], roll + 1), range(roll + 1, ends[at + 1]))
            throw.rest_frame = rests[at]
            throw.until_frame = max(rests[at], self._until_frame(played[at], next_rests[at]))
            throws.append(throw)
        return throws

    def _label(self, move: int, moves: range, taps: range) -> ThrowLabel:
        record = self.match.moves[move]
        seats = list((self.match.moves[move - 1].state if move else self.match.record.opening)["scores"])
        seat = seats.index(record.player) + 1
        return ThrowLabel(seat, record.source, list(map(self._text, moves)), list(map(self._text, taps)))

    def _text(self, move: int) -> str:
        """A move's text, with a throw's faces sorted unless their order says which die is which."""
        call, text = self.match.calls[move], self.match.moves[move].text
        if isinstance(call.move, Roll) and call.prompt.throwing and not call.prompt.throwing.odd_last:
            return str(Roll(tuple(sorted(call.move.faces, key=str))))
        return text

    def _first_implied(self, roll: int, rest: int) -> int:
        """The first move that a roll implies: any keep or stop before it, unless tapped before it landed."""
        while roll and isinstance(self.match.calls[roll - 1].move, Keep | Stop):
            frame, source = self.played_at[roll - 1], self.match.moves[roll - 1].source
            if frame < (0 if source in (Source.CAMERA, Source.SIMULATION) else rest):
                break
            roll -= 1
        return roll

    def _rest_frame(self, after: int, by: int) -> int:
        """The last frame in which the dice rolled, or else the last in which a hand hid them."""
        for state in (State.ROLLING, State.HAND):
            for frame in reversed(range(after, by)):
                if self.frames[frame].state is state:
                    return frame
        return by

    def _until_frame(self, played: int, next_rest: int) -> int:
        for frame in range(played, next_rest - 1):
            state, coming = self.frames[frame].state, self.frames[frame + 1].state
            if coming is State.ROLLING or (state is State.READY and coming is State.HAND):
                return frame
        return next_rest - 1
