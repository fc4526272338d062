from functools import partial

from companion.games.common.patterns import showing
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import FACE_NAMES, so_many
from companion.games.common.rethrows import ALL_AGAIN, last_throw
from companion.referee import Blurb, Dice, Kind, Message, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="six-times",
    names=Names("Six Times", "6 gånger", "6 ganger"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=42,
    board=ScoreSheet(),
    blurb=Blurb(msg("Hunt for one face at a time."), minutes=10, age=5),
    card=[
        msg("The first round wants 1s, the next 2s, and so on to 6s. Each wanted die scores 1."),
        ALL_AGAIN,
        MOST_POINTS,
    ],
)
async def six_times(table: Table) -> Outcome:
    for player in table.turns(6):
        table.note = FACE_NAMES[table.round]
        wanted = partial(scoring, wanted=table.round)
        table.award(
            player, *await last_throw(table, player, wanted, lambda throw: showing(throw, table.round))
        )
    return table.highest_wins()


def scoring(throw: Dice, wanted: int) -> tuple[int, Message]:
    return throw.count(wanted), so_many(throw, wanted)
