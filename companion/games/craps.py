from companion.games.common.bank import BANK, BANK_OPTIONS, bankers, clear_bet, settle, take_bets
from companion.games.common.options import short
from companion.referee import (
    BettingLayout,
    Blurb,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Player,
    Table,
    game,
    msg,
)
from companion.referee.moves import Bet, Cover
from companion.referee.offers import PASSING, Covering


@game(
    id="craps",
    names=Names("Craps", "Craps", "Craps"),
    kind=Kind.BETTING,
    dice=2,
    adds_up=True,
    typical_throws=10,
    board=BettingLayout({}, msg("Stakes that the shooter loses")),
    options=BANK_OPTIONS,
    presets=[short(laps=1)],
    blurb=Blurb(msg("The casino’s noisiest game, for points alone."), minutes=20, age=10),
    card=[
        msg("The banker shoots, and covers any bets that they can afford or hands the dice on."),
        msg("7 or 11 wins for the shooter, and 2, 3 or 12 loses. Other totals must come again before a 7."),
        BANK,
    ],
    rulings=[msg("Covered bets are paid at even money. A shooter without points is skipped.")],
    examples=[Example((3, 4), msg("The shooter wins")), Example((1, 1), msg("The shooter loses"))],
)
async def craps(table: Table, purse: int, laps: int) -> Outcome:
    table.deal(purse)
    for shooter in bankers(table, laps):
        if shooter.score <= 0:
            table.announce(msg("{name} has no points to cover a bet with, and is skipped", name=shooter.name))
            continue
        bets = await take_bets(table, shooter, {}, msg("Bet that {name} loses", name=shooter.name))
        if bets and (covered := await cover(table, shooter, bets)):
            for player in bets.keys() - covered:
                clear_bet(player)
            won, why = await shoot(table, shooter)
            for player in covered:
                settle(table, shooter, player, -bets[player].stake if won else bets[player].stake, why)
    return table.highest_wins()


async def cover(table: Table, shooter: Player, bets: dict[Player, Bet]) -> list[Player]:
    stakes = {table.seat_of(player): bet.stake for player, bet in bets.items()}
    covering = [Covering(stakes, shooter.score)] if min(stakes.values()) <= shooter.score else []
    move = await table.ask(shooter, msg("Cover bets, or pass"), *covering, PASSING)
    return [table.in_seat(seat) for seat in move.seats] if isinstance(move, Cover) else []


async def shoot(table: Table, shooter: Player) -> tuple[bool, Message]:
    table.need = msg("7 or 11 wins. 2, 3 or 12 loses")
    point = table.add_up(await table.roll(shooter))
    if point in (7, 11, 2, 3, 12):
        return point in (7, 11), msg("{total} on the first throw", total=point)
    table.note = msg("The point is {point}", point=point)
    while True:
        table.need = msg("Throw {point} before a 7", point=point)
        if (total := table.add_up(await table.roll(shooter))) == point:
            return True, msg("the point came again")
        if total == 7:
            return False, msg("a 7 before the point")
        table.announce(msg("{total} settles nothing", total=total))
