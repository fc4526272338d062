from companion.games.common.bank import bankers, settle, take_bet
from companion.games.common.options import purse
from companion.games.common.reasons import threw
from companion.referee import BettingLayout, Kind, Names, Outcome, Table, game, msg

TOTALS = {"manque": range(5, 8), "passe": range(14, 17)}
FIELDS = {"manque": msg("Manque 5–7"), "passe": msg("Passe 14–16")}


@game(
    id="french-bank",
    names=Names("French Bank", "Fransk bank", "Fransk bank"),
    kind=Kind.BETTING,
    dice=3,
    typical_throws=0,
    board=BettingLayout(FIELDS),
    options=[purse(20)],
    card=[
        msg(
            "Each in turn bets on manque, 5 to 7, or on passe, 14 to 16, and throws. Then the banker throws."
        ),
        msg("Two or three 1s from the banker take every stake. Otherwise a hit wins and a miss loses."),
        msg("The bank moves left each round. Whoever first has no points loses, and the others win."),
    ],
    rulings=[msg("A hit gains its stake once. The bank always pays in full.")],
)
async def french_bank(table: Table, purse: int) -> Outcome:
    table.deal(purse)
    for banker in bankers(table, laps=None):
        attempts = []
        for player in table.others(banker):
            bet = await take_bet(table, player, FIELDS)
            attempts.append((player, bet, sum(await table.roll(player))))
        bank_sweeps = (await table.roll(banker)).count(1) >= 2
        for player, bet, total in attempts:
            if bank_sweeps:
                settle(table, banker, player, -bet.stake, msg("the banker threw 1s"))
            else:
                settle(
                    table, banker, player, bet.stake if total in TOTALS[bet.on] else -bet.stake, threw(total)
                )
        if broke := table.empty_handed():
            break
    return table.all_win_but(broke, msg("points left at the end"))
