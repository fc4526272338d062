"""Rounds that begin with an ante."""

from collections.abc import Iterator

from companion.referee import Player, Table, msg

ANTES = msg("The game also ends when fewer than two have points. A pot that is left at the end is nobody’s.")


def anted_rounds(table: Table, rounds: int, ante: int) -> Iterator[dict[Player, int]]:
    """Collects each round's antes, and yields who plays it and what they paid."""
    for _ in table.rounds(rounds):
        paid = {player: min(ante, player.score) for player in table.holders()}
        for player in paid:
            table.transfer(player, table.pot, ante, msg("the ante"))
        yield paid
        if len(table.holders()) < 2:
            return
