"""Heuristic moves for any game, chosen with no looking ahead."""

from random import Random

from companion.referee.moves import Bet, Dice, Keep, Move, Pass, Stop
from companion.referee.offers import Betting, Choosing, Covering, Keeping, Solving
from companion.referee.prompts import Prompt
from companion.referee.table import Table
from companion.robots.advice import THROW
from companion.robots.choices import moves_of, own_offers, stake_to_lead, worth_of_stopping

STOP_RATE = 0.6  # How often a turn that has any points is stopped.
TOO_RISKY = 0.4


def heuristic_move(prompt: Prompt, rng: Random) -> Move:
    first, *others = own_offers(prompt)
    if isinstance(first, Solving):
        return next(iter(moves_of(first)), Stop())
    if others and prompt.may_end_the_turn and _would_stop(prompt, rng):
        return Stop()
    match first:
        case Keeping():
            return Keep(max(first.keeps, key=_alikeness))
        case Betting():
            stake = rng.randint(1, max(1, first.most // 4))
            return Bet(stake, rng.choice(list(first.fields) or [""]))
        case Choosing() if first.choices[0].worth is not None:
            return max(first.choices, key=lambda choice: choice.worth or 0).move
    return THROW if prompt.throwing else random_move(prompt, rng)


def move_for_lead(prompt: Prompt, table: Table, rng: Random) -> Move:
    """A move like `heuristic_move`'s, except that it bets only to take the lead."""
    first = prompt.offers[0]
    if not isinstance(first, Betting | Covering):
        return heuristic_move(prompt, rng)
    if not (stake := stake_to_lead(prompt, table)) and prompt.allows(Pass()):
        return Pass()
    if isinstance(first, Covering):
        return moves_of(first)[0]
    return Bet(min(max(1, stake), first.most), rng.choice(list(first.fields) or [""]))


def random_move(prompt: Prompt, rng: Random) -> Move:
    """A random move, with each of the player's own offers equally likely."""
    return rng.choice(rng.choice([moves for offer in own_offers(prompt) if (moves := moves_of(offer))]))


def _would_stop(prompt: Prompt, rng: Random) -> bool:
    worth = worth_of_stopping(prompt)
    if worth is None and prompt.risk:
        return prompt.risk.chance(prompt.aside) > TOO_RISKY
    return worth != 0 and rng.random() < STOP_RATE


def _alikeness(keep: Dice) -> tuple[bool, int, int]:
    return len(set(keep)) == 1, len(keep), sum(keep)
