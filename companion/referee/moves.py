"""What a player can do. `str(move)` is its line in a transcript."""

from collections.abc import Iterable

from msgspec import Struct

FACES = range(1, 7)
LETTERS = {"L": 4, "C": 5, "R": 6, "W": 1, ".": 1}  # The pips that each face of a letter die stands for.
WILDS = (1, "W")  # A dot is never wild, though it stands for a 1.

Dice = tuple[int, ...]


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


class Move(Struct, frozen=True):
    @classmethod
    def verb(cls) -> str:
        return cls.__name__.lower()

    def details(self) -> Iterable[object]:
        return ()

    def __str__(self) -> str:
        return spaced([self.verb(), *self.details()])


class Roll(Move, frozen=True):
    faces: tuple[int | str, ...]

    @property
    def dice(self) -> Dice:
        return tuple([LETTERS[face] if isinstance(face, str) else face for face in self.faces])

    def in_letters(self, wild: bool) -> "Roll":
        """The same throw of pips as letter dice would show it."""
        letters = {4: "L", 5: "C", 6: "R", 1: "W" if wild else "."}
        return Roll(tuple(letters.get(pips, ".") for pips in self.dice))

    def details(self) -> Iterable[object]:
        return self.faces


class Keep(Move, frozen=True):
    dice: Dice  # Lowest first, so that the same dice are the same move.

    def details(self) -> Iterable[object]:
        return self.dice


class Stop(Move, frozen=True):
    pass


class Pick(Move, frozen=True):
    choice: str

    def details(self) -> Iterable[object]:
        return [self.choice]


class Bet(Move, frozen=True):
    stake: int
    on: str = ""

    def details(self) -> Iterable[object]:
        return [self.stake, "on", self.on] if self.on else [self.stake]


class Pass(Move, frozen=True):
    pass


class Cover(Move, frozen=True):
    seats: tuple[int, ...]

    def details(self) -> Iterable[object]:
        return self.seats


class Say(Move, frozen=True):
    claim: str

    def details(self) -> Iterable[object]:
        return [self.claim]


class Believe(Move, frozen=True):
    pass


class Challenge(Move, frozen=True):
    seat: int | None = None

    def details(self) -> Iterable[object]:
        return [] if self.seat is None else [self.seat]


class Solve(Move, frozen=True):
    expression: str

    def details(self) -> Iterable[object]:
        return [self.expression]


class Add(Move, frozen=True):
    points: int
    seat: int

    def details(self) -> Iterable[object]:
        return [self.points, "to", self.seat]


class Leave(Move, frozen=True):
    seat: int

    def details(self) -> Iterable[object]:
        return [self.seat]


class Join(Move, frozen=True):
    name: str

    def details(self) -> Iterable[object]:
        return [self.name]


class Sit(Move, frozen=True):
    seat: int
    name: str

    def details(self) -> Iterable[object]:
        return [self.seat, self.name]
