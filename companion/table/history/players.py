"""Everybody who has played, and changing what they are called."""

from collections import Counter
from collections.abc import Container
from contextlib import suppress

from companion.games import all_games
from companion.messages import Refusal, msg
from companion.referee.seats import checked_name
from companion.referee.text import visible
from companion.store.faults import StoreFault
from companion.store.records import Rename, people_in
from companion.store.renaming import games_to_rename, merges_in
from companion.store.store import Store
from companion.table.game.characters import Characters
from companion.table.game.live import LiveTable
from companion.table.history.wins import by_player


class WouldMerge(Refusal):
    """The new name is taken, so the players must first agree to a merge."""

    def __init__(self, old: str, new: str) -> None:
        super().__init__(
            msg("“{new}” is already a player, and will get all the games of “{old}”.", old=old, new=new)
        )


def games_by_player(store: Store, stand_ins: Container[str] = ()) -> Counter[str]:
    """How many games each person has, finished or not. Deleted games count as 0."""
    # A stand-in name, alone in a game that nobody wins, is not a player.
    counts = Counter[str]()
    for _, game in store.every_game():
        names = people_in(game)
        if len(names) != 1 or names[0] not in stand_ins or game.game in all_games():
            counts.update(dict.fromkeys(names, int(not game.deleted)))
    return by_player(counts)


def rename(table: LiveTable, characters: Characters, old: str, typed: str, merge: bool = False) -> None:
    new = checked_name(visible(typed))
    players = {name.casefold(): name for name in games_by_player(table.store)}
    if old.casefold() not in players:
        raise Refusal(msg("Nobody is called “{name}”.", name=old[:40]))
    old = players.pop(old.casefold())
    if namesake := players.get(new.casefold()):
        new = namesake
        if not merge:
            games_to_rename(table.store.every_game(), old, new)  # Refuses now, rather than after asking.
            raise WouldMerge(old, new)
    change = Rename(old, new, is_a_merge=bool(namesake), looks=characters.looks_of(old) if namesake else {})
    with table.reloading() as version, characters.renaming(old, new) as settings:
        table.store.rename(version, change, games_to_rename(table.store.every_game(), old, new), settings)


def merges(store: Store) -> list[Rename]:
    """The merges that can be undone."""
    return list({_pair(merge): merge for _, game in store.every_game() for merge in merges_in(game)}.values())


def undo_merge(table: LiveTable, characters: Characters, old: str, new: str) -> None:
    """Gives a merged player their games, colour and animal back. Games played since the merge stay."""
    store, pair = table.store, _pair(Rename(old, new))
    with table.reloading() as version:
        if not (merge := next((each for each in merges(store) if _pair(each) == pair), None)):
            raise Refusal(msg("“{old}” has not been merged into “{new}”.", old=old[:40], new=new[:40]))
        theirs = (each for each in store.every_game() if pair in map(_pair, merges_in(each[1])))
        games = games_to_rename(theirs, merge.new, merge.old)
        store.rename(version, Rename(merge.new, merge.old), games, {})
        with suppress(StoreFault):
            characters.give(merge.old, merge.looks)


def _pair(merge: Rename) -> tuple[str, str]:
    return merge.old.casefold(), merge.new.casefold()
