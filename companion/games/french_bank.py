from companion.games.common.bank import IN_FULL, bankers, hit_or_miss, settle, take_bet
from companion.games.common.options import purse
from companion.games.common.reasons import between
from companion.referee import BettingLayout, Blurb, Example, Kind, Names, Outcome, Table, game, msg

TOTALS = {"manque": range(5, 8), "passe": range(14, 17)}
FIELDS = {"manque": msg("Manque 5–7"), "passe": msg("Passe 14–16")}


@game(
    id="french-bank",
    names=Names("French Bank", "Fransk bank", "Fransk bank"),
    kind=Kind.BETTING,
    dice=3,
    adds_up=True,
    typical_throws=13,
    board=BettingLayout(FIELDS, aim=msg("Do not run out of points")),
    options=[purse(20)],
    blurb=Blurb(msg("Bet low or high, and dread the banker’s 1s."), minutes=15, age=9),
    card=[
        msg("Each in turn bets on manque, 5 to 7, or passe, 14 to 16, and throws. Then the banker throws."),
        msg("Two or three 1s from the banker take every stake. Otherwise a hit wins and a miss loses."),
        msg("The bank moves left each round. Whoever first has no points loses, and the others win."),
    ],
    rulings=[msg("A hit gains its stake once."), IN_FULL],
    examples=[Example((1, 2, 3), msg("Manque wins")), Example((4, 5, 6), msg("Passe wins"))],
)
async def french_bank(table: Table, purse: int) -> Outcome:
    table.deal(purse)
    for banker in bankers(table, laps=None):
        attempts = []
        for player in table.others(banker):
            bet = await take_bet(table, player, FIELDS)
            table.need = between(TOTALS[bet.on])
            total = table.add_up(await table.roll(player))
            player.note = msg(
                "{stake} on {field}, threw {total}", stake=bet.stake, field=FIELDS[bet.on], total=total
            )
            attempts.append((player, bet, total))
        table.need = msg("Two 1s take every stake")
        bank_sweeps = (await table.roll(banker)).count(1) >= 2
        for player, bet, total in attempts:
            wins = total in TOTALS[bet.on] and not bank_sweeps
            why = msg("the banker threw 1s") if bank_sweeps else hit_or_miss(total, wins)
            settle(table, banker, player, bet.stake if wins else -bet.stake, why)
        if broke := table.empty_handed():
            break
    return table.all_win_but(broke, msg("points left at the end"))
