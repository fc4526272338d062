from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import as_sum
from companion.referee import Blurb, Kind, Names, Number, Outcome, ScoreSheet, Table, game, msg


@game(
    id="chicago-1",
    names=Names("Chicago (1)", "Chicago (1)", "Chicago (1)"),
    kind=Kind.LUCK,
    dice=2,
    adds_up=True,
    typical_throws=40,
    board=ScoreSheet(),
    options=[Number("last", msg("The last target"), 11, 11, 12)],
    blurb=Blurb(msg("A new target every round, and anyone can hit it."), minutes=10, age=6),
    card=[msg("The target is 2 in the first round, then 3, and so on. Throw it to score it."), MOST_POINTS],
)
async def chicago_1(table: Table, last: int) -> Outcome:
    for player in table.turns(last - 1):
        target = table.round + 1
        table.note = msg("The target is {target}", target=target)
        throw = await table.roll(player)
        table.award(player, target if table.add_up(throw) == target else 0, as_sum(throw))
    return table.highest_wins()
