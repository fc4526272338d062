from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import times
from companion.referee import Blurb, Example, Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="multiplication-2",
    names=Names("Second Multiplication", "Andra multiplikationsspelet", "Det andre gangespillet"),
    kind=Kind.LUCK,
    dice=3,
    adds_up=True,
    typical_throws=24,
    board=ScoreSheet(),
    blurb=Blurb(msg("Each throw counts for more than the last."), minutes=5, age=8),
    card=[
        msg("Throw six times. The first total counts three times, the next four, and so on to eight."),
        MOST_POINTS,
    ],
    examples=[Example((2, 4, 5), 33)],
)
async def multiplication_2(table: Table) -> Outcome:
    for player in table.turns(1):
        for factor in range(3, 9):
            table.need = msg("This throw counts {factor} times", factor=factor)
            total = table.add_up(await table.roll(player))
            table.award(player, total * factor, times(total, factor))
    return table.highest_wins()
