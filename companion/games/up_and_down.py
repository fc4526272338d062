from companion.games.common.races import FIRST_TO_THE_END
from companion.games.common.reasons import threw
from companion.referee import FACES, Blurb, Kind, Names, Outcome, Table, Track, Unit, game, msg

STAIRS = [*FACES, *reversed(FACES)]


@game(
    id="up-and-down",
    names=Names("Up and Down", "Upp och ner", "Opp og ned"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=213,
    board=Track(STAIRS, unit=Unit.STEPS, aim=FIRST_TO_THE_END),
    blurb=Blurb(msg("Up the stairs and down again, a step at a time."), minutes=20, age=5),
    card=[msg("Throw 1 up to 6 and then 6 down to 1, in order, one throw a turn. The first back down wins.")],
)
async def up_and_down(table: Table) -> Outcome:
    for player in table.turns():
        wanted = STAIRS[player.score]
        if await table.roll_one(player) == wanted:
            table.award(player, 1, threw(wanted))
        if player.score == len(STAIRS):
            break
    return Outcome([player], msg("first up and down"))
