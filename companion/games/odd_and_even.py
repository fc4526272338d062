from companion.games.common.patterns import EVEN, ODD, showing
from companion.games.common.reasons import as_sum
from companion.referee import Dice, Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg


@game(
    id="odd-and-even",
    names=Names("Odd and Even", "Udda och jämnt", "Oddetall og partall"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=0,
    board=ScoreSheet(),
    card=[
        msg(
            "Rounds want even and odd dice by turns. "
            "In three throws, wanted dice are set aside and score their pips."
        ),
        msg(
            "A throw of two or more dice with none wanted loses the turn. Twenty rounds; the most points win."
        ),
    ],
)
async def odd_and_even(table: Table) -> Outcome:
    for player in table.turns(20):
        wanted, table.note = (
            (EVEN, msg("Even dice count")) if table.round % 2 else (ODD, msg("Odd dice count"))
        )
        table.award(player, *await collect(table, player, wanted))
    return table.highest_wins()


async def collect(table: Table, player: Player, wanted: Dice) -> tuple[int, Message]:
    aside: Dice = ()
    for _ in range(3):
        throw = await table.roll(player, aside=aside)
        hits = showing(throw, *wanted)
        if len(throw) >= 2 and not hits:
            return 0, msg("a throw with none wanted")
        if len(aside := aside + hits) == 6:
            break
    return sum(aside), as_sum(aside)
