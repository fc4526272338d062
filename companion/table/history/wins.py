"""Who has won most. “Ann” and “ann” are one player."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from companion.store.records import GameRecord, Totals, everyone_in, totals_of


class Standing(NamedTuple):
    place: int  # Shared by those with as many wins.
    name: str
    won: int
    played: int


def by_player(counts: Counter[str]) -> Counter[str]:
    """Adds up the spellings of each name under the commonest."""
    spellings: dict[str, str] = {}
    players = Counter[str]()
    for name, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        players[spellings.setdefault(name.casefold(), name)] += count
    return players


def standings(totals: Totals) -> list[Standing]:
    played, won = Counter[str](), Counter[str]()
    for (what, name), count in totals.items():
        if what == "played":
            played[name] = count
        elif what == "won":
            won[name.casefold()] += count
    players = sorted((-won[name.casefold()], count, name) for name, count in by_player(played).items())
    places: dict[int, int] = {}
    return [
        Standing(places.setdefault(behind, place), name, -behind, count)
        for place, (behind, count, name) in enumerate(players, 1)
    ]


def standings_over(games: Iterable[GameRecord]) -> list[Standing]:
    """The standings over these games, leaving out those that were played alone."""
    totals = Totals()
    for game in games:
        if len(everyone_in(game)) > 1:
            totals.update(totals_of(game))
    return standings(totals)
