"""Everybody who has played, and changing what they are called."""

from collections import Counter

from companion.messages import Refusal, msg
from companion.referee.seats import checked_name
from companion.referee.text import visible
from companion.store.records import people_in
from companion.store.renaming import games_to_rename
from companion.store.store import Store
from companion.table.game.characters import Characters
from companion.table.game.live import LiveTable
from companion.table.game.wins import by_player


class WouldMerge(Refusal):
    """The new name is taken, and two players who have become one cannot be parted."""

    def __init__(self, old: str, new: str) -> None:
        super().__init__(
            msg(
                "“{new}” is already a player, and will get all the games of “{old}”. This cannot be undone.",
                old=old,
                new=new,
            )
        )


def games_by_player(store: Store) -> Counter[str]:
    """Finished or not. Somebody who is only in deleted games has none."""
    counts = Counter[str]()
    for _, game in store.every_game():
        counts.update(dict.fromkeys(people_in(game), int(not game.deleted)))
    return by_player(counts)


def rename(table: LiveTable, characters: Characters, old: str, typed: str, merge: bool = False) -> None:
    new, players = (
        checked_name(visible(typed)),
        {name.casefold(): name for name in games_by_player(table.store)},
    )
    if players.pop(old.casefold(), None) is None:
        raise Refusal(msg("Nobody is called “{name}”.", name=old[:40]))
    if namesake := players.get(new.casefold()):
        new = namesake
        if not merge:
            games_to_rename(table.store.every_game(), old, new)  # Rather than ask, and then refuse.
            raise WouldMerge(old, new)
    with table.reloading() as version, characters.renaming(old, new) as settings:
        table.store.rename(version, old, new, settings)
