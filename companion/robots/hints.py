"""Puts the best move and its reasons into words."""

from typing import NamedTuple

from companion.messages import Message, msg
from companion.referee.boards import Checklist, Unit
from companion.referee.expressions import typeset
from companion.referee.moves import Bet, Cover, Keep, Move, Pick, Say, Solve, spaced
from companion.referee.offers import Betting
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategy import Position, strategy_for


class Hint(NamedTuple):
    move: Move
    headline: Message
    reasons: list[Message]
    otherwise: Message | None = None  # The best move if what the headline assumes is not so.


def hint_from(advice: Advice, position: Position) -> Hint:
    referee, strategy = position.referee, strategy_for(position.referee.setup)
    best, *others = advice.ranked
    reasons = [strategy.why(position, best), _forecast(advice)]
    if others and advice.measure is not Measure.NONE:
        cost, next_best = advice.cost_of(others[0]), named(others[0], referee)
        if tenths(cost, advice.measure):
            price = amount(cost, advice.measure, referee.table.unit)
            if advice.measure is Measure.LOSS:
                reasons.append(msg("Next best: {move}, which costs {cost} more.", move=next_best, cost=price))
            else:
                reasons.append(msg("Next best: {move}, which costs {cost}.", move=next_best, cost=price))
        else:
            reasons.append(msg("About as good: {move}.", move=next_best))
    return Hint(best, named(best, referee), [reason for reason in reasons if reason])


def hint_either_way(throwing_on: Hint, final: Hint, leads_with_final: bool) -> Hint:
    """Joins the hints for a typed hand that may be a turn's first throw, or its last."""
    if throwing_on.move == final.move:
        return final
    if_left = msg("If you have a throw left: {move}", move=throwing_on.headline)
    if_final = msg("If this is your final hand: {move}", move=final.headline)
    hint, headline, other = (
        (final, if_final, if_left) if leads_with_final else (throwing_on, if_left, if_final)
    )
    return Hint(hint.move, headline, hint.reasons, other)


def named(move: Move, referee: Referee) -> Message:
    """A legal move worded as an instruction, such as "Keep 6 6"."""
    prompt = referee.prompt
    assert prompt
    match move:
        case Keep(()):
            return msg("Throw all again")
        case Keep(dice):
            return msg("Keep {dice}", dice=spaced(dice))
        case Bet(stake, ""):
            return msg("Bet {stake}", stake=stake)
        case Bet(stake, field):
            [fields] = [offer.fields for offer in prompt.offers if isinstance(offer, Betting)]
            return msg("Bet {stake} on {field}", stake=stake, field=fields[field])
        case Cover(seats):
            return msg("Cover {names}", names=[referee.table.in_seat(seat).name for seat in seats])
        case Solve(expression):
            return msg("Answer {sum}", sum=typeset(expression))
        case Pick() if isinstance(referee.table.board, Checklist) and _strikes_out(move, prompt):
            return msg("Strike out {box}", box=_label(move, prompt))
        case Pick():
            return msg("Pick {choice}", choice=_label(move, prompt))
    if move == THROW:
        return msg("Throw")
    label = _label(move, prompt)
    return msg("Say {claim}", claim=label) if isinstance(move, Say) or isinstance(label, str) else label


def tenths(worth: float, measure: Measure) -> float:
    """A worth as it is shown: rounded to one decimal, and in per cent if it is a chance."""
    return round(worth * (100 if measure is Measure.CHANCE else 1), 1)


def amount(worth: float, measure: Measure, unit: Unit) -> Message:
    shown = tenths(worth, measure)
    if measure is Measure.CHANCE:
        return msg("{amount} percentage points", amount=shown)
    if measure is Measure.LEAD and unit is not Unit.POINTS:
        return msg("{amount} of the lead", amount=shown)
    return msg("{amount} lives", amount=shown) if unit is Unit.LIVES else msg("{amount} points", amount=shown)


def _label(move: Move, prompt: Prompt) -> Message | str:
    return next((choice.label for choice in prompt.choices if choice.move == move), str(move))


def _strikes_out(move: Move, prompt: Prompt) -> bool:
    return any(choice.move == move and choice.worth == 0 for choice in prompt.choices)


def _forecast(advice: Advice) -> Message | None:
    worth, percent = round(advice.worth), min(100, max(0, round(100 * advice.worth)))
    match advice.measure:
        case Measure.FINAL_SCORE if advice.is_exact:
            return msg("On average you then end on {score}.", score=worth)
        case Measure.FINAL_SCORE:
            return msg("You then end on roughly {score}: this game is too large to solve.", score=worth)
        case Measure.TURN:
            return msg("On average the turn then gives {score}.", score=tenths(advice.worth, advice.measure))
        case Measure.LOSS:
            return msg(
                "On average the turn then costs {score}.", score=tenths(abs(advice.worth), advice.measure)
            )
        case Measure.CHANCE if advice.is_exact:
            return msg("You then win {times} games in 100.", times=percent)
        case Measure.CHANCE:
            return msg("You then win roughly {times} games in 100.", times=percent)
        case Measure.LEAD:
            return msg("It did best when the coach tried the moves out.")
    return None
