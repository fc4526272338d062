from companion.games.common.races import one_throw, race
from companion.games.common.reasons import by_face
from companion.referee import Dice, Kind, Message, Names, Outcome, ScoreSheet, Table, game, msg

POINTS = [0, 1, 5, 25, 75, 200, 300]


@game(
    id="three-hundred",
    names=Names("Three Hundred", "300", "300"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=130,
    board=ScoreSheet(),
    card=[msg("One to six 1s score 1, 5, 25, 75, 200 or 300, and so do 6s. The first to 300 wins.")],
)
async def three_hundred(table: Table) -> Outcome:
    return await race(table, 300, one_throw(scoring))


def scoring(throw: Dice) -> tuple[int, Message]:
    return by_face(throw, lambda face, count: POINTS[count] if face in (1, 6) else 0)
