from companion.games.common.antes import ANTES, anted_rounds
from companion.games.common.bank import hit_or_miss
from companion.games.common.options import purse, rounds
from companion.games.common.picking import pick_lucky_number
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import threw
from companion.referee import Blurb, Kind, Names, Outcome, Player, Ring, Table, game, msg


@game(
    id="lucky-number",
    names=Names("Lucky Number", "Lyckotalet", "Lykketallet"),
    kind=Kind.BETTING,
    dice=3,
    adds_up=True,
    typical_throws=40,
    board=Ring(pot=True),
    options=[purse(10), rounds(10)],
    blurb=Blurb(msg("Wait for your number while the pot grows."), minutes=10, age=7),
    card=[
        msg("Pick a lucky number from 3 to 18. Each round all pay 1 to the pot and throw once."),
        msg("The lowest number that its owner threw takes the pot, or else the pot carries over."),
        MOST_POINTS,
    ],
    rulings=[msg("The numbers must all differ, and are kept for the whole game."), ANTES],
)
async def lucky_number(table: Table, purse: int, rounds: int) -> Outcome:
    table.deal(purse)
    lucky: dict[Player, int] = {}
    for player in table.players:
        free = [number for number in range(3, 19) if number not in lucky.values()]
        lucky[player] = await pick_lucky_number(table, player, free)
    for antes in anted_rounds(table, rounds, 1):
        if hitters := [player for player in antes if await hits(table, player, lucky[player])]:
            lowest = min(hitters, key=lucky.__getitem__)
            table.take_pot(lowest, threw(lucky[lowest]))
    return table.highest_wins()


async def hits(table: Table, player: Player, number: int) -> bool:
    total = table.add_up(await table.roll(player))
    table.announce(hit_or_miss(total, total == number))
    return total == number
