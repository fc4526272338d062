from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.referee import FACES, Blurb, Fields, Kind, Names, Outcome, Table, Unit, game, msg

TAIL = 6


@game(
    id="fish",
    names=Names("The Fish", "Fisken", "Fisken"),
    kind=Kind.LUCK,
    dice=1,
    players=(2, 4),
    typical_throws=38,
    board=Fields(
        "fish",
        [str(field) for field in FACES],
        unit=Unit.MATCHES,
        pot=True,
        ahead="fewest",
        aim=FIRST_WITH_NONE,
    ),
    blurb=Blurb(msg("Feed the fish your matches before it gives them back."), minutes=10, age=5),
    card=[
        msg("You have six matches, and your throw names a field of the fish. The first to hold none wins."),
        msg("Lay a match there if it is empty, or else pick that match up. The tail, 6, always takes one."),
    ],
)
async def fish(table: Table) -> Outcome:
    table.deal(6)
    for player in table.turns():
        field = await table.roll_one(player)
        if field == TAIL or not table.marks[field]:
            table.marks[field] += 1
            table.transfer(player, table.pot, 1, msg("onto field {field}", field=field))
        else:
            table.marks[field] -= 1
            table.transfer(table.pot, player, 1, msg("field {field} was taken", field=field))
        if player.score == 0:
            break
    return first_with_none(player)
