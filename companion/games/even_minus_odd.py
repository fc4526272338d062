from companion.games.common.options import rounds
from companion.games.common.patterns import EVEN, ODD, showing
from companion.games.common.races import MOST_POINTS, best_after, one_throw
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
    id="even-minus-odd",
    names=Names("Even minus Odd", "Jämnt minus udda", "Partall minus oddetall"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=40,
    board=ScoreSheet(faces={1: -1, 2: 2, 3: -3, 4: 4, 5: -5, 6: 6}),
    options=[rounds(10)],
    blurb=Blurb(msg("Six dice pull your score both ways."), minutes=10, age=8),
    card=[msg("Add the even dice and subtract the odd ones."), MOST_POINTS],
    examples=[Example((1, 2, 4, 5, 6, 6), 12)],
)
async def even_minus_odd(table: Table, rounds: int) -> Outcome:
    return await best_after(table, rounds, one_throw(scoring))


def scoring(throw: Dice) -> tuple[int, Message]:
    even, odd = sum(showing(throw, *EVEN)), sum(showing(throw, *ODD))
    return even - odd, msg("{even} even, {odd} odd", even=even, odd=odd)
