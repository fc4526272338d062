from companion.games.common.patterns import all_alike, showing
from companion.games.common.reasons import so_many
from companion.games.common.roll_off import one_die_each, roll_off
from companion.referee import Blurb, Dice, Kind, Message, Names, Outcome, Race, Table, game, msg


@game(
    id="buck-dice",
    names=Names("Buck Dice", "Buck dice", "Buck dice"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=94,
    board=Race(aim=msg("Reach {goal}, and do not be last"), exact=True),
    blurb=Blurb(msg("Keep throwing while you hit, and do not be left behind."), minutes=15, age=6),
    card=[
        msg("All throw one die. The highest starts, and the lowest face is the point number."),
        msg("Each die that shows it scores 1, and you throw again. Three of it give you 15."),
        msg("Three of another face score 5 and end the turn."),
        msg("On 13 or 14, a throw that would pass 15 is void. With 15 you are safe; the last left loses."),
    ],
    rulings=[
        msg("Three of the point number give you 15 even from 13 or 14."),
        msg("You throw again after a point number, even if the throw was void."),
    ],
)
async def buck_dice(table: Table) -> Outcome:
    table.goal = 15
    faces = await one_die_each(table, table.players)
    point = min(faces.values())
    table.note = msg("The point number is {face}", face=point)
    for player in table.turns(first=await roll_off(table, faces, max)):
        again = True
        while again and player.score < 15:
            throw = await table.roll(player)
            table.award(player, *scoring(throw, point, needed=15 - player.score))
            table.counted = throw if all_alike(throw) else showing(throw, point)
            again = point in throw
        if player.score == 15:
            table.finish(player, msg("{name} has 15 and is safe", name=player.name))
        if len(table.still_playing()) == 1:
            break
    return table.all_win_but(table.still_playing(), msg("reached 15"))


def scoring(throw: Dice, point: int, needed: int) -> tuple[int, Message]:
    if throw.count(point) == 3:
        return needed, msg("a big buck")
    points = 5 if all_alike(throw) else throw.count(point)
    if needed <= 2 and points > needed:
        return 0, msg("that would pass 15")
    return min(points, needed), msg("a little buck") if all_alike(throw) else so_many(throw, point)
