from companion.games.common.races import EXACTLY, first_to
from companion.games.common.reasons import threw
from companion.referee import Blurb, Kind, Names, Outcome, Race, Table, game, msg


@game(
    id="twenty-one",
    names=Names("Twenty-one", "21", "21"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=26,
    board=Race(aim=EXACTLY, exact=True, ahead="nobody"),
    blurb=Blurb(msg("Bounce up and down until you land on 21."), minutes=5, age=6),
    card=[
        msg("Add up one throw a turn. The first on exactly 21 wins."),
        msg("If you go over, your throws are subtracted until you are below 21 again."),
    ],
    rulings=[msg("Touching 21 on the way down does not win, and the next throw is subtracted too.")],
)
async def twenty_one(table: Table) -> Outcome:
    table.goal = 21
    for player in table.turns():
        table.need = msg("This throw is subtracted") if player.score >= 21 else None
        face = await table.roll_one(player)
        if player.score >= 21:
            table.award(player, -face, msg("on the way down"))
            continue
        table.award(player, face, threw(face))
        if player.score == 21:
            break
    return first_to(player, 21)
