from companion.referee import FACES, Drawing, Kind, Names, Outcome, Table, Unit, game, msg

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
    typical_throws=0,
    board=Drawing("louse", PARTS, unit=Unit.PARTS),
    card=[
        msg(
            "Pick a lucky number. Each time you throw it, your louse gets a part. The first with all 13 wins."
        )
    ],
    rulings=[msg("Several players may have the same number.")],
)
async def louse(table: Table) -> Outcome:
    lucky = {}
    for player in table.players:
        lucky[player] = await table.pick(player, msg("Pick your lucky number"), FACES)
        player.note = msg("lucky number {number}", number=lucky[player])
    for player in table.turns():
        if await table.roll_one(player) == lucky[player]:
            table.award(player, 1, PARTS[player.score])
        if player.score == len(PARTS):
            break
    return Outcome([player], msg("the first whole louse"))
