from companion.games.common.bank import BANK, BANK_OPTIONS, IN_FULL, bankers, settle, take_bets
from companion.games.common.reasons import throw_for
from companion.referee import (
    BettingLayout,
    Blurb,
    Kind,
    Message,
    Names,
    Only,
    Outcome,
    Table,
    Variant,
    game,
    msg,
)

FORFEIT = Variant(
    "forfeit", msg("A miss pays"), {"no": msg("the difference"), "yes": msg("the stake and the difference")}
)


@game(
    id="banker",
    names=Names("Banker", "Bankirspelet", "Bankørspillet"),
    kind=Kind.BETTING,
    dice=1,
    typical_throws=17,
    board=BettingLayout({}, msg("Stakes on throwing the same face as the banker")),
    options=[*BANK_OPTIONS, FORFEIT],
    blurb=Blurb(msg("Match the banker’s die and win five times over."), minutes=15, age=8),
    card=[
        msg("Bet, and the banker throws a die. Then each who bet throws it too."),
        msg("The banker’s face gains five times your stake. Any other pays the bank the difference in pips."),
        BANK,
    ],
    rulings=[
        Only(msg("A miss keeps its stake."), "forfeit", ["no"]),
        Only(msg("A miss loses its stake too."), "forfeit", ["yes"]),
        IN_FULL,
    ],
)
async def banker(table: Table, purse: int, laps: int, forfeit: str) -> Outcome:
    table.deal(purse)
    for bank in bankers(table, laps):
        if bets := await take_bets(table, bank, {}):
            target = await table.roll_one(bank, msg("Throw the face that the others must match"))
            table.note = msg("The banker threw {face}", face=target)
            for player, bet in bets.items():
                table.need = throw_for(target)
                miss = abs(await table.roll_one(player) - target)
                settle(table, bank, player, *gain(bet.stake, miss, forfeit == "yes"))
    return table.highest_wins()


def gain(stake: int, miss: int, forfeit: bool) -> tuple[int, Message]:
    if not miss:
        return 5 * stake, msg("the same face as the banker")
    return -miss - (stake if forfeit else 0), msg("{miss} away from the banker’s face", miss=miss)
