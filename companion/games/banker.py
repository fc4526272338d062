from companion.games.common.bank import BANK, BANK_OPTIONS, bankers, settle, take_bets
from companion.referee import BettingLayout, Kind, Names, Outcome, Table, Variant, game, msg

FORFEIT = Variant(
    "forfeit", msg("A miss pays"), {"no": msg("the difference"), "yes": msg("the stake and the difference")}
)


@game(
    id="banker",
    names=Names("Banker", "Bankirspelet", "Bankørspillet"),
    kind=Kind.BETTING,
    dice=1,
    typical_throws=0,
    board=BettingLayout({}),
    options=[*BANK_OPTIONS, FORFEIT],
    card=[
        msg("Bet, and the banker throws a die. Then each who bet throws it too."),
        msg("The banker’s face gains five times your stake. Any other pays the bank the difference in pips."),
    ],
    rulings=[BANK, msg("A miss keeps its stake, unless you choose otherwise.")],
)
async def banker(table: Table, purse: int, laps: int, forfeit: str) -> Outcome:
    table.deal(purse)
    for bank in bankers(table, laps):
        if bets := await take_bets(table, bank, {}):
            target = await table.roll_one(bank)
            for player, bet in bets.items():
                if miss := abs(await table.roll_one(player) - target):
                    loss = miss + (bet.stake if forfeit == "yes" else 0)
                    settle(
                        table,
                        bank,
                        player,
                        -loss,
                        msg("{miss} from the banker’s {face}", miss=miss, face=target),
                    )
                else:
                    settle(table, bank, player, 5 * bet.stake, msg("the same face as the banker"))
    return table.highest_wins()
