from companion.games.common.patterns import alike, showing
from companion.games.common.races import BELOW_ZERO, first_to
from companion.games.common.reasons import as_sum, so_many, threw
from companion.referee import Blurb, Example, Kind, Names, Only, Outcome, Race, Table, Variant, game, msg

END = Variant(
    "end", msg("The game ends"), {"points": msg("at 100 points"), "rounds": msg("after ten rounds")}
)
CAESAR = (1, 3, 4, 6)


@game(
    id="hail-caesar",
    names=Names("Hail Caesar", "Hell Caesar", "Hill Cæsar"),
    kind=Kind.LUCK,
    dice=4,
    adds_up=True,
    typical_throws=20,
    board=Race(faces={face: face for face in CAESAR}),
    options=[END],
    blurb=Blurb(msg("One imperial throw wins the game on the spot."), minutes=5, age=7),
    card=[
        msg("1s, 3s, 4s and 6s score their pips, and 1 3 4 6 together wins at once."),
        msg("A pair earns 5 more, three alike 10, and four alike 20."),
        msg("Four 1s take their 20 from your left neighbour."),
        Only(msg("The first to 100 wins."), "end", ["points"]),
        Only(msg("The most points after ten rounds win."), "end", ["rounds"]),
    ],
    rulings=[msg("Four 2s or 5s earn only 10."), BELOW_ZERO],
    examples=[Example((1, 3, 4, 6), msg("Wins at once")), Example((2, 5, 6, 6), 17)],
)
async def hail_caesar(table: Table, end: str) -> Outcome:
    table.goal = 100 if end == "points" else None
    for player in table.turns(10 if end == "rounds" else None):
        throw = await table.roll(player)
        if set(throw) == set(CAESAR):
            return Outcome([player], threw(*CAESAR))
        if counted := showing(throw, *CAESAR):
            table.award(player, table.add_up(counted), as_sum(counted))
        if throw.count(1) == 4:
            table.transfer(table.left_of(player), player, 20, so_many(throw, 1), on_credit=True)
        else:
            for face in alike(throw, 2):
                table.award(player, bonus(face, throw.count(face)), so_many(throw, face))
        if end == "points" and player.score >= 100:
            return first_to(player, 100)
    return table.highest_wins()


def bonus(face: int, count: int) -> int:
    return 20 if count == 4 and face in CAESAR else 10 if count >= 3 else 5
