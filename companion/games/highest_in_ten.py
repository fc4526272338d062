from companion.games.common.races import BELOW_ZERO, TEN_ROUNDS
from companion.games.common.reasons import threw
from companion.referee import Blurb, Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="highest-in-ten",
    names=Names("Highest in Ten", "Högst på 10 slag", "Høyest på 10 kast"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=40,
    board=ScoreSheet(),
    blurb=Blurb(msg("For once you hope for low throws: your neighbour gets them."), minutes=5, age=5),
    card=[msg("Your pips go to the player on your right, and a 3 also costs you 3."), TEN_ROUNDS],
    rulings=[BELOW_ZERO],
)
async def highest_in_ten(table: Table) -> Outcome:
    for player in table.turns(10):
        table.need = msg("The pips go to {name}", name=table.right_of(player).name)
        face = await table.roll_one(player)
        table.award(table.right_of(player), face, msg("thrown by {name}", name=player.name))
        if face == 3:
            table.award(player, -3, threw(3))
    return table.highest_wins()
