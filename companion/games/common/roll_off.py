"""Settling who starts, or a tie, with one die each."""

from collections.abc import Callable, Iterable, Mapping

from companion.games.common.reasons import threw
from companion.referee import Player, Table, msg


async def one_die_each(table: Table, players: Iterable[Player]) -> dict[Player, int]:
    faces = {}
    for player in players:
        faces[player] = await table.roll_one(player, msg("Throw one die for the roll-off"))
        player.note = threw(faces[player])
    return faces


async def roll_off(table: Table, faces: Mapping[Player, int], best: Callable[[Iterable[int]], int]) -> Player:
    """The player with the best of these faces. Those who are tied throw again until one is left."""
    while len(tied := [player for player in faces if faces[player] == best(faces.values())]) > 1:
        table.announce(msg("{names} are tied and throw again", names=[player.name for player in tied]))
        faces = await one_die_each(table, tied)
    for player in table.players:
        player.note = None
    table.announce(msg("{name} wins the roll-off", name=tied[0].name))
    return tied[0]
