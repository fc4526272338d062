"""What a change at the table brought, in a form that is the same in every game."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from companion.messages import Message, msg
from companion.referee.boards import Board, Checklist
from companion.referee.events import DealtIn, Event, Exclaimed, Out, RoundWon, Scored, Transferred
from companion.referee.moves import Pick, Roll
from companion.referee.referee import Call
from companion.table.game.snapshot import Change, Match, Snapshot

FEWEST_ALIKE = 5


class Kind(StrEnum):
    THROW = auto()
    TRANSFER = auto()
    SCORE = auto()
    TURN = auto()
    BUST = auto()
    CHEER = auto()
    OUT = auto()
    WIN = auto()
    UNDO = auto()


class Moment(NamedTuple):
    kind: Kind
    fields: Mapping[str, object] = {}
    headline: Message | None = None  # What the page shows large. It is no part of the public form.

    def public(self) -> dict[str, object]:
        return {"kind": self.kind, **self.fields}


def moments_of(now: Snapshot) -> list[Moment]:
    """The moments of the change that made this version of the table, in order."""
    if (match := now.match) is None or now.change is Change.END:
        return []
    if now.change is Change.START:
        return [*([] if match.calls else _of_events(match.opening, match.setup.players[0])), *_turn(match)]
    if now.change is Change.MOVE:
        first = len(match.moves) - 1
        while first and match.moves[first - 1].version == now.version:  # A redo may bring several moves.
            first -= 1
        calls = match.calls[first:]
        moments = [moment for call in calls for moment in _of_call(call, match.table.board)]
        turns = {(call.round, call.prompt.player.name) for call in calls}
        is_a_new_turn = turns != {(match.table.round, match.state()["turn"])}
    else:
        moments = [Moment(Kind.UNDO)]
        is_a_new_turn = not now.before or now.before["turn"] != match.state()["turn"]
    return [*moments, *_win(match), *(_turn(match) if is_a_new_turn else [])]


def highlight_of(match: Match) -> Moment | None:
    """The moment of the last move that is most worth a cheer or a groan."""
    moments = [*_win(match), *_of_call(match.calls[-1], match.table.board)] if match.calls else []
    return next((moment for moment in moments if moment.headline), None)


def _turn(match: Match) -> Iterator[Moment]:
    if match.prompt:
        yield Moment(Kind.TURN, {"player": match.prompt.player.name})


def _win(match: Match) -> Iterator[Moment]:
    if match.outcome:
        yield Moment(Kind.WIN, {"players": match.state()["winners"]}, match.outcome.verdict())


def _of_call(call: Call, board: Board) -> list[Moment]:
    name = call.prompt.player.name
    moments = list(_of_events(call.events, name))
    if call.prompt.secret:  # Even a cheer for five alike would give the dice away.
        return moments
    if isinstance(call.move, Roll):
        moments.insert(0, Moment(Kind.THROW, {"player": name, "dice": call.move.faces}))
    if (drama := _drama_of(call, board)) and all(drama.kind is not moment.kind for moment in moments):
        moments.append(drama)
    return moments


def _of_events(events: Iterable[Event], mover: str) -> Iterator[Moment]:
    for event in events:
        match event:
            case Transferred(giver, receiver, amount):
                yield Moment(Kind.TRANSFER, {"from": giver, "to": receiver, "amount": amount})
            case Scored(player, amount) | DealtIn(player, amount) if amount:
                yield Moment(Kind.SCORE, {"player": player, "amount": amount})
            case Out(player):
                yield Moment(Kind.OUT, {"player": player}, event.sentence())
            case RoundWon(player):
                yield Moment(Kind.CHEER, {"player": player}, event.sentence())
            case Exclaimed():
                yield Moment(Kind.CHEER, {"player": mover}, event.sentence())


def _drama_of(call: Call, board: Board) -> Moment | None:
    """The cheer or the bust that no event tells of: a bonus, a risk that went wrong, or five alike."""
    name, has_a_bonus = call.prompt.player.name, isinstance(board, Checklist) and board.upper > 0
    gains = [event.amount for event in call.events if isinstance(event, Scored) and event.player == name]
    if isinstance(call.move, Pick) and has_a_bonus and len(gains) > 1:
        return Moment(Kind.CHEER, {"player": name}, msg("Bonus!"))
    if not isinstance(call.move, Roll):
        return None
    if call.prompt.risk and gains and max(gains) <= 0:
        return Moment(Kind.BUST, {"player": name}, msg("Oh no!"))
    hand = call.prompt.aside + call.move.dice
    if len(hand) >= FEWEST_ALIKE and len(set(hand)) == 1:
        return Moment(Kind.CHEER, {"player": name}, msg("Yatzy!") if has_a_bonus else msg("All alike!"))
    return None
