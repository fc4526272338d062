"""Games in which one player holds the bank and the others bet against it."""

from collections.abc import Iterator, Mapping

from companion.games.common.options import purse
from companion.referee import Message, Number, Player, Table, has_any, msg
from companion.referee.moves import Bet
from companion.referee.offers import PASSING, Betting

BANK_OPTIONS = [purse(20), Number("laps", msg("Times that each holds the bank"), 2, 1, 10)]
BANK = msg("The bank moves left each round, and the others bet or pass. The most points win.")
IN_FULL = msg("The bank pays in full, even below zero. Nobody else pays more than they hold.")
PLACE_A_BET = msg("Place a bet")

Fields = Mapping[str, Message | str]


def bankers(table: Table, laps: int | None) -> Iterator[Player]:
    for _ in table.rounds(laps and laps * len(table.players)):
        table.wipe_marks()
        table.wipe_notes()
        table.opener().note = msg("bank")
        yield table.opener()
    table.wipe_marks()


async def take_bet(table: Table, player: Player, fields: Fields) -> Bet:
    """Asks the player for a bet, with no option to pass."""
    bet = await table.ask(player, PLACE_A_BET, Betting(player.score, fields))
    assert isinstance(bet, Bet)
    return _laid_out(player, bet, fields)


async def take_bets(
    table: Table, banker: Player, fields: Fields, question: Message = PLACE_A_BET
) -> dict[Player, Bet]:
    bets = {}
    for player in filter(has_any, table.others(banker)):
        move = await table.ask(player, question, Betting(player.score, fields), PASSING)
        if isinstance(move, Bet):
            bets[player] = _laid_out(player, move, fields)
    return bets


def settle(table: Table, banker: Player, player: Player, gain: int, why: Message) -> None:
    """Clears the player's bet and pays their gain from the bank. A gain below zero is paid to the bank."""
    clear_bet(player)
    if gain > 0:
        table.transfer(banker, player, gain, why, on_credit=True)
    else:
        table.transfer(player, banker, -gain, why)


def hit_or_miss(total: int, is_a_hit: bool) -> Message:
    return msg("{total} is a hit", total=total) if is_a_hit else msg("{total} is a miss", total=total)


def clear_bet(player: Player) -> None:
    player.marks, player.note = {}, None


def _laid_out(player: Player, bet: Bet, fields: Fields) -> Bet:
    player.marks = {bet.on: bet.stake}
    if bet.on:
        player.note = msg("{stake} on {field}", stake=bet.stake, field=fields[bet.on])
    else:
        player.note = msg("stakes {stake}", stake=bet.stake)
    return bet
