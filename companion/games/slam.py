from companion.games.common.races import first_to, last_one_left
from companion.games.common.reasons import NOTHING
from companion.referee import Kind, Names, Outcome, ScoreSheet, Table, game, msg

SLAMS = [NOTHING, (1, msg("a slam")), (5, msg("a little slam")), (15, msg("a grand slam"))]


@game(
    id="slam",
    names=Names("Little and Grand Slam", "Lillslam och Storslam", "Lilleslem og storeslem"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=79,
    board=ScoreSheet(),
    card=[
        msg("The first player throws one die to set the slam."),
        msg("One die that shows it scores 1, two score 5, and three 15."),
        msg("The first on exactly 15 wins, and more is out. Play goes on until one is left, who came last."),
    ],
    rulings=[msg("If nobody reaches exactly 15, the one who is left wins.")],
)
async def slam(table: Table) -> Outcome:
    face = await table.roll_one(table.in_seat(1), msg("Throw one die to set the slam"))
    table.note = msg("The slam is {face}", face=face)
    finishers = []
    for player in table.turns():
        table.award(player, *SLAMS[(await table.roll(player)).count(face)])
        if player.score == 15:
            finishers.append(player)
            table.finish(player, msg("{name} has 15 and is safe", name=player.name))
        elif player.score > 15:
            table.knock_out(player, msg("over 15"))
        if len(table.still_playing()) == 1:
            break
    if not finishers:
        return last_one_left(table)
    return first_to(finishers[0], 15)._replace(losers=table.still_playing())
