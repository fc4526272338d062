"""How the players must move their real chips after an undo, a correction or missed moves."""

from collections import Counter

from companion.messages import Message, msg
from companion.referee.boards import Board, Unit
from companion.referee.events import Transferred
from companion.referee.referee import State

Holdings = dict[str | None, int]  # None is the pot.


def settlement(before: State, after: State, board: Board) -> list[Message]:
    """Sentences that lead from one state to the other: transfers if possible, or else changed scores."""
    had, has = _holdings(before), _holdings(after)
    if sum(had.values()) == sum(has.values()) and (board.pot or board.unit is not Unit.POINTS):
        gains = Counter({who: has.get(who, 0) - had.get(who, 0) for who in had | has})
        return _transfers(-gains, +gains, board.unit)
    return [
        msg(
            "{name} has {amount}, not {before}", name=who, amount=board.unit.amount(has[who]), before=had[who]
        )
        if who
        else msg("The pot has {amount}, not {before}", amount=board.unit.amount(has[who]), before=had[who])
        for who in has
        if has[who] != had.get(who, has[who])
    ]


def is_settled(before: State, after: State) -> bool:
    return _holdings(before) == _holdings(after)


def _holdings(state: State) -> Holdings:
    return {None: state["pot"]} | state["scores"]


def _transfers(owed: Counter[str | None], due: Counter[str | None], unit: Unit) -> list[Message]:
    sentences = []
    for giver in owed:
        for receiver in due:
            if amount := min(owed[giver], due[receiver]):
                owed[giver] -= amount
                due[receiver] -= amount
                sentences.append(Transferred(giver, receiver, amount, unit, msg("Corrected.")).sentence())
    return sentences
