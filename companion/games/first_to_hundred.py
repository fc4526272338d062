from companion.games.common.options import goal, short
from companion.games.common.patterns import in_sequence
from companion.games.common.races import EXACTLY, first_to
from companion.games.common.reasons import ONE_TO_SIX, by_face
from companion.referee import Blurb, Dice, Example, Kind, Message, Names, Outcome, Race, Table, game, msg


@game(
    id="first-to-hundred",
    names=Names("First to a Hundred", "Först till 100", "Først til 100"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=94,
    board=Race(aim=EXACTLY, exact=True),
    options=[goal(100, 10, 200)],
    presets=[short(goal=40)],
    blurb=Blurb(msg("It is easy to get near 100, and hard to land on it."), minutes=20, age=7),
    card=[
        msg("Exactly three of a face scores 10, a lone 1 or a lone 5 scores 1, and 1 to 6 scores 20."),
        msg("The first on exactly {goal} wins. A throw that would pass it is void."),
    ],
    rulings=[msg("1 to 6 gets nothing more for its 1 and its 5.")],
    examples=[Example((3, 3, 3, 1, 4, 6), 11), Example((1, 2, 3, 4, 5, 6), 20)],
)
async def first_to_hundred(table: Table, goal: int) -> Outcome:
    table.note = msg("Three alike, a lone 1 or a lone 5 scores")
    table.goal = goal
    for player in table.turns():
        points, why = scoring(throw := await table.roll(player))
        table.counted = tuple(die for die in throw if in_sequence(throw) or points_for(die, throw.count(die)))
        if player.score + points > goal:
            points, why = 0, msg("{points} would pass {goal}", points=points, goal=goal)
        table.award(player, points, why)
        if player.score == goal:
            break
    return first_to(player, goal)


def scoring(throw: Dice) -> tuple[int, Message]:
    if in_sequence(throw):
        return 20, ONE_TO_SIX
    return by_face(throw, points_for)


def points_for(face: int, count: int) -> int:
    return 10 if count == 3 else 1 if count == 1 and face in (1, 5) else 0
