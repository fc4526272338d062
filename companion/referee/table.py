"""The table as a game's rules see it: players to ask, turns to take, and scores to change."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar

from companion.messages import Message, msg, nmsg
from companion.referee.boards import Board, Unit
from companion.referee.events import (
    Announced,
    BestAnswer,
    Dealt,
    DealtIn,
    Event,
    Exclaimed,
    Out,
    PaidOut,
    RoundWon,
    Scored,
    Told,
    Transferred,
)
from companion.referee.expressions import typeset
from companion.referee.moves import Dice, Move, Pick, Roll
from companion.referee.offers import AnyOffer, Choice, Choosing, Throwing, stopping
from companion.referee.prompts import Prompt, Risk, TimeLimit
from companion.referee.seats import Cup, Player, Purse, has_any

T = TypeVar("T", int, str)

THROW_OR_STOP = msg("Throw or stop")


class Outcome(NamedTuple):
    winners: Sequence[Player]
    reason: Message
    losers: Sequence[Player] = ()  # Only in games that name a loser.

    def verdict(self) -> Message:
        if len(self.winners) > 2 >= len(self.losers) > 0:
            return nmsg(
                "{names} loses",
                "{names} lose",
                len(self.losers),
                names=[player.name for player in self.losers],
            )
        if len(self.winners) > 2:
            return msg("{count} players share the win", count=len(self.winners))
        return nmsg(
            "{names} wins", "{names} win", len(self.winners), names=[player.name for player in self.winners]
        )


class Claim(NamedTuple):
    """What a player says is under the cups: these very dice, or at least `times` of one face."""

    player: str
    dice: Dice
    times: int | None = None
    counting: Dice = ()  # The faces that count towards `times`.


class Table:
    def __init__(self, names: Sequence[str], dice: int, board: Board) -> None:
        self.players = [Player(name) for name in names]
        self.pot = Purse()
        self.dice = dice
        self.board = board  # The rules may replace it, to suit the options.
        self.round = 0
        self.last_round: int | None = None
        self.goal: int | None = None
        self.throws_left: int | None = None  # In this turn.
        self.counted: Dice | None = None  # The dice showing that score.
        self.added: Dice = ()  # The dice that the last move added up.
        self.claim: Claim | None = None
        self.marks: Counter[int] = Counter()  # What lies on the board's shared fields.
        self.note: Message | None = None  # What all must keep in mind: the trump, the standing claim.
        self.need: Message | None = None  # What the next move should bring. It lasts for one prompt.
        self.time_limit: TimeLimit | None = None  # For the whole game.
        self.events: list[Event] = []
        self._gone: dict[str, Player] = {}
        self._shakes = 0

    @property
    def unit(self) -> Unit:
        return self.board.unit

    def copy(self) -> "Table":
        """A snapshot of the table that later moves do not change."""
        table = copy(self)
        table.players = [replace(player, marks=dict(player.marks)) for player in self.players]
        table.pot, table.marks = replace(self.pot), self.marks.copy()
        table.events, table._gone = [], {}
        return table

    # Seats

    def seat_of(self, player: Player) -> int:
        return self.players.index(player) + 1

    def in_seat(self, seat: int) -> Player:
        return self.players[(seat - 1) % len(self.players)]

    def left_of(self, player: Player) -> Player:
        return self.in_seat(self.seat_of(player) + 1)

    def right_of(self, player: Player) -> Player:
        return self.in_seat(self.seat_of(player) - 1)

    def others(self, player: Player) -> list[Player]:
        """All the other players, going left from this one."""
        seat = self.seat_of(player)
        return self.players[seat:] + self.players[: seat - 1]

    def next_in(self, player: Player) -> Player:
        """The nearest player on the left who still plays."""
        return next(self.around(self.left_of(player)))

    def still_playing(self) -> list[Player]:
        return [player for player in self.players if player.playing]

    def holders(self) -> list[Player]:
        return list(filter(has_any, self.players))

    def empty_handed(self) -> list[Player]:
        return [player for player in self.players if not has_any(player)]

    def in_play(self) -> int:
        return sum(player.score for player in self.players)

    def seat(self, name: str, seat: int | None = None) -> Player:
        """Adds a player in this seat, or else the last. One who comes back keeps the rounds that they won."""
        before = self._gone.get(name.casefold())
        player = Player(name, rounds_won=before.rounds_won if before else 0)
        self.players.insert(seat - 1 if seat else len(self.players), player)
        return player

    def unseat(self, player: Player) -> None:
        self.tell(msg("{name} leaves the table", name=player.name))
        self.transfer(player, self.pot, player.score, msg("leaves the table"))
        self.players.remove(player)
        self._gone[player.name.casefold()] = player

    # Turns

    def rounds(self, last: int | None = None) -> Iterator[int]:
        self.last_round = last
        for number in count(1) if last is None else range(1, last + 1):
            self.round = number
            yield number

    def throws(self, most: int) -> Iterator[int]:
        """Yields the number of each throw in a turn, and keeps `throws_left` for the page."""
        for number in range(1, most + 1):
            self.throws_left = most - number + 1
            yield number

    def opener(self) -> Player:
        """The player who opens this round, in games where the start rotates."""
        return self.in_seat(self.round)

    def around(self, first: Player | None = None) -> Iterator[Player]:
        """Yields each player once, skipping those who no longer play when their turn comes."""
        return (
            player for player in ([first, *self.others(first)] if first else self.players) if player.playing
        )

    def turns(self, rounds: int | None = None, first: Player | None = None) -> Iterator[Player]:
        for _ in self.rounds(rounds):
            yield from self.around(first)

    # Asking

    async def ask(
        self, player: Player, question: Message, *offers: AnyOffer, risk: Risk | None = None
    ) -> Move:
        return await Prompt(player, offers, question, time_limit=self.time_limit, risk=risk)

    async def roll(
        self,
        player: Player,
        dice: int | None = None,
        aside: Dice = (),
        purpose: Message | None = None,
        risk: Risk | None = None,
    ) -> Dice:
        """Asks for a throw and returns it: by default of the game's dice, less any that are set aside."""
        offers = [Throwing(dice or self.dice - len(aside))]
        move = await Prompt(player, offers, purpose, aside, time_limit=self.time_limit, risk=risk)
        assert isinstance(move, Roll)
        return move.dice

    async def roll_one(self, player: Player, purpose: Message | None = None) -> int:
        return (await self.roll(player, 1, purpose=purpose))[0]

    async def roll_or_stop(
        self, player: Player, worth: int | None = None, aside: Dice = (), risk: Risk | None = None
    ) -> Dice | None:
        offers: list[AnyOffer] = [Throwing(self.dice - len(aside)), stopping(worth)]
        move = await Prompt(player, offers, THROW_OR_STOP, aside, time_limit=self.time_limit, risk=risk)
        return move.dice if isinstance(move, Roll) else None

    def shake(self, player: Player, dice: int | None = None) -> None:
        """Notes a secret throw, by default of the game's dice. A robot peeks at it, and later shows it."""
        self._shakes += 1
        player.cup = Cup(self._shakes, dice or self.dice)

    def add_up(self, dice: Dice) -> int:
        """The sum of the dice, which a player who counts first is asked for."""
        self.added = dice
        return sum(dice)

    async def pick(self, player: Player, question: Message, among: Iterable[T]) -> T:
        by_move: Mapping[Move, T] = {Pick(str(value)): value for value in among}
        choices = [Choice(move, typeset(str(value))) for move, value in by_move.items()]
        return by_move[await self.ask(player, question, Choosing(choices, blind=True))]

    # Scores

    def deal(self, each: int, pot: int = 0) -> None:
        self.pot.score = pot
        for player in self.players:
            player.score = each
        self.events.append(Dealt(each, pot, self.unit))

    def deal_in(self, player: Player, amount: int) -> None:
        player.score += amount
        self.events.append(DealtIn(player.name, amount, self.unit))

    def transfer(
        self, giver: Purse, receiver: Purse, amount: int, why: Message, on_credit: bool = False
    ) -> None:
        """Moves chips between players or the pot. Without credit, nobody pays more than they hold."""
        if not on_credit:
            amount = min(amount, giver.score)
        if amount > 0:
            giver.score -= amount
            receiver.score += amount
            self.events.append(Transferred(_name_of(giver), _name_of(receiver), amount, self.unit, why))

    def take_pot(self, player: Player, why: Message) -> None:
        self.transfer(self.pot, player, self.pot.score, why)

    def pay_out_pot(self, winners: Sequence[Player]) -> None:
        """Empties the pot to the winners without changing their scores, which do not count stakes."""
        self.events.append(PaidOut([winner.name for winner in winners], self.pot.score))
        self.pot.score = 0

    def award(self, player: Player, points: int, why: Message) -> None:
        player.score += points
        self.events.append(Scored(player.name, points, self.unit, why))

    def set_score(self, player: Player, score: int, why: Message) -> None:
        self.award(player, score - player.score, why)

    def take_away(self, player: Player, amount: int, why: Message) -> None:
        """Lowers a score, but not below 0. A player who has none left is out."""
        self.award(player, -min(amount, player.score), why)
        if not player.score:
            self.knock_out(player, msg("has none left"))

    def knock_out(self, player: Player, why: Message) -> None:
        player.playing, player.out, player.went_out_in = False, True, self.round
        self.events.append(Out(player.name, why))

    def finish(self, player: Player, news: Message) -> None:
        player.playing = False
        self.announce(news)

    def win_round(self, player: Player) -> None:
        player.rounds_won += 1
        self.events.append(RoundWon(player.name))

    def announce(self, news: Message) -> None:
        self.events.append(Announced(news))

    def exclaim(self, news: Message) -> None:
        self.events.append(Exclaimed(news))

    def tell(self, move: Message) -> None:
        self.events.append(Told(move))

    def show_best_answer(self, dice: Dice, targets: range) -> None:
        self.events.append(BestAnswer(dice, targets[0], targets[-1]))

    def wipe_marks(self) -> None:
        for player in self.players:
            player.marks = {}

    def wipe_notes(self) -> None:
        self.note = self.need = None
        for player in self.players:
            player.note, player.hand = None, ()

    # Outcomes

    def highest_wins(self, among: Sequence[Player] | None = None) -> Outcome:
        players = among or self.players
        best = max(player.score for player in players)
        winners = [player for player in players if player.score == best]
        return Outcome(winners, msg("the highest score, {amount}", amount=self.unit.amount(best)))

    def lowest_wins(self) -> Outcome:
        best = min(player.score for player in self.players)
        winners = [player for player in self.players if player.score == best]
        return Outcome(winners, msg("the lowest score, {amount}", amount=self.unit.amount(best)))

    def all_win_but(self, losers: Sequence[Player], reason: Message) -> Outcome:
        return Outcome([player for player in self.players if player not in losers], reason, losers)


def _name_of(purse: Purse) -> str | None:
    return purse.name if isinstance(purse, Player) else None
