from companion.games.common.reasons import keeps_all, so_many
from companion.referee import Blurb, Kind, Names, Outcome, Ring, Table, Unit, game, has_any, msg


@game(
    id="one-two-three",
    names=Names("One, Two, Three", "1, 2, 3", "1, 2, 3"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=50,
    board=Ring(
        unit=Unit.MATCHES,
        pot=True,
        ahead="nobody",
        aim=msg("Put the last match in the pot"),
        faces={1: "left", 2: "right", 3: "pot"},
    ),
    blurb=Blurb(msg("Matches wander about, and the last one wins it all."), minutes=10, age=5),
    card=[
        msg("You have six matches. Each 3 puts one in the pot, each 1 sends one left, and each 2 one right."),
        msg("With none you wait until you are given some. Whoever puts the last match in the pot wins."),
    ],
    rulings=[msg("The 3s are paid first, then the 1s, then the 2s.")],
)
async def one_two_three(table: Table) -> Outcome:
    table.deal(6)
    for player in filter(has_any, table.turns()):
        throw = await table.roll(player)
        for face, receiver in [(3, table.pot), (1, table.left_of(player)), (2, table.right_of(player))]:
            table.transfer(player, receiver, throw.count(face), so_many(throw, face))
        if min(throw) > 3:
            table.announce(keeps_all(player, table.unit))
        if table.in_play() == 0:
            break
    return Outcome([player], msg("put the last match in the pot"))
