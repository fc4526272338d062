"""Kept dice need no tap: they are those of the hand that still lie in the tray."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.referee.moves import Dice
from companion.referee.offers import Keeping
from companion.vision.reader.reading import Face
from companion.vision.watcher.tracking import TrackedDie


class Hand:
    """The dice that an offer shows, found among the pieces as they lay when it was made.

    Those that were set `aside` before may have been lifted out. If any other is not found, none is trusted.
    """

    def __init__(self, offer: Keeping, pieces: Iterable[TrackedDie], aside: Dice) -> None:
        self.offer = offer
        self._faces: dict[int, int] = {}  # By the number of the piece.
        sought = Counter[Face](offer.showing)
        for piece in sorted(pieces, key=lambda piece: -piece.number):  # Spares are older than the hand.
            face = next((face for face in (piece.face, piece.die.face) if sought[face]), None)
            if isinstance(face, int):
                self._faces[piece.number] = face
                sought[face] -= 1
        self._out = [face for face in sought.elements() if isinstance(face, int)]
        self._is_found = Counter(self._out) <= Counter(aside)

    def kept(self, lying: Sequence[TrackedDie]) -> Dice | None:
        """None if the dice that are left do not tell."""
        if self._is_found:
            left = [(self._faces[each.number], each.die.face) for each in lying if each.number in self._faces]
            as_recorded = [face for face, _ in left]
            as_turned = [self._turned(face, shown) for face, shown in left]
            for faces in (as_turned, as_recorded):
                if (keep := tuple(sorted(faces + self._out))) in self.offer.keeps:
                    return keep
            if 0 < len(left) < len(self._faces):
                return None
        fewest = [keep for keep in self.offer.keeps if self.offer.thrown_after(keep) == self._most_thrown]
        return fewest[0] if len(fewest) == 1 else None

    def count_beside(self, lying: Sequence[TrackedDie]) -> int:
        kept = self.kept(lying)
        return self._most_thrown if kept is None else self.offer.thrown_after(kept)

    @property
    def _most_thrown(self) -> int:
        """So many dice cannot be a part of some larger throw."""
        return max(map(self.offer.thrown_after, self.offer.keeps))

    def _turned(self, face: int, shown: Face) -> int:
        return next((to for was, to in self.offer.turns if (was, to) == (face, shown)), face)
