from companion.games.common.bank import BANK, BANK_OPTIONS, IN_FULL, bankers, settle, take_bets
from companion.games.common.reasons import EACH_FACE, so_many
from companion.referee import BettingLayout, Blurb, Kind, Names, Outcome, Table, game, msg


@game(
    id="fortuna",
    names=Names("Fortuna", "Fortuna", "Fortuna"),
    kind=Kind.BETTING,
    dice=3,
    typical_throws=6,
    board=BettingLayout(EACH_FACE),
    options=BANK_OPTIONS,
    blurb=Blurb(msg("Pick a face and cheer for it on three dice."), minutes=15, age=7),
    card=[
        msg("Bet on a face, and the banker throws three dice."),
        msg("You gain your stake once for each die that shows your face, and lose it if none does."),
        BANK,
    ],
    rulings=[IN_FULL],
)
async def fortuna(table: Table, purse: int, laps: int) -> Outcome:
    table.deal(purse)
    for banker in bankers(table, laps):
        if bets := await take_bets(table, banker, EACH_FACE):
            throw = await table.roll(banker)
            for player, bet in bets.items():
                face = int(bet.on)
                settle(table, banker, player, bet.stake * (throw.count(face) or -1), so_many(throw, face))
    return table.highest_wins()
