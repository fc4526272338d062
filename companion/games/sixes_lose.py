from companion.games.common.reasons import keeps_all, so_many, threw
from companion.referee import Blurb, Kind, Names, Outcome, Player, Ring, Table, Unit, game, has_any, msg, nmsg


@game(
    id="sixes-lose",
    names=Names("Sixes Lose", "6:orna förlorar", "Sekserne taper"),
    kind=Kind.LUCK,
    dice=2,
    typical_throws=28,
    board=Ring(
        unit=Unit.MATCHES,
        pot=True,
        ahead="nobody",
        aim=msg("Hold the last match"),
        faces={1: "pot", 6: "left"},
    ),
    blurb=Blurb(msg("The one game in which a 6 is bad news."), minutes=5, age=5),
    card=[
        msg("You have two matches. Each 1 puts one in the pot, then each 6 sends one left."),
        msg("With none you wait until you are given some."),
        msg("Whoever holds the last match wins by three throws without a 6. A 6 passes it on."),
    ],
    rulings=[msg("The last match never goes to the pot.")],
)
async def sixes_lose(table: Table) -> Outcome:
    table.deal(2)
    for player in filter(has_any, table.turns()):
        throw = await table.roll(player)
        table.transfer(player, table.pot, min(throw.count(1), table.in_play() - 1), so_many(throw, 1))
        table.transfer(player, table.left_of(player), throw.count(6), so_many(throw, 6))
        if not {1, 6} & {*throw}:
            table.announce(keeps_all(player, table.unit))
        if table.in_play() == 1:
            break
    [holder] = table.holders()
    while await throws_a_six(table, holder):
        table.transfer(holder, table.left_of(holder), 1, threw(6))
        holder = table.left_of(holder)
    return Outcome([holder], msg("three throws without a 6"))


async def throws_a_six(table: Table, player: Player) -> bool:
    for to_go in (3, 2, 1):
        table.note = nmsg("{n} throw without a 6 wins", "{n} throws without a 6 win", to_go)
        if 6 in await table.roll(player):
            return True
    return False
