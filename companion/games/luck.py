from companion.games.common.options import rounds
from companion.games.common.races import MOST_POINTS, best_after, one_throw
from companion.games.common.reasons import threw
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    ScoreSheet,
    Table,
    game,
    msg,
)


@game(
    id="luck",
    names=Names("Luck", "Lycko", "Lykke"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=40,
    board=ScoreSheet(),
    options=[rounds(10)],
    blurb=Blurb(msg("Ten up or ten down on every throw."), minutes=5, age=6),
    card=[msg("A total of 3 to 10 gains ten points, and 11 to 18 loses ten."), MOST_POINTS],
    examples=[Example((2, 3, 5), 10), Example((3, 4, 5), -10)],
)
async def luck(table: Table, rounds: int) -> Outcome:
    table.note = msg("10 or less gains, and more loses")
    return await best_after(table, rounds, one_throw(scoring))


def scoring(throw: Dice) -> tuple[int, Message]:
    return 10 if sum(throw) <= 10 else -10, threw(sum(throw))
