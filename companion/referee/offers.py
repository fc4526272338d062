"""The moves that a player may make now, as one offer for each verb.

An offer checks a move, says in words what it would accept, and gives a legal move at random.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.expressions import answers, worked_out
from companion.referee.moves import (
    FACES,
    LETTERS,
    Add,
    Bet,
    Cover,
    Dice,
    Join,
    Keep,
    Leave,
    Move,
    Pass,
    Roll,
    Sit,
    Solve,
    Stop,
    spaced,
)
from companion.referee.seats import MOST_PLAYERS, name_clash

M = TypeVar("M", bound=Move)

MOST_ADDED = 99_999


class Offer(Struct, Generic[M], frozen=True):
    def answered_by(self) -> type[M]:
        raise NotImplementedError

    def objection(self, move: M) -> Message | None:
        raise NotImplementedError

    def meant(self, move: M) -> M:
        """The canonical form of the move, in which it is played and stored."""
        return move

    def wording(self) -> Message:
        """The moves on offer, as a phrase that completes "Ann may …"."""
        raise NotImplementedError

    def sample(self, rng: Random) -> Move:
        raise NotImplementedError

    def is_blind(self) -> bool:
        """Whether the choice must be made before the next throw is seen, so that an early throw is void."""
        return False


AnyOffer = Offer[Any]


class Throwing(Offer[Roll], frozen=True):
    count: int
    letters: bool = False  # Letter dice will do as well.
    wild: bool = False  # They may show W.
    odd_last: bool = False  # One die has another colour, and is written last.
    uncovered: bool = False  # The dice were thrown in secret, and are now shown.

    def answered_by(self) -> type[Roll]:
        return Roll

    def objection(self, move: Roll) -> Message | None:
        if len(move.faces) != self.count:
            return nmsg("That is {n} die.", "That is {n} dice.", len(move.faces))
        for face in move.faces:
            if face not in FACES and not (self.wild if face == "W" else self.letters and face in LETTERS):
                return msg("No die in this game shows “{face}”.", face=face)
        return None

    def wording(self) -> Message:
        return nmsg("roll {n} die", "roll {n} dice", self.count)

    def sample(self, rng: Random) -> Move:
        return Roll(tuple(rng.choices(FACES, k=self.count)))


class Choice(Struct, frozen=True):
    move: Move
    label: Message | str
    worth: int | None = None  # The points that it would score or bank.
    dice: Dice = ()  # Its picture, for those who cannot read.
    player: str | None = None  # Whom it picks.


class Choosing(Offer[Move], frozen=True):
    choices: Sequence[Choice]
    synonyms: Sequence[Move] = ()  # Other ways to write a choice, which need no button of their own.
    blind: bool = False
    ends_the_game: bool = False  # Such a choice is confirmed, and never guessed from the dice.
    translations: Mapping[Move, Move] = {}  # A move in another language, and the one that it stands for.

    def answered_by(self) -> type[Move]:
        return type(self.choices[0].move)

    def objection(self, move: Move) -> Message | None:
        meant = self.meant(move)
        for choice in self.choices:
            if choice.move == meant:
                return None
        if move in self.synonyms:
            return None
        return msg("“{move}” is not among the choices.", move=str(move))

    def meant(self, move: Move) -> Move:
        return self.translations.get(move, move) if self.translations else move

    def wording(self) -> Message:
        return msg("play “{moves}”", moves="”, “".join(str(choice.move) for choice in self.choices))

    def sample(self, rng: Random) -> Move:
        return rng.choice(self.choices).move

    def is_blind(self) -> bool:
        return self.blind


class Bidding(Choosing, frozen=True):
    """A choice among bids, lowest first. They are too many to list, and each has its dice as its picture."""

    def wording(self) -> Message:
        lowest, highest = self.choices[0].move, self.choices[-1].move
        return msg("bid from “{lowest}” to “{highest}”", lowest=str(lowest), highest=str(highest))


PASSING = Choosing([Choice(Pass(), msg("Pass"))])
ENDING = Choosing([Choice(Stop(), msg("End the game"))], ends_the_game=True)
_STOP = msg("Stop")


@lru_cache
def stopping(worth: int | None = None) -> Choosing:
    return Choosing([Choice(Stop(), _STOP, worth)])


class Keeping(Offer[Keep], frozen=True):
    showing: Dice
    keeps: Sequence[Dice]
    rule: Message
    afresh: int = 0  # How many dice are thrown when all are kept.
    turns: Sequence[tuple[int, int]] = ()  # Each face that may be turned by hand, with its new face.

    def thrown_after(self, keep: Dice) -> int:
        return len(self.showing) - len(keep) or self.afresh

    def answered_by(self) -> type[Keep]:
        return Keep

    def objection(self, move: Keep) -> Message | None:
        if move.dice in self.keeps:
            return None
        return msg("“{move}” does not fit the dice {showing}.", move=str(move), showing=spaced(self.showing))

    def wording(self) -> Message:
        return self.rule

    def sample(self, rng: Random) -> Move:
        return Keep(rng.choice(self.keeps))


class Betting(Offer[Bet], frozen=True):
    most: int
    fields: Mapping[str, Message | str]  # Empty where a bet is just a stake.

    def answered_by(self) -> type[Bet]:
        return Bet

    def objection(self, move: Bet) -> Message | None:
        if not 1 <= move.stake <= self.most:
            return msg("{stake} cannot be staked.", stake=move.stake)
        if not move.on:
            return msg("The bet must say what it is on.") if self.fields else None
        return None if move.on in self.fields else msg("There is no betting on “{field}”.", field=move.on)

    def wording(self) -> Message:
        if self.fields:
            return msg("bet 1 to {most} on one of {fields}", most=self.most, fields=", ".join(self.fields))
        return msg("bet 1 to {most}", most=self.most)

    def sample(self, rng: Random) -> Move:
        return Bet(rng.randint(1, self.most), rng.choice(list(self.fields)) if self.fields else "")

    def is_blind(self) -> bool:
        return True


class Covering(Offer[Cover], frozen=True):
    stakes: Mapping[int, int]  # By seat. At least one is within `most`.
    most: int

    def answered_by(self) -> type[Cover]:
        return Cover

    def objection(self, move: Cover) -> Message | None:
        for seat in move.seats:
            if seat not in self.stakes:
                return msg("Seat {seat} has no bet.", seat=seat)
            if move.seats.count(seat) > 1:
                return msg("Seat {seat} is named twice.", seat=seat)
        total = sum(self.stakes[seat] for seat in move.seats)
        return msg("Those bets come to {total}.", total=total) if total > self.most else None

    def wording(self) -> Message:
        return msg("cover up to {most} among seats {seats}", most=self.most, seats=sorted(self.stakes))

    def sample(self, rng: Random) -> Move:
        seats: list[int] = []
        for seat in rng.sample(list(self.stakes), len(self.stakes)):
            if not self.objection(Cover((*seats, seat))):
                seats.append(seat)
        return Cover(tuple(sorted(seats[: rng.randint(1, len(seats))])))

    def is_blind(self) -> bool:
        return True


class Solving(Offer[Solve], frozen=True):
    """An offer to make a target from the dice, made even if none can be: finding that out is the game."""

    dice: Dice
    targets: range

    def answered_by(self) -> type[Solve]:
        return Solve

    def objection(self, move: Solve) -> Message | None:
        try:
            value, used = worked_out(move.expression)
        except Refusal as refusal:
            return refusal.message
        if sorted(used) != sorted(self.dice):
            return msg("That uses {used}.", used=spaced(used))
        if value in self.targets:
            return None
        low, high = self.targets[0], self.targets[-1]
        if low == high:
            return msg("That makes {value}, not {target}.", value=str(value), target=low)
        return msg(
            "That makes {value}, which is no whole number from {low} to {high}.",
            value=str(value),
            low=low,
            high=high,
        )

    def wording(self) -> Message:
        low, high, dice = self.targets[0], self.targets[-1], spaced(self.dice)
        if low == high:
            return msg("solve for {target} with each of {dice} once", target=low, dice=dice)
        return msg(
            "solve for a whole number from {low} to {high} with each of {dice} once",
            low=low,
            high=high,
            dice=dice,
        )

    def sample(self, rng: Random) -> Move:
        ways = list(answers(self.dice, self.targets).values())
        return Solve(rng.choice(ways)) if ways else Stop()


class Adding(Offer[Add], frozen=True):
    seats: int

    def answered_by(self) -> type[Add]:
        return Add

    def objection(self, move: Add) -> Message | None:
        if not 1 <= move.seat <= self.seats:
            return msg("The seats are 1 to {seats}.", seats=self.seats)
        if not 1 <= abs(move.points) <= MOST_ADDED:
            return msg("1 to {most} points can be added or taken away.", most=MOST_ADDED)
        return None


class Leaving(Offer[Leave], frozen=True):
    seats: int

    def answered_by(self) -> type[Leave]:
        return Leave

    def objection(self, move: Leave) -> Message | None:
        if not 1 <= move.seat <= self.seats:
            return msg("The seats are 1 to {seats}.", seats=self.seats)
        return msg("Two players must remain.") if self.seats <= 2 else None


class Joining(Offer[Join], frozen=True):
    taken: Sequence[str]

    def answered_by(self) -> type[Join]:
        return Join

    def objection(self, move: Join) -> Message | None:
        if len(self.taken) >= MOST_PLAYERS:
            return msg("The table is full.")
        return name_clash(move.name, self.taken)


class Sitting(Offer[Sit], frozen=True):
    taken: Sequence[str]

    def answered_by(self) -> type[Sit]:
        return Sit

    def objection(self, move: Sit) -> Message | None:
        if not 1 <= move.seat <= len(self.taken) + 1:
            return msg("The seats are 1 to {seats}.", seats=len(self.taken) + 1)
        return Joining(self.taken).objection(Join(move.name))
