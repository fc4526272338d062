from companion.games.common.races import MOST_POINTS
from companion.referee import Blurb, Kind, Names, Outcome, ScoreSheet, Table, game, msg

SIGNS = [+1, +1, +1, -1, +1, -1, +1, -1]


@game(
    id="plus-minus",
    names=Names("Plus and Minus", "Plus och minus", "Pluss og minus"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=32,
    board=ScoreSheet(),
    blurb=Blurb(msg("Sometimes a 6 is the last thing that you want."), minutes=5, age=7),
    card=[
        msg("Throw eight times. The fourth, sixth and eighth are subtracted and the rest added."),
        MOST_POINTS,
    ],
)
async def plus_minus(table: Table) -> Outcome:
    for player in table.turns(1):
        for number, sign in enumerate(SIGNS, 1):
            table.need = msg("This throw is added") if sign > 0 else msg("This throw is subtracted")
            table.throws_left = len(SIGNS) - number + 1
            face = await table.roll_one(player)
            table.award(player, sign * face, msg("throw {number} of 8", number=number))
    return table.highest_wins()
