"""Choices that a player makes once."""

from typing import TypeVar

from companion.referee import Message, Player, Table, msg

T = TypeVar("T", int, str)


async def use_up(table: Table, player: Player, question: Message, unused: list[T]) -> T:
    """Asks the player to pick from the list, and removes the pick. The last one is taken without asking."""
    picked = await table.pick(player, question, unused) if len(unused) > 1 else unused[0]
    unused.remove(picked)
    return picked


async def pick_lucky_number(table: Table, player: Player, among: list[int]) -> int:
    number = await table.pick(player, msg("Pick your lucky number"), among)
    player.note = msg("lucky number {number}", number=number)
    return number
