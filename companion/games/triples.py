from companion.games.common.patterns import alike, all_alike, in_sequence, showing
from companion.games.common.races import one_throw, race
from companion.games.common.reasons import NOTHING
from companion.referee import Blurb, Dice, Example, Kind, Message, Names, Outcome, Race, Table, game, msg


@game(
    id="triples",
    names=Names("Triples", "Tretal", "Tre like"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=134,
    board=Race(),
    blurb=Blurb(msg("Pairs, runs and triples on the way to 100."), minutes=20, age=6),
    card=[msg("A pair scores 2, three in sequence 10, and three alike 15. The first to 100 wins.")],
    examples=[Example((4, 4, 5), 2), Example((2, 3, 4), 10), Example((6, 6, 6), 15)],
)
async def triples(table: Table) -> Outcome:
    return await race(table, 100, one_throw(scoring, counting))


def counting(throw: Dice) -> Dice:
    return throw if in_sequence(throw) else showing(throw, *alike(throw, 2))


def scoring(throw: Dice) -> tuple[int, Message]:
    if all_alike(throw):
        return 15, msg("three alike")
    if in_sequence(throw):
        return 10, msg("three in sequence")
    return (2, msg("a pair")) if alike(throw, 2) else NOTHING
