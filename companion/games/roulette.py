from companion.games.common.bank import BANK, BANK_OPTIONS, IN_FULL, bankers, hit_or_miss, settle, take_bets
from companion.referee import BettingLayout, Blurb, Kind, Names, Outcome, Table, game, msg
from companion.referee.moves import spaced

TOTALS = {"7": [7], "2": [2, 4, 6, 9, 11], "3": [3, 5, 8, 10, 12]}
FIELDS = {field: spaced(totals) for field, totals in TOTALS.items()}


@game(
    id="roulette",
    names=Names("Roulette", "Roulette", "Rulett"),
    kind=Kind.BETTING,
    dice=2,
    adds_up=True,
    typical_throws=6,
    board=BettingLayout(FIELDS),
    options=BANK_OPTIONS,
    blurb=Blurb(msg("Three fields to bet on, and two dice for a wheel."), minutes=15, age=8),
    card=[
        msg("Bet on 7, on 2 4 6 9 11, or on 3 5 8 10 12."),
        msg("The banker throws two dice and takes the bets that miss."),
        BANK,
    ],
    rulings=[
        msg("A bet on 7 gains four times its stake, and one on another field gains its stake."),
        IN_FULL,
    ],
)
async def roulette(table: Table, purse: int, laps: int) -> Outcome:
    table.deal(purse)
    for banker in bankers(table, laps):
        if bets := await take_bets(table, banker, FIELDS):
            total = table.add_up(await table.roll(banker))
            odds = 4 if total == 7 else 1
            for player, bet in bets.items():
                is_a_hit = total in TOTALS[bet.on]
                gain = odds * bet.stake if is_a_hit else -bet.stake
                settle(table, banker, player, gain, hit_or_miss(total, is_a_hit))
    return table.highest_wins()
