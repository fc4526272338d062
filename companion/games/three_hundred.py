from companion.games.common.options import goal, short
from companion.games.common.races import one_throw, race
from companion.games.common.reasons import by_face
from companion.referee import Blurb, Dice, Example, Kind, Message, Names, Outcome, Race, Table, game, msg

POINTS = [0, 1, 5, 25, 75, 200, 300]


@game(
    id="three-hundred",
    names=Names("Three Hundred", "300", "300"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=130,
    board=Race(faces={1: "scores", 6: "scores"}),
    options=[goal(300, 25, 1000)],
    presets=[short(goal=100)],
    blurb=Blurb(msg("1s and 6s come in heaps, and so do the points."), minutes=20, age=7),
    card=[msg("One to six 1s score 1, 5, 25, 75, 200 or 300, and so do 6s. The first to {goal} wins.")],
    examples=[Example((1, 1, 1, 6, 3, 4), 26)],
)
async def three_hundred(table: Table, goal: int) -> Outcome:
    return await race(table, goal, one_throw(scoring))


def scoring(throw: Dice) -> tuple[int, Message]:
    return by_face(throw, lambda face, count: POINTS[count] if face in (1, 6) else 0)
