"""All that the croupier remembers. It is plain data, and is saved beside the game."""

from typing import Self

from msgspec import Struct, structs

from companion.messages import Message
from companion.referee.moves import Dice
from companion.table.camera.questions import Doubt, Question
from companion.vision.watcher.evidence import Arm
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import Habits


class Record(Struct, frozen=True):
    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)


class Waiting(Record, frozen=True):
    """A throw that has been seen, and is neither played nor dropped."""

    throw: Throw
    doubt: Doubt | None = None
    thrower: str | None = None  # None until it is known who threw.
    kept: Dice | None = None  # The dice kept before this throw, once the players have said which.
    may_be_dots: bool = True  # Its 1s may be the dots of letter dice, until the players have said.
    is_adrift: bool = False  # An earlier throw was dismissed, so the order no longer tells who threw.


class Typed(Record, frozen=True):
    """Dice that were typed, and that the camera has yet to see."""

    dice: Dice
    seconds: float


class Sample(Record, frozen=True):
    """The arm that made a throw. It is ignored once that throw's move is undone or corrected."""

    place: int  # The index among the game's moves.
    version: int  # Of that move.
    arm: Arm


class Ledger(Record, frozen=True):
    # The table, as far as it has been followed.
    game: int | None = None
    version: int = 0
    moves: int = 0
    awaited: tuple[str | None, int] = (None, 0)  # A player, and a number of dice.

    waiting: tuple[Waiting, ...] = ()
    typed: tuple[Typed, ...] = ()
    done: tuple[int, ...] = ()  # The numbers of the last throws that were played or dropped.
    passed_over: Throw | None = None  # The last report, if it was worth no question or was undone.

    samples: tuple[Sample, ...] = ()
    were_set_down: bool = False  # Whether dice were set down since the last throw that counted.
    dismissed_arm: Arm | None = None
    habits: Habits = Habits()
    untapped: float = 0.2  # The share of turns that the next player's throw has ended, with no tap.

    # What the players are shown.
    shown: Throw | None = None
    question: Question | None = None
    remark: Message | None = None

    seconds: float = 0
    active_at: float = 0  # When the table last changed.
    calm_at: float = 0  # When nothing last rolled.
    was_overtaken: bool = False  # The table changed while dice were landing.
    may_object: bool = False  # Whether a typed move may be refused. Typed again, it is accepted.
