"""Games in which one player holds the bank and the others bet against it."""

from collections.abc import Iterator, Mapping

from companion.games.common.options import purse
from companion.referee import Message, Number, Player, Table, msg
from companion.referee.moves import Bet
from companion.referee.offers import PASSING, Betting

BANK_OPTIONS = [purse(20), Number("laps", msg("Times that each holds the bank"), 2, 1, 10)]
BANK = msg(
    "The bank moves one seat left each round, and the most points win. The others bet what they like of "
    "their points, or pass. The bank always pays in full, even if that takes it below zero."
)

Fields = Mapping[str, Message | str]


def bankers(table: Table, laps: int | None) -> Iterator[Player]:
    for _ in table.rounds(laps and laps * len(table.players)):
        for player in table.players:
            player.note, player.marks = None, {}
        table.opener().note = msg("bank")
        yield table.opener()


async def take_bet(table: Table, player: Player, fields: Fields, may_pass: bool = True) -> Bet | None:
    or_pass = [PASSING] if may_pass else []
    bet = await table.ask(player, msg("Place a bet"), Betting(player.score, fields), *or_pass)
    if not isinstance(bet, Bet):
        return None
    player.marks = {bet.on or "": bet.stake}
    player.note = msg("{stake} on {field}", stake=bet.stake, field=fields[bet.on]) if bet.on else _staked(bet)
    return bet


async def take_bets(table: Table, banker: Player, fields: Fields) -> dict[Player, Bet]:
    """From the banker's left, of all who have points."""
    bettors = (player for player in table.others(banker) if player.score > 0)
    return {player: bet for player in bettors if (bet := await take_bet(table, player, fields))}


def settle(table: Table, banker: Player, player: Player, gain: int, why: Message) -> None:
    """A gain below zero is paid to the bank."""
    if gain > 0:
        table.transfer(banker, player, gain, why, on_credit=True)
    else:
        table.transfer(player, banker, -gain, why)


def _staked(bet: Bet) -> Message:
    return msg("stakes {stake}", stake=bet.stake)
