from companion.games.common.patterns import alike, all_alike, in_sequence
from companion.games.common.races import one_throw, race
from companion.games.common.reasons import NOTHING
from companion.referee import Dice, Kind, Message, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="triples",
    names=Names("Triples", "Tretal", "Tre like"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=134,
    board=ScoreSheet(),
    card=[msg("A pair scores 2, three in sequence 10, and three alike 15. The first to 100 wins.")],
)
async def triples(table: Table) -> Outcome:
    return await race(table, 100, one_throw(scoring))


def scoring(throw: Dice) -> tuple[int, Message]:
    if all_alike(throw):
        return 15, msg("three alike")
    if in_sequence(throw):
        return 10, msg("three in sequence")
    return (2, msg("a pair")) if alike(throw, 2) else NOTHING
