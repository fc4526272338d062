"""Everybody who has played, and changing what they are called."""

from collections import Counter
from collections.abc import Container

from companion.games import all_games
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


def games_by_player(store: Store, stand_ins: Container[str] = ()) -> Counter[str]:
    """Finished or not. Somebody who is only in deleted games has none.

    A stand-in, alone in a game that nobody wins, is no player.
    """
    counts = Counter[str]()
    for _, game in store.every_game():
        names = people_in(game)
        if len(names) != 1 or names[0] not in stand_ins or game.game in all_games():
            counts.update(dict.fromkeys(names, int(not game.deleted)))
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
