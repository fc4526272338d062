"""Settling who starts, or a tie, with one die each."""

from collections.abc import Callable, Iterable, Mapping

from companion.referee import Player, Table, msg


async def one_die_each(table: Table, players: Iterable[Player]) -> dict[Player, int]:
    return {player: await table.roll_one(player, msg("Throw one die for the roll-off")) for player in players}


async def roll_off(table: Table, faces: Mapping[Player, int], best: Callable[[Iterable[int]], int]) -> Player:
    """The player with the best of these faces. Those who are tied throw again until one is left."""
    while len(tied := [player for player in faces if faces[player] == best(faces.values())]) > 1:
        table.announce(msg("{names} are tied and throw again", names=[player.name for player in tied]))
        faces = await one_die_each(table, tied)
    table.announce(msg("{name} wins the roll-off", name=tied[0].name))
    return tied[0]
