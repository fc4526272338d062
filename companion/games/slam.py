from companion.games.common.patterns import showing
from companion.games.common.races import EXACTLY, first_to, last_one_left
from companion.games.common.reasons import NOTHING
from companion.referee import Blurb, Kind, Names, Outcome, Race, Table, game, msg

SLAMS = [NOTHING, (1, msg("a slam")), (5, msg("a little slam")), (15, msg("a grand slam"))]


@game(
    id="slam",
    names=Names("Little and Grand Slam", "Lillslam och Storslam", "Lilleslem og storeslem"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=79,
    board=Race(aim=EXACTLY, exact=True),
    blurb=Blurb(msg("One grand slam wins it, but do not overshoot."), minutes=15, age=6),
    card=[
        msg("The first player throws one die to set the slam."),
        msg("One die that shows it scores 1, two score 5, and three 15."),
        msg("The first on exactly 15 wins, and more is out. Play goes on until one is left, who came last."),
    ],
    rulings=[msg("If nobody reaches exactly 15, the one who is left wins.")],
)
async def slam(table: Table) -> Outcome:
    table.goal = 15
    face = await table.roll_one(table.in_seat(1), msg("Throw one die to set the slam"))
    table.note = msg("The slam is {face}", face=face)
    finishers = []
    for player in table.turns():
        table.counted = hits = showing(await table.roll(player), face)
        table.award(player, *SLAMS[len(hits)])
        if player.score == 15:
            finishers.append(player)
            table.finish(player, msg("{name} has {goal} and is safe", name=player.name, goal=15))
        elif player.score > 15:
            table.knock_out(player, msg("over 15"))
        if len(table.still_playing()) == 1:
            break
    if not finishers:
        return last_one_left(table)
    return first_to(finishers[0], 15)._replace(losers=table.still_playing())
