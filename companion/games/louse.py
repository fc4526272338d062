from companion.games.common.options import short
from companion.games.common.patterns import showing
from companion.games.common.picking import pick_lucky_number
from companion.games.common.reasons import missed
from companion.referee import (
    FACES,
    Blurb,
    Drawing,
    Kind,
    Names,
    Number,
    Only,
    Outcome,
    Table,
    Unit,
    game,
    msg,
)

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
    options=[Number("dice", msg("Dice"), 1, 1, 6)],
    presets=[short(dice=5)],
    blurb=Blurb(msg("Grow your own bug, one leg at a time."), minutes=20, age=5),
    card=[
        msg("Pick a lucky number. Each time you throw it, your louse gets a part."),
        Only(msg("You throw {dice} dice, and each that shows it counts."), "dice", range(2, 7)),
        msg("The first with all 13 parts wins."),
    ],
    rulings=[msg("Several players may have the same number.")],
)
async def louse(table: Table, dice: int) -> Outcome:
    table.dice = dice
    lucky = {player: await pick_lucky_number(table, player, list(FACES)) for player in table.players}
    for player in table.turns():
        table.counted = hits = showing(await table.roll(player), lucky[player])
        for part in PARTS[player.score :][: len(hits)]:
            table.award(player, 1, part)
        if not hits:
            table.announce(missed(player.name))
        if player.score == len(PARTS):
            break
    return Outcome([player], msg("the first whole louse"))
