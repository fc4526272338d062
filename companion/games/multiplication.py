from companion.games.common.picking import use_up
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import times
from companion.referee import FACES, Blurb, Checklist, Kind, Names, Outcome, Table, game, msg


@game(
    id="multiplication",
    names=Names("Multiplication", "Multiplikationsspelet", "Gangespillet"),
    kind=Kind.ARITHMETIC,
    dice=1,
    typical_throws=24,
    board=Checklist({str(factor): f"×{factor}" for factor in FACES}),
    blurb=Blurb(msg("Use your ×6 now, or wait for a better throw?"), minutes=5, age=8),
    card=[
        msg("Throw six times, and multiply each throw by one of 1 to 6 that you have not used."),
        MOST_POINTS,
    ],
)
async def multiplication(table: Table) -> Outcome:
    for player in table.turns(1):
        unused, thrown = list(FACES), []
        while unused:
            face = await table.roll_one(player)
            factor = await use_up(table, player, msg("Pick a multiplier for {face}", face=face), unused)
            thrown.append(face)
            player.marks[str(factor)] = face * factor
            table.award(player, face * factor, times(face, factor))
        best = sum(face * factor for face, factor in zip(sorted(thrown), FACES, strict=True))
        table.announce(msg("The best that these throws allowed was {points}", points=best))
    return table.highest_wins()
