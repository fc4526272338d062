from companion.games.common.patterns import all_alike
from companion.games.common.reasons import so_many
from companion.games.common.roll_off import one_die_each, roll_off
from companion.referee import Dice, Kind, Message, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="buck-dice",
    names=Names("Buck Dice", "Buck dice", "Buck dice"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=0,
    board=ScoreSheet(),
    card=[
        msg("All throw one die. The highest starts, and the lowest face is the point number."),
        msg(
            "Each die that shows it scores 1 and you throw again. "
            "Three of it make 15; three of another face 5."
        ),
        msg("On 13 or 14 you may not pass 15. With 15 you leave, and the last one left loses."),
    ],
    rulings=[
        msg(
            "Three of the point number always make 15. "
            "You throw again after a point number, even one too many."
        )
    ],
)
async def buck_dice(table: Table) -> Outcome:
    faces = await one_die_each(table, table.players)
    point = min(faces.values())
    table.note = msg("The point number is {face}", face=point)
    for player in table.turns(first=await roll_off(table, faces, max)):
        again = True
        while again and player.score < 15:
            throw = await table.roll(player)
            table.award(player, *scoring(throw, point, needed=15 - player.score))
            again = point in throw
        if player.score == 15:
            table.finish(player, msg("{name} has 15 and is safe", name=player.name))
        if len(table.still_playing()) == 1:
            break
    return table.all_win_but(table.still_playing(), msg("reached 15"))


def scoring(throw: Dice, point: int, needed: int) -> tuple[int, Message]:
    if throw.count(point) == 3:
        return needed, msg("a big buck")
    points, why = (
        (5, msg("a little buck")) if all_alike(throw) else (throw.count(point), so_many(throw, point))
    )
    if needed <= 2 and points > needed:
        return 0, msg("that would pass 15")
    return min(points, needed), why
