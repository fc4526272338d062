"""What is kept of a game. It is complete in itself, so history never needs the rules to show it.

Records are stored as JSON. A field may be added, with a default; any other change needs a migration.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from companion.messages import Message
from companion.referee.referee import State


class Source(StrEnum):
    TABLET = auto()
    CAMERA = auto()
    SIMULATION = auto()
    CLOCK = auto()
    IMPORT = auto()
    ROBOT = auto()  # A robot's choice, or a throw of its on-screen dice.


class EventRecord(Struct, frozen=True, omit_defaults=True):
    kind: str
    sentence: Message
    reason: Message | None = None
    player: str | None = None
    giver: str | None = None  # In a transfer, None is the pot.
    receiver: str | None = None
    amount: int = 0


class MoveRecord(Struct, frozen=True):
    text: str
    source: Source
    version: int  # The table's version when this was written.
    player: str
    round: int
    events: Sequence[EventRecord]
    state: State


Line = tuple[str, Source]  # All that it takes to play a move again.


class Splice(Struct, frozen=True, array_like=True):
    """A replacement of the moves `old` by `new`, after the first `at` moves of a game."""

    at: int
    old: Sequence[Line]
    new: Sequence[Line]


class Mend(Struct, frozen=True, tag=True):
    """A change to earlier moves. `moves` is the number of moves that the game had afterwards."""

    moves: int
    splice: Splice
    after_the_end: bool = False  # The game had been ended early.


class Ending(Struct, frozen=True, tag=True):
    """Ending a game early, as a step to redo."""


class Robot(Struct, frozen=True):
    name: str
    level: str


class Company(Struct, frozen=True, omit_defaults=True):
    """A game's robots, who has the coach, and who counts first."""

    robots: Sequence[Robot] = ()
    real_dice: bool = False  # A person throws for the robots.
    coached: Sequence[str] = ()
    seed: int = 0  # Decides the robots' hidden dice. It never leaves the server.
    counting: Sequence[str] = ()  # They add up their dice before the page does.


class Rename(Struct, frozen=True, omit_defaults=True):
    old: str
    new: str
    is_a_merge: bool = False  # Another player had the new name.
    looks: dict[str, int] = {}  # The colour and animal that a merge took away, by setting.


class GameRecord(Struct, frozen=True):
    game: str
    players: Sequence[str]
    options: dict[str, int | str]
    opening: State
    state: State
    date: str  # Only ever shown: a Pi has no clock to trust.
    reason: Message | None = None
    simulated: bool = False
    ended_early: bool = False
    joined: Sequence[str] = ()  # Those who sat down later, though they may have left again.
    rounds_won: Sequence[int] = ()  # One count a seat, if rounds and not scores decide the game.
    left_out: bool = False  # It does not count in wins, standings or records.
    deleted: bool = False  # It can still be restored.
    seconds_played: float = 0
    thrown_at: float | None = None  # The value of `seconds_played` when the time to think began.
    paused: bool = False
    mends: Sequence[Mend] = ()  # What undo takes back, besides moves.
    undone: Sequence[Line | Mend | Ending] = ()  # What redo would do, last first.
    company: Company = Company()
    takes_final_hands: bool = False  # A turn may be typed as only the hand that it ended with.
    key: str = ""  # Tells the game from all others, in any backup or copy.
    renames: Sequence[Rename] = ()  # Changes of its players' names, the earliest first.
    was_reopened: bool = False  # It has been changed since it was first finished.


Totals = Counter[tuple[str, str]]


def everyone_in(game: GameRecord) -> list[str]:
    """The names of a game's players: those still at the table, and then those who have left."""
    spellings: dict[str, str] = {}
    for name in (*game.state["scores"], *game.players, *game.joined):
        spellings.setdefault(name.casefold(), name)
    return list(spellings.values())


def people_in(game: GameRecord) -> list[str]:
    robots = [robot.name for robot in game.company.robots]
    return [name for name in everyone_in(game) if name not in robots]


def is_unfinished(game: GameRecord) -> bool:
    return not (game.state["over"] or game.ended_early)


def has_a_result_that_counts(game: GameRecord) -> bool:
    return bool(game.state["winners"]) and not (game.simulated or game.left_out or game.deleted)


def totals_of(game: GameRecord, moves: Iterable[MoveRecord] = ()) -> Totals:
    """What a game adds to wins by player and to the faces seen."""
    totals = Totals()
    if game.simulated or game.deleted:
        return totals
    if has_a_result_that_counts(game):
        people = people_in(game)
        totals.update(("played", name) for name in people)
        totals.update(("won", name) for name in game.state["winners"] if name in people)
    for text, times in Counter(_as_they_fell(game, moves)).items():
        verb, *faces = text.split()
        if verb == "roll" and all(map(str.isdigit, faces)):
            for face in faces:
                totals["face", face] += times
    return totals


def with_final_hands(game: GameRecord, moves: Iterable[MoveRecord]) -> Iterator[tuple[MoveRecord, bool]]:
    """Each move, and whether it is a typed hand that may have been gathered over several throws."""
    opens_a_turn = True
    for move in moves:
        yield move, game.takes_final_hands and opens_a_turn and move.source in (Source.TABLET, Source.IMPORT)
        opens_a_turn = move.text.startswith("pick")


def _as_they_fell(game: GameRecord, moves: Iterable[MoveRecord]) -> Iterator[str]:
    """The texts of people's moves at this table, without typed hands that may span several throws."""
    for move, may_be_final in with_final_hands(game, moves):
        if not may_be_final and move.source not in (Source.IMPORT, Source.ROBOT):
            yield move.text
