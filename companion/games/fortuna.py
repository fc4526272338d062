from companion.games.common.bank import BANK, BANK_OPTIONS, bankers, settle, take_bets
from companion.games.common.patterns import so_many
from companion.referee import FACES, BettingLayout, Kind, Names, Outcome, Table, game, msg

FIELDS = {str(face): str(face) for face in FACES}


@game(
    id="fortuna",
    names=Names("Fortuna", "Fortuna", "Fortuna"),
    kind=Kind.BETTING,
    dice=3,
    typical_throws=6,
    board=BettingLayout(FIELDS),
    options=BANK_OPTIONS,
    card=[
        msg("Bet on a face, and the banker throws three dice."),
        msg("You gain your stake once for each die that shows your face, and lose it if none does."),
    ],
    rulings=[BANK],
)
async def fortuna(table: Table, purse: int, laps: int) -> Outcome:
    table.deal(purse)
    for banker in bankers(table, laps):
        if bets := await take_bets(table, banker, FIELDS):
            throw = await table.roll(banker)
            for player, bet in bets.items():
                face = int(bet.on or 0)
                hits = throw.count(face)
                settle(table, banker, player, bet.stake * (hits or -1), so_many(hits, face))
    return table.highest_wins()
