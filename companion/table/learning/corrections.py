"""Keeps labelled crops of the throws that the players corrected, or answered a question about."""

from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from companion.referee.moves import Roll
from companion.store.faults import StoreFault
from companion.store.records import Source
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.table.learning.learning import Learning
from companion.vision.crops import NAMES, Crop, crop_of
from companion.vision.reader.marks import plain_mark
from companion.vision.reader.network import Model
from companion.vision.reader.poses import upright
from companion.vision.reader.reading import Picture, Reading
from companion.vision.tray.laid_dice import on_their_tops

REMEMBERED = 4  # Throws, each with its picture.


class PicturedThrow(NamedTuple):
    reading: Reading
    picture: Picture


@dataclass(eq=False)
class PlayedThrow:
    throw: PicturedThrow
    place: int  # The index among the game's moves.
    version: int  # Of that move.
    crops: list[str] = field(default_factory=list)  # The names of those that were kept.


class CorrectionCrops:
    """Keeps crops of corrected throws. It reads pictures and writes files, so it has its own thread."""

    def __init__(self, table: LiveTable, learning: Learning) -> None:
        self._learning = learning
        self._played: deque[PlayedThrow] = deque(maxlen=REMEMBERED)
        self._expected: tuple[PicturedThrow | None, int] = None, 0
        self._version = table.version
        self._worker = ThreadPoolExecutor(1, "corrections")
        table.subscribe(lambda change, now: self._later(self._follow, change, now))

    def expect(self, throw: PicturedThrow | None, version: int) -> None:
        """Notes that the move after this version stands for this throw, whether it is played or typed."""
        self._later(setattr, self, "_expected", (throw, version))

    def close(self) -> None:
        self._worker.shutdown()

    def _later(self, work: Callable[..., None], *arguments: Any) -> None:
        with suppress(RuntimeError):  # Closed.
            self._worker.submit(work, *arguments).add_done_callback(lambda done: done.result())  # To log it.

    def _follow(self, change: Change, now: Snapshot) -> None:
        if change is Change.ASIDE or (match := now.match) is None:
            return
        (throw, version), before = self._expected, self._version
        self._expected, self._version = (None, 0), now.version
        if change is Change.START:
            self._played.clear()
        elif change is Change.MOVE and throw and version == before:
            self._played.append(PlayedThrow(throw, len(match.moves) - 1, now.version))
            self._relabel(self._played[-1], match)
        elif change in (Change.UNDO, Change.CORRECTION, Change.UNMEND):
            for played in list(self._played):
                self._review(played, match, now)

    def _review(self, played: PlayedThrow, match: Match, now: Snapshot) -> None:
        """Relabels or forgets a played throw after an undo or a correction."""
        # A correction gives a new version to the moves from the first that it changes to the last.
        versions = [move.version for move in match.moves]
        first_changed = versions.index(now.version) if now.version in versions else None
        if played.version in versions:
            played.place = versions.index(played.version)
        elif now.change is Change.CORRECTION and first_changed == played.place:
            played.version = now.version
            self._relabel(played, match)
        else:
            self._played.remove(played)
            if now.change is not Change.CORRECTION:  # Taken back, perhaps because the answer was wrong.
                self._replace_crops(played, [])

    def _relabel(self, played: PlayedThrow, match: Match) -> None:
        roll = match.calls[played.place].move
        if isinstance(roll, Roll) and match.moves[played.place].source is Source.TABLET:
            self._replace_crops(played, _crops_of(played.throw, roll, self._learning.model))

    def _replace_crops(self, played: PlayedThrow, crops: list[Crop]) -> None:
        with suppress(StoreFault):  # A full disk is reported when a move is saved.
            self._learning.remove(played.crops)
            played.crops = self._learning.add(crops)


def _crops_of(throw: PicturedThrow, roll: Roll, model: Model) -> list[Crop]:
    """Crops of the doubtful or misread dice, or none if it is unclear which face belongs to which die."""
    dice, marks = throw.reading.dice, [plain_mark(str(face)) for face in roll.faces]
    read = [plain_mark(str(die.face)) for die in dice]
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
        if (die.doubtful or die in changed) and not die.leaning and mark in NAMES
    ]
