"""Making a number out of the dice."""

from companion.referee import Dice, Message, Player, Table, msg
from companion.referee.expressions import worked_out
from companion.referee.moves import Solve
from companion.referee.offers import Solving, stopping
from companion.referee.prompts import Prompt, TimeLimit

EXPRESSIONS = msg("Use each die once. Fractions and negatives may come on the way. A wrong try is free.")
TO_THINK = TimeLimit(180, per_throw=True)


async def solve_or_stop(
    table: Table, player: Player, dice: Dice, targets: range, question: Message
) -> int | None:
    move = await Prompt(player, [Solving(dice, targets), stopping()], question, time_limit=TO_THINK)
    if not isinstance(move, Solve):
        return None
    return int(worked_out(move.expression).value)
