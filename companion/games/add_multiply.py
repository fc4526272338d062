from companion.games.common.options import rounds, short
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import verbatim
from companion.referee import Blurb, Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="add-multiply",
    names=Names("Add and Multiply", "1+2*3", "1+2*3"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=120,
    board=ScoreSheet(),
    options=[rounds(10)],
    presets=[short(rounds=4)],
    blurb=Blurb(msg("The third throw can make a small sum huge."), minutes=15, age=8),
    card=[msg("Throw three times. Add the first two throws and multiply by the third."), MOST_POINTS],
)
async def add_multiply(table: Table, rounds: int) -> Outcome:
    for player in table.turns(rounds):
        player.note = verbatim("(… + …) × …")
        a = await table.roll_one(player)
        player.note = verbatim(f"({a} + …) × …")
        b = await table.roll_one(player)
        player.note = verbatim(f"({a} + {b}) × …")
        c = await table.roll_one(player)
        player.note = None
        table.award(player, (a + b) * c, verbatim(f"({a} + {b}) × {c}"))
    return table.highest_wins()
