from companion.games.common.options import short
from companion.games.common.patterns import all_alike, showing
from companion.games.common.reasons import so_many
from companion.games.common.roll_off import one_die_each, roll_off
from companion.referee import Blurb, Dice, Kind, Message, Names, Number, Outcome, Race, Table, game, msg


@game(
    id="buck-dice",
    names=Names("Buck Dice", "Buck dice", "Buck dice"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=94,
    board=Race(aim=msg("Reach {goal}, and do not be last"), exact=True),
    options=[Number("goal", msg("Play to"), 15, 5, 30)],
    presets=[short(goal=7)],
    blurb=Blurb(msg("Keep throwing while you hit, and do not be left behind."), minutes=15, age=6),
    card=[
        msg("All throw one die. The highest starts, and the lowest face is the point number."),
        msg("Each die that shows it scores 1, and you throw again. Three of it give you {goal}."),
        msg("Three of another face score 5 and end the turn."),
        msg("From one or two short of {goal}, a throw that would pass it is void."),
        msg("With {goal} you are safe, and the last left loses."),
    ],
    rulings=[
        msg("Three of the point number give you {goal} even from one or two short."),
        msg("You throw again after a point number, even if the throw was void."),
    ],
)
async def buck_dice(table: Table, goal: int) -> Outcome:
    table.goal = goal
    faces = await one_die_each(table, table.players)
    point = min(faces.values())
    table.note = msg("The point number is {face}", face=point)
    for player in table.turns(first=await roll_off(table, faces, max)):
        again = True
        while again and player.score < goal:
            throw = await table.roll(player)
            table.award(player, *scoring(throw, point, goal, player.score))
            table.counted = throw if all_alike(throw) else showing(throw, point)
            again = point in throw
        if player.score == goal:
            table.finish(player, msg("{name} has {goal} and is safe", name=player.name, goal=goal))
        if len(table.still_playing()) == 1:
            break
    return table.all_win_but(table.still_playing(), msg("reached {goal}", goal=goal))


def scoring(throw: Dice, point: int, goal: int, score: int) -> tuple[int, Message]:
    needed = goal - score
    if throw.count(point) == 3:
        return needed, msg("a big buck")
    points = 5 if all_alike(throw) else throw.count(point)
    if needed <= 2 and points > needed:
        return 0, msg("that would pass {goal}", goal=goal)
    return min(points, needed), msg("a little buck") if all_alike(throw) else so_many(throw, point)
