"""Reads the note that is shown by a player's name."""

from companion.referee import Player


def number_in_the_note(player: Player) -> int:
    """The count in the player's note, such as their saved throws, or 0 if it has none."""
    number = player.note.params.get("n") if player.note else None
    return number if isinstance(number, int) else 0
