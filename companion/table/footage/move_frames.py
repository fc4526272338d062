"""At which frame each of a game's moves was played, through undo, redo and correction."""

from collections.abc import Sequence

from companion.store.records import MoveRecord
from companion.table.game.snapshot import Change

BEFORE_THE_FILM = -1


class MoveFrames:
    def __init__(self, moves: Sequence[MoveRecord]) -> None:
        """The moves are those that were played before the first frame."""
        self._played = [(move.text, BEFORE_THE_FILM) for move in moves]
        self._undone: list[tuple[str, int]] = []

    @property
    def numbers(self) -> list[int]:
        return [frame for _, frame in self._played]

    def follow(self, change: Change, moves: Sequence[MoveRecord], frame: int) -> None:
        texts = [move.text for move in moves]
        if change is Change.CORRECTION:
            self._correct(texts)
        elif len(texts) < len(self._played):
            self._undone.append(self._played.pop())
        elif len(texts) > len(self._played):
            if not self._undone or self._undone[-1][0] != texts[-1]:
                self._undone = [(texts[-1], frame)]
            self._played.append(self._undone.pop())

    def note_rolling(self) -> None:
        """A move that comes after this is a new one, even if it reads like one that was taken back."""
        self._undone = []

    def _correct(self, texts: list[str]) -> None:
        """One move was replaced, or put in before another, whose frame it then shares."""
        old, frames = [text for text, _ in self._played], self.numbers
        place = next((at for at, text in enumerate(texts) if [text] != old[at : at + 1]), len(texts))
        if texts[place + 1 :] != old[place + 1 : len(texts)] or len(texts) > len(old):
            frames.insert(place, frames[min(place, len(frames) - 1)])
        self._played, self._undone = list(zip(texts, frames, strict=False)), []
