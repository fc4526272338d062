"""What an undo, a correction or missed moves come to, in words."""

from companion.messages import Message, msg
from companion.referee.boards import Board, Unit
from companion.referee.events import Transferred
from companion.referee.referee import State
from companion.table.game.payments import holdings_in, settling


def settlement(before: State, after: State, board: Board) -> list[Message]:
    """Sentences that lead from one state to the other: transfers if possible, or else changed scores."""
    had, has, unit = holdings_in(before), holdings_in(after), board.unit
    if sum(had.values()) == sum(has.values()) and (board.pot or unit is not Unit.POINTS):
        return [Transferred(*each, unit, msg("Corrected.")).sentence() for each in settling(had, has)]
    return [
        msg(
            "{name} has {amount}, not {before}",
            name=who,
            amount=unit.amount(has[who]),
            before=had.get(who, 0),
        )
        if who
        else msg("The pot has {amount}, not {before}", amount=unit.amount(has[who]), before=had.get(who, 0))
        for who in has
        if has[who] != had.get(who, 0)
    ]


def is_settled(before: State, after: State) -> bool:
    return holdings_in(before) == holdings_in(after)
