from companion.games.common.options import goal, short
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
    options=[goal(100, 10, 300)],
    presets=[short(goal=40)],
    blurb=Blurb(msg("Pairs, runs and triples on the way to 100."), minutes=20, age=6),
    card=[msg("A pair scores 2, three in sequence 10, and three alike 15. The first to {goal} wins.")],
    examples=[Example((4, 4, 5), 2), Example((2, 3, 4), 10), Example((6, 6, 6), 15)],
)
async def triples(table: Table, goal: int) -> Outcome:
    table.note = msg("Pairs, runs and three alike score")
    return await race(table, goal, one_throw(scoring, counting))


def counting(throw: Dice) -> Dice:
    return throw if in_sequence(throw) else showing(throw, *alike(throw, 2))


def scoring(throw: Dice) -> tuple[int, Message]:
    if all_alike(throw):
        return 15, msg("three alike")
    if in_sequence(throw):
        return 10, msg("three in sequence")
    return (2, msg("a pair")) if alike(throw, 2) else NOTHING
