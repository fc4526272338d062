from companion.games.common.reasons import FACE_NAMES, so_many
from companion.games.common.rethrows import ALL_AGAIN, last_throw_counts
from companion.referee import Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="six-times",
    names=Names("Six Times", "6 gånger", "6 ganger"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=0,
    board=ScoreSheet(),
    card=[
        msg(
            "The first round wants 1s, the next 2s, and so on to 6s. "
            "Each wanted die scores 1; most points win."
        ),
        ALL_AGAIN,
    ],
)
async def six_times(table: Table) -> Outcome:
    for player in table.turns(6):
        table.note = FACE_NAMES[table.round]
        await last_throw_counts(
            table, player, lambda throw: (throw.count(table.round), so_many(throw, table.round))
        )
    return table.highest_wins()
