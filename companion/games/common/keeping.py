"""Keeping some dice and throwing the rest."""

from collections.abc import Callable, Sequence

from companion.games.common.patterns import selections
from companion.games.common.risks import MUST_THROW
from companion.referee import Dice, Player, Risk, Table, msg
from companion.referee.moves import Keep
from companion.referee.offers import Keeping, stopping

KEEPING = msg("Between throws you may keep any of the dice, kept before or not, and throw the rest.")


def keeping(hand: Dice, *also: Dice, turns: Sequence[tuple[int, int]] = ()) -> Keeping:
    keeps = sorted({*selections(hand, range(len(hand))), *also})
    return Keeping(hand, keeps, msg("keep some of the dice but not all"), turns=turns)


async def throw_the_rest(table: Table, player: Player, kept: Dice, risk: Risk | None = None) -> Dice:
    return kept + await table.roll(player, aside=kept, risk=risk)


async def rethrow_or_stop(
    table: Table,
    player: Player,
    offer: Keeping,
    worth: int,
    chance_of_losing: Callable[[Dice], float] | None = None,
) -> Dice | None:
    """Asks to keep and throw again, or stop. Returns the whole new hand, or None on a stop."""
    risk = Risk(chance_of_losing, worth, MUST_THROW) if chance_of_losing else None
    question = msg("Keep dice and throw again, or stop")
    move = await table.ask(player, question, offer, stopping(worth), risk=risk)
    return await throw_the_rest(table, player, move.dice, risk) if isinstance(move, Keep) else None
