"""Turns in which all the dice may be thrown again, and the last throw counts."""

from collections.abc import Callable

from companion.games.common.reasons import Scoring
from companion.games.common.risks import chance_that
from companion.referee import Dice, Message, Player, Risk, Table, msg

ALL_AGAIN = msg("You have up to three throws, always of all the dice, and the last counts.")


async def last_throw(
    table: Table, player: Player, scoring: Scoring, counting: Callable[[Dice], Dice] | None = None
) -> tuple[int, Message]:
    risk = Risk(lambda _: chance_that(lambda throw: not scoring(throw)[0], table.dice))
    throw: Dice | None = await table.roll(player)
    for left in (2, 1, 0):
        if not throw:
            break
        result, table.throws_left = scoring(throw), left
        table.counted = counting(throw) if counting else None
        if left:
            throw = await table.roll_or_stop(player, result[0], risk=risk if result[0] else None)
    table.throws_left = None
    return result
