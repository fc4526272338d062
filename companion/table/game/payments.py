"""The real chips that must move after a change at the table, in the order in which the felt draws them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.referee.boards import BettingLayout, Board, Ring, Unit
from companion.referee.events import Dealt, RoundWon, Transferred
from companion.referee.moves import Roll
from companion.referee.referee import Call, State

POT, BOX = None, "#box"  # The box has the chips that are not in play. No name has a #.

Holder = str | None
Holdings = Mapping[Holder, int]


class Transfer(NamedTuple):
    giver: Holder
    receiver: Holder
    amount: int


class Stage(NamedTuple):
    """Transfers that are made together, and what everybody holds afterwards, by seat."""

    transfers: Sequence[Transfer]
    holdings: Holdings
    round_winner: str | None = None


class Payments(NamedTuple):
    """One stage, or two if a round is won and the next is dealt."""

    stages: Sequence[Stage] = ()
    version: int = 0  # Of the change that brought them.
    move: int | None = None  # The number of the move that did: 0 for a first deal, None for putting right.

    @property
    def players(self) -> list[str]:
        """Those who sit at the table while they are made."""
        return [who for stage in self.stages[:1] for who in stage.holdings if who is not POT]


NO_PAYMENTS = Payments()


def after_a_move(
    shown: Payments, before: State, call: Call, after: State, board: Board, version: int, number: int
) -> Payments:
    """The payments that a move brings. One that brings none leaves those that are shown, unless it throws."""
    stages = [stage for stage in _stages(before, call, after, board) if stage.transfers]
    leaves_them = not (stages or isinstance(call.move, Roll)) and list(before["scores"]) == list(
        after["scores"]
    )
    return shown if leaves_them else Payments(stages, version, number)


def after_a_leap(before: State, after: State, board: Board, version: int) -> Payments:
    """The fewest payments that lead from one state to any other, as after an undo or a correction."""
    had, has = holdings_in(before), holdings_in(after)
    transfers = list(settling(had, has)) if has_pieces(board) else []
    return Payments([Stage(transfers, _with_those_gone(had, has))] if transfers else [], version)


def at_a_rematch(ended: State, begun: State, board: Board, version: int) -> Payments:
    """The deal of a game that follows one of its kind, with the chips still where that left them."""
    is_dealt_again = isinstance(board, Ring) and ended["scores"].keys() == begun["scores"].keys()
    return after_a_leap(ended, begun, board, version)._replace(move=0) if is_dealt_again else NO_PAYMENTS


def has_pieces(board: Board) -> bool:
    """Whether the scores are things that lie on the table, and not numbers that are written down."""
    return isinstance(board, Ring | BettingLayout) or board.unit is Unit.MATCHES


def holdings_in(state: State) -> dict[Holder, int]:
    return {POT: state["pot"]} | state["scores"]


def settling(had: Holdings, has: Holdings) -> Iterator[Transfer]:
    """Yields transfers that turn one set of holdings into another. The box makes up any difference."""
    gains = Counter({who: has.get(who, 0) - had.get(who, 0) for who in {**had, **has}})
    gains[BOX] = -gains.total()
    owed, due = -gains, +gains
    for giver in owed:
        for receiver in due:
            if amount := min(owed[giver], due[receiver]):
                owed[giver] -= amount
                due[receiver] -= amount
                yield Transfer(giver, receiver, amount)


def _stages(before: State, call: Call, after: State, board: Board) -> list[Stage]:
    held, has = Counter(holdings_in(before)), holdings_in(after)
    moved = Counter[tuple[Holder, Holder]]()
    for event in call.events:
        if isinstance(event, Transferred):
            moved[event.giver, event.receiver] += event.amount
            held[event.giver] -= event.amount
            held[event.receiver] += event.amount
    transfers = [Transfer(*pair, amount) for pair, amount in moved.items()]
    rest = list(settling(held, has)) if has_pieces(board) else []
    if not any(isinstance(event, Dealt) for event in call.events):
        return [Stage(transfers + rest, _with_those_gone(held, has))]
    winner = next((event.player for event in call.events if isinstance(event, RoundWon)), None)
    return [Stage(transfers, dict(held), winner), Stage(rest, has)]


def _with_those_gone(had: Holdings, has: Holdings) -> Holdings:
    """The new holdings, with whoever has left still in their seat and empty-handed."""
    seats = list(has)
    for place, who in enumerate(had):
        if who not in has:
            seats.insert(place, who)
    return {who: has.get(who, 0) for who in seats}
