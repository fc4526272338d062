"""Kept dice need no tap: they are those of the hand that still lie on the table."""

from collections import Counter

from companion.referee.moves import Dice
from companion.referee.offers import Keeping
from companion.vision.reader.reading import Face
from companion.vision.watcher.wanted import Lying


class Hand:
    """The dice that an offer shows, found among those that lay there when it was made.

    Those that were set `aside` before may have been lifted out. Any other that is not found is taken to
    be thrown again, and if it was not, the throw comes out short.
    """

    def __init__(self, offer: Keeping, lying: Lying, aside: Dice) -> None:
        self.offer = offer
        self._faces: dict[int, int] = {}  # By the number under which the die is tracked.
        sought = Counter[Face](offer.showing)
        for number, face in sorted(lying.items(), reverse=True):  # Spares are older than the hand.
            if sought[face] and isinstance(face, int):
                self._faces[number] = face
                sought[face] -= 1
        self._out = [face for face in (sought & Counter[Face](aside)).elements() if isinstance(face, int)]
        self.missing = sought.total()

    def kept(self, lying: Lying) -> Dice | None:
        """None if the dice that are left do not tell."""
        left = [(face, lying[number]) for number, face in self._faces.items() if number in lying]
        as_recorded = [face for face, _ in left]
        as_turned = [self._turned(face, shown) for face, shown in left]
        for faces in (as_turned, as_recorded):
            if (keep := tuple(sorted(faces + self._out))) in self.offer.keeps:
                return keep
        if 0 < len(left) < len(self._faces):
            return None
        fewest = [keep for keep in self.offer.keeps if self.offer.thrown_after(keep) == self._most_thrown]
        return fewest[0] if len(fewest) == 1 else None

    def count_beside(self, lying: Lying) -> int:
        kept = self.kept(lying)
        return self._most_thrown if kept is None else self.offer.thrown_after(kept)

    @property
    def _most_thrown(self) -> int:
        """So many dice cannot be a part of some larger throw."""
        return max(map(self.offer.thrown_after, self.offer.keeps))

    def _turned(self, face: int, shown: Face) -> int:
        return next((to for was, to in self.offer.turns if (was, to) == (face, shown)), face)
