"""At which frame each of a game's moves was played, through undo, redo and correction."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from companion.store.records import MoveRecord
from companion.table.game.snapshot import Change

BEFORE_THE_FILM = -1


class MoveFrames:
    def __init__(self, moves: Sequence[MoveRecord]) -> None:
        # `moves` were played before the first frame.
        self._played = [(move.text, BEFORE_THE_FILM) for move in moves]
        self._undone: list[tuple[str, int]] = []

    @property
    def numbers(self) -> list[int]:
        return [frame for _, frame in self._played]

    def follow(self, change: Change, moves: Sequence[MoveRecord], frame: int) -> None:
        texts = [move.text for move in moves]
        if change in (Change.CORRECTION, Change.UNMEND):
            self._correct(texts, frame)
        while len(texts) < len(self._played):
            self._undone.append(self._played.pop())
        for text in texts[len(self._played) :]:
            if not self._undone or self._undone[-1][0] != text:
                self._undone = [(text, frame)]
            self._played.append(self._undone.pop())

    def note_rolling(self) -> None:
        """Forgets the undone moves, since after a new throw even an identical move is a new one."""
        self._undone = []

    def _correct(self, texts: list[str], now: int) -> None:
        """Gives each corrected move the frame of the move that it replaces, or is inserted before."""
        old, frames = [text for text, _ in self._played], [*self.numbers, now]
        self._played, self._undone = [], []
        for _, start, end, first, last in SequenceMatcher(None, old, texts).get_opcodes():
            places = range(start, start + last - first)
            in_its_place = (frames[min(place, max(start, end - 1))] for place in places)
            self._played += zip(texts[first:last], in_its_place, strict=True)
