from companion.games.common.patterns import showing
from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.games.common.reasons import keeps_all, threw
from companion.referee import Blurb, Kind, Names, Outcome, Ring, Table, Unit, game, msg


@game(
    id="one-and-six",
    names=Names("One and Six", "1:an och 6:an", "Eneren og sekseren"),
    kind=Kind.LUCK,
    dice=2,
    typical_throws=12,
    board=Ring(unit=Unit.MATCHES, pot=True, ahead="fewest", aim=FIRST_WITH_NONE, faces={1: "left", 6: "pot"}),
    blurb=Blurb(msg("Three matches to lose, and it is over in a flash."), minutes=5, age=5),
    card=[
        msg("You have three matches, and the first to hold none wins."),
        msg("A 1 sends one left, and a 6 one to the pot. 1+1, 6+6 and 1+6 all do both, in that order."),
    ],
)
async def one_and_six(table: Table) -> Outcome:
    table.deal(3)
    for player in table.turns():
        hits = showing(await table.roll(player), 1, 6)
        if 1 in hits or len(hits) == 2:
            table.transfer(player, table.left_of(player), 1, threw(*hits))
        if 6 in hits or len(hits) == 2:
            table.transfer(player, table.pot, 1, threw(*hits))
        if not hits:
            table.announce(keeps_all(player, table.unit))
        if player.score == 0:
            break
    return first_with_none(player)
