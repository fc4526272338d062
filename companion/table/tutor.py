"""Turns corrections and answered questions into labelled crops."""

from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from companion.referee.moves import Roll
from companion.store.album import Album
from companion.store.faults import StoreFault
from companion.store.records import Source
from companion.table.live import Change, LiveTable, Match
from companion.vision.crops import Crop, crop_of, mark_of
from companion.vision.laid import on_their_tops
from companion.vision.network import Model
from companion.vision.poses import upright
from companion.vision.watcher import Throw

REMEMBERED = 4  # Throws, each with its picture.


@dataclass(eq=False)
class Case:
    """A throw that is a move of the game."""

    throw: Throw
    game: int
    place: int  # Among the game's moves.
    version: int  # Of that move, when last looked at.
    kept: list[str] = field(default_factory=list)  # In the album.


class Tutor:
    def __init__(self, table: LiveTable, album: Album) -> None:
        self._table, self._album = table, album
        self._cases: deque[Case] = deque(maxlen=REMEMBERED)
        self._question: Case | None = None
        self._verdicts: list[tuple[Case, Roll | None]] = []  # None takes a lesson back.

    def played(self, throw: Throw) -> None:
        with self._table.lock:
            self.asked(None)
            if (match := self._table.match) and match.moves:
                self._cases.append(Case(throw, match.number, len(match.moves) - 1, match.moves[-1].version))

    def asked(self, throw: Throw | None) -> None:
        with self._table.lock:
            self._look_at_the_table()
            self._question = None
            if throw and (match := self._table.match):
                self._question = Case(throw, match.number, len(match.moves), self._table.version)

    def keep_lessons(self, model: Model) -> None:
        """Apart from the table's lock, since it reads pictures and writes files."""
        with self._table.lock:
            self._look_at_the_table()
            verdicts, self._verdicts = self._verdicts, []
        for case, roll in verdicts:
            with suppress(StoreFault):  # The game's own moves tell of a full disk.
                self._album.remove(case.kept)
                case.kept = self._album.add(_crops_of(case.throw, roll, model)) if roll else []

    def _look_at_the_table(self) -> None:
        if (match := self._table.match) is None:
            return
        for case in list(self._cases):
            if case.game != match.number:
                self._cases.remove(case)
            elif case.place >= len(match.moves) or match.moves[case.place].version != case.version:
                self._note_change(case, match)
        if (question := self._question) and question.version != self._table.version:
            self._question = None
            is_answered = question.game == match.number and self._table.change is Change.MOVE
            if is_answered and question.place < len(match.moves) and (roll := _typed(match, question.place)):
                self._cases.append(question)
                self._note_lesson(question, match, roll)

    def _note_change(self, case: Case, match: Match) -> None:
        """A correction writes its move anew, and also all later ones, whose places may have shifted."""
        rewritten = [place for place, move in enumerate(match.moves) if move.version == self._table.version]
        is_corrected = self._table.change is Change.CORRECTION and case.place in rewritten
        if is_corrected and case.place == rewritten[0] and (roll := _typed(match, case.place)):
            self._note_lesson(case, match, roll)
            return
        self._cases.remove(case)
        if not is_corrected:  # Taken back, perhaps because the answer was wrong.
            self._verdicts.append((case, None))

    def _note_lesson(self, case: Case, match: Match, roll: Roll) -> None:
        case.version = match.moves[case.place].version
        self._verdicts.append((case, roll))


def _typed(match: Match, place: int) -> Roll | None:
    move = match.referee.moves[place]
    return move if isinstance(move, Roll) and match.moves[place].source is Source.TABLET else None


def _crops_of(throw: Throw, roll: Roll, model: Model) -> list[Crop]:
    """Every die of the throw, unless it is unclear which face was meant for which."""
    dice, marks = throw.reading.dice, [mark_of(face) for face in roll.faces]
    read = [mark_of(die.face) for die in dice]
    if len(read) != len(marks):
        return []
    changed = [die for die, was, mark in zip(dice, read, marks, strict=True) if was != mark]
    is_reordered = len(changed) != (Counter(marks) - Counter(read)).total()
    is_another_throw = sum(not die.doubtful for die in changed) > max(1, len(dice) // 2)
    if is_reordered or is_another_throw:
        return []
    rough = np.concatenate([upright(np.array([(die.x, die.y)]), die.size) for die in dice])
    poses = on_their_tops(throw.picture, rough, model)
    return [
        crop_of(throw.picture, pose, mark)
        for die, pose, mark in zip(dice, poses, marks, strict=True)
        if not die.leaning
    ]
