from companion.games.common.picking import pick_lucky_number
from companion.referee import FACES, Blurb, Drawing, Kind, Names, Outcome, Table, Unit, game, msg

PARTS = [
    msg("the body"),
    *[msg("a leg")] * 6,
    msg("the tail"),
    msg("the neck"),
    msg("the head"),
    *[msg("an eye")] * 2,
    msg("the mouth"),
]


@game(
    id="louse",
    names=Names("The Louse", "Lusen", "Lusa"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=232,
    board=Drawing("louse", PARTS, unit=Unit.PARTS, aim=msg("First to a whole louse")),
    blurb=Blurb(msg("Grow your own bug, one leg at a time."), minutes=20, age=5),
    card=[
        msg("Pick a lucky number. Each time you throw it, your louse gets a part."),
        msg("The first with all 13 parts wins."),
    ],
    rulings=[msg("Several players may have the same number.")],
)
async def louse(table: Table) -> Outcome:
    lucky = {player: await pick_lucky_number(table, player, list(FACES)) for player in table.players}
    for player in table.turns():
        if await table.roll_one(player) == lucky[player]:
            table.award(player, 1, PARTS[player.score])
        if player.score == len(PARTS):
            break
    return Outcome([player], msg("the first whole louse"))
