"""Reading what stands by a player's name."""

from companion.referee import Player


def number_in_the_note(player: Player) -> int:
    """Such as the throws that they have saved, or 0."""
    number = player.note.params.get("n") if player.note else None
    return number if isinstance(number, int) else 0
