"""Keeping some dice and throwing the rest."""

from collections.abc import Sequence

from companion.games.common.patterns import selections
from companion.referee import Dice, Player, Table, msg
from companion.referee.moves import Keep
from companion.referee.offers import Keeping, stopping

KEEPING = msg("Between throws you may keep any of the dice, kept before or not, and throw the rest.")


def keeping(hand: Dice, *also: Dice, turns: Sequence[tuple[int, int]] = ()) -> Keeping:
    keeps = sorted({*selections(hand, range(len(hand))), *also})
    return Keeping(hand, keeps, msg("keep some of the dice but not all"), turns=turns)


async def throw_the_rest(table: Table, player: Player, kept: Dice) -> Dice:
    return kept + await table.roll(player, aside=kept)


async def keep_or_stop(table: Table, player: Player, offer: Keeping, worth: int) -> Dice | None:
    move = await table.ask(player, msg("Keep dice and throw again, or stop"), offer, stopping(worth))
    return move.dice if isinstance(move, Keep) else None


async def rethrow_or_stop(table: Table, player: Player, offer: Keeping, worth: int) -> Dice | None:
    """The whole new hand, or None if the player stops."""
    kept = await keep_or_stop(table, player, offer, worth)
    return None if kept is None else await throw_the_rest(table, player, kept)
