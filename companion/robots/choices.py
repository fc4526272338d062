"""Lists the candidate moves of the player whose turn it is."""

from collections.abc import Iterable

from companion.referee.expressions import answers
from companion.referee.moves import Bet, Challenge, Cover, Keep, Move, Roll, Solve, Stop
from companion.referee.offers import (
    AnyOffer,
    Betting,
    Bidding,
    Choosing,
    Covering,
    Keeping,
    Solving,
    Throwing,
)
from companion.referee.prompts import Prompt
from companion.referee.table import Table
from companion.robots.advice import THROW

LOWEST_BIDS = 12


def own_offers(prompt: Prompt) -> list[AnyOffer]:
    """The prompt's offers except ending the whole game, which is left to the people at the table."""
    return [offer for offer in prompt.offers if not (isinstance(offer, Choosing) and offer.ends_the_game)]


def is_for_another(move: Move) -> bool:
    return isinstance(move, Challenge) and move.seat is not None


def must_throw(prompt: Prompt) -> bool:
    return all(isinstance(offer, Throwing) for offer in own_offers(prompt))


def stake_to_lead(prompt: Prompt, table: Table) -> int:
    """The smallest stake that takes the lead if the leader pays it at even money. 0 for a sole leader."""
    behind = max((other.score for other in table.others(prompt.player)), default=0) - prompt.player.score
    return max(0, behind // 2 + 1)


def candidates(prompt: Prompt, stake: int = 0) -> list[Move]:
    """The legal moves to consider: only a few of the bids, covers, answers and stakes (`stake` is one)."""
    return list(dict.fromkeys(move for offer in own_offers(prompt) for move in moves_of(offer, stake)))


def moves_of(offer: AnyOffer, stake: int = 0) -> list[Move]:
    match offer:
        case Throwing():
            return [THROW]
        case Bidding():
            return [choice.move for choice in offer.choices[:LOWEST_BIDS]]
        case Choosing():
            return [choice.move for choice in offer.choices if not is_for_another(choice.move)]
        case Keeping():
            return list(map(Keep, offer.keeps))
        case Betting():
            stakes = sorted({1, min(stake or max(1, offer.most // 3), offer.most), offer.most})
            return [Bet(each, field) for each in stakes for field in offer.fields or [""]]
        case Covering():
            seats = sorted(offer.stakes, key=offer.stakes.__getitem__)
            return [_covered(offer, order) for order in (seats[::-1], seats, seats[:1])]
        case Solving():
            ways = answers(offer.dice, offer.targets)
            return [Solve(ways[value]) for value in sorted(ways, reverse=True)[:2]]
    raise NotImplementedError(offer)


def as_a_choice(move: Move) -> Move:
    return THROW if isinstance(move, Roll) else move


def worth_of_stopping(prompt: Prompt) -> int | None:
    return next((choice.worth for choice in prompt.choices if isinstance(choice.move, Stop)), None)


def _covered(offer: Covering, seats: Iterable[int]) -> Cover:
    """A cover of as many of the seats' bets as can be afforded, taken in the given order."""
    cover = Cover(())
    for seat in seats:
        if not offer.objection(more := Cover(tuple(sorted([*cover.seats, seat])))):
            cover = more
    return cover
