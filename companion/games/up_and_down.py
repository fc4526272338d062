from companion.games.common.options import short
from companion.games.common.races import FIRST_TO_THE_END
from companion.games.common.reasons import missed, threw
from companion.referee import FACES, Blurb, Kind, Names, Number, Outcome, Table, Track, Unit, game, msg


def stairs_to(top: int) -> Track:
    return Track([*FACES[:top], *reversed(FACES[:top])], unit=Unit.STEPS, aim=FIRST_TO_THE_END)


@game(
    id="up-and-down",
    names=Names("Up and Down", "Upp och ner", "Opp og ned"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=213,
    board=stairs_to(6),
    options=[Number("top", msg("The highest square"), 6, 2, 6)],
    presets=[short(top=3)],
    blurb=Blurb(msg("Up the stairs and down again, a step at a time."), minutes=20, age=5),
    card=[
        msg("Throw 1 up to {top} and then {top} down to 1, in order, one throw a turn."),
        msg("The first back down wins."),
    ],
)
async def up_and_down(table: Table, top: int) -> Outcome:
    table.board = stairs = stairs_to(top)
    for player in table.turns():
        wanted = stairs.squares[player.score]
        if await table.roll_one(player) == wanted:
            table.award(player, 1, threw(wanted))
        else:
            table.announce(missed(player.name))
        if player.score == len(stairs.squares):
            break
    return Outcome([player], msg("first up and down"))
