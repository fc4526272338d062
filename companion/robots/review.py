"""Reviews a finished game, telling each player's luck from their skill."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from companion.messages import Message
from companion.referee.game import Kind
from companion.referee.moves import Dice, Keep, Roll
from companion.referee.referee import Referee
from companion.robots.advice import Measure, Regret
from companion.robots.choices import as_a_choice, candidates, is_for_another, own_offers
from companion.robots.hints import named, tenths
from companion.robots.strategy import Position, strategy_for

COSTLIEST = 3
MOST_SEARCHES = 120  # In a game that has more choices, each gets less effort.


class Mistake(NamedTuple):
    number: int  # The move's number, from 1.
    round: int
    dice: Dice
    made: Message
    best: Message
    cost: float
    measure: Measure


class Account(NamedTuple):
    luck: float
    lost: float  # What the choices cost, compared with the best ones.
    choices: int
    best_choices: int
    slips: Sequence[Mistake]


class Review(NamedTuple):
    measure: Measure  # The unit of `luck` and `lost`: the final score, or the chance of winning.
    par: float | None  # The mean score of best play. If None, luck is relative to the other players.
    is_exact: bool
    accounts: dict[str, Account]
    has_final_hands: bool
    has_bluffs: bool = False  # They cannot be judged, and so count as luck.


def review_of(game: Referee, rng: Random, final_hands: Collection[int] = ()) -> Review:
    """Splits each player's result into what their choices cost, and luck, which is the rest.

    `final_hands` are the numbers of the throws that may stand for a whole turn, whose keeps are not known.
    """
    strategy, players = strategy_for(game.setup), game.table.players
    unknown = {number for number in final_hands if not isinstance(game.calls[number].move, Keep)}
    judged = _costed_choices(game, rng, unknown)
    measures = [slip.measure for slips in judged.values() for slip in slips]
    by_score = _is_told_by_the_scores(game, measures)
    opening = strategy.advise(Position(Referee(game.setup), rng))
    par = opening.worth if opening.measure is Measure.FINAL_SCORE else None
    is_a_chance = par is None and (not by_score or measures.count(Measure.CHANCE) * 2 >= len(measures))
    lost = [
        sum(slip.cost for slip in judged[player.name] if (slip.measure is Measure.CHANCE) == is_a_chance)
        for player in players
    ]
    luck = _luck_in_chances(game, lost) if is_a_chance else _luck_in_points(game, lost, par)
    scale = max(1, *(abs(player.score) for player in players))
    accounts = {
        player.name: _account(luck[seat], lost[seat], judged[player.name], scale)
        for seat, player in enumerate(players)
    }
    measure = Measure.CHANCE if is_a_chance else Measure.FINAL_SCORE
    return Review(measure, par, opening.is_exact, accounts, bool(unknown), game.setup.game.kind is Kind.BLUFF)


def _is_told_by_the_scores(game: Referee, measures: Collection[Measure]) -> bool:
    """Whether the scores say how everybody fared. They may not after a knock-out or a win on the spot."""
    players = game.table.players
    is_even = len(players) > 1 and len({player.score for player in players}) == 1
    if game.setup.game.board.ahead == "nobody" or (
        is_even and game.outcome and len(game.outcome.winners) == 1
    ):
        return False
    return Measure.LOSS in measures or not any(player.out for player in players)


def _costed_choices(game: Referee, rng: Random, final_hands: Collection[int]) -> dict[str, list[Mistake]]:
    """Each player's choices with what they cost, those that cost nothing included."""
    strategy, referee = strategy_for(game.setup), Referee(game.setup)
    judged: dict[str, list[Mistake]] = {player.name: [] for player in game.table.players}
    choices = {place for place, call in enumerate(game.calls) if _is_a_choice(game, place, judged)}
    position = Position(referee, rng, effort=min(1, MOST_SEARCHES / max(1, len(choices))))
    for place, call in enumerate(game.calls):
        here = replace(position, is_final_hand=place in final_hands)
        if place in choices and (regret := strategy.regret(here, as_a_choice(call.move))):
            judged[call.prompt.player.name].append(_slip(referee, game, regret))
        referee.play(call.move)
    return judged


def _is_a_choice(game: Referee, place: int, players: Collection[str]) -> bool:
    call = game.calls[place]
    is_their_own = any(type(call.move) is offer.answered_by() for offer in own_offers(call.prompt))
    is_their_own &= call.prompt.player.name in players and not is_for_another(call.move)
    return is_their_own and len(candidates(call.prompt)) > 1


def _slip(referee: Referee, game: Referee, regret: Regret) -> Mistake:
    call, last = game.calls[len(referee.calls)], referee.calls[-1:]
    own = [each for each in last if each.prompt.player.name == call.prompt.player.name]
    dice = next(((*each.prompt.aside, *each.move.dice) for each in own if isinstance(each.move, Roll)), ())
    made, best = named(as_a_choice(call.move), referee), named(regret.best, referee)
    return Mistake(len(referee.calls) + 1, call.round, dice, made, best, regret.cost, regret.measure)


def _luck_in_points(game: Referee, lost: Sequence[float], par: float | None) -> list[float]:
    sign = -1 if game.setup.game.board.ahead == "fewest" else 1
    at_best = [sign * player.score + cost for player, cost in zip(game.table.players, lost, strict=True)]
    return [score - (fmean(at_best) if par is None else par) for score in at_best]


def _luck_in_chances(game: Referee, lost: Sequence[float]) -> list[float]:
    """Each player's luck as a chance of winning. What one loses by their choices, the others share."""
    assert game.outcome
    players, winners = game.table.players, game.outcome.winners
    at_first = strategy_for(game.setup).chances(Referee(game.setup)) or [1 / len(players)] * len(players)
    return [
        (player in winners) / max(1, len(winners)) - chance + own - (sum(lost) - own) / max(1, len(lost) - 1)
        for player, chance, own in zip(players, at_first, lost, strict=True)
    ]


def _account(luck: float, lost: float, choices: Sequence[Mistake], scale: int) -> Account:
    """A player's totals and costliest slips. To rank them with chances, points are divided by `scale`."""
    slips = [choice for choice in choices if tenths(choice.cost, choice.measure)]
    slips.sort(key=lambda slip: -slip.cost / (1 if slip.measure is Measure.CHANCE else scale))
    return Account(luck, lost, len(choices), len(choices) - len(slips), slips[:COSTLIEST])
