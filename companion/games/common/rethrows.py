"""Throwing everything again in the hope of better."""

from companion.games.common.reasons import Scoring
from companion.referee import Message, Player, Table, msg

ALL_AGAIN = msg("You have up to three throws, always of all the dice, and the last counts.")


async def last_throw(table: Table, player: Player, scoring: Scoring) -> tuple[int, Message]:
    throw = await table.roll(player)
    for _ in range(2):
        if not (again := await table.roll_or_stop(player, scoring(throw)[0])):
            break
        throw = again
    return scoring(throw)
