from companion.games.common.options import rounds, short
from companion.games.common.patterns import EVEN, ODD, showing
from companion.games.common.races import MOST_POINTS, best_after
from companion.games.common.reasons import as_sum
from companion.referee import Blurb, Dice, Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg


@game(
    id="odd-and-even",
    names=Names("Odd and Even", "Udda och jämnt", "Oddetall og partall"),
    kind=Kind.LUCK,
    dice=6,
    adds_up=True,
    typical_throws=213,
    board=ScoreSheet(),
    options=[rounds(20)],
    presets=[short(rounds=6)],
    blurb=Blurb(msg("Odd dice this round, even ones the next."), minutes=30, age=7),
    card=[
        msg("The first round wants even dice, the next odd ones, and so on for {rounds} rounds."),
        msg("Throw three times. Wanted dice are set aside and score their pips."),
        msg("A throw of two or more dice with none wanted loses the turn’s points."),
        MOST_POINTS,
    ],
)
async def odd_and_even(table: Table, rounds: int) -> Outcome:
    return await best_after(table, rounds, collect)


async def collect(table: Table, player: Player) -> tuple[int, Message]:
    wanted = EVEN if table.round % 2 else ODD
    table.note = msg("Even dice count") if wanted == EVEN else msg("Odd dice count")
    aside: Dice = ()
    for _ in table.throws(3):
        throw = await table.roll(player, aside=aside)
        hits = showing(throw, *wanted)
        table.counted = aside + hits
        if len(throw) >= 2 and not hits:
            return 0, msg("a throw with none wanted")
        if len(aside := aside + hits) == 6:
            break
    return table.add_up(aside), as_sum(aside)
