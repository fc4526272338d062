"""The prompt, from which the page builds its controls."""

from collections.abc import Iterator
from itertools import compress

from msgspec.structs import replace

from companion.messages import nmsg
from companion.referee.moves import Bet, Stop, spaced
from companion.referee.offers import (
    Adding,
    AnyOffer,
    Betting,
    Bidding,
    Choosing,
    Covering,
    Joining,
    Keeping,
    Solving,
    Throwing,
)
from companion.referee.prompts import Prompt, Risk
from companion.robots.choices import must_throw
from companion.table.game.company import level_of, mover_of
from companion.table.game.snapshot import Match
from companion.web.views.log import Json, choice_view
from companion.wording import Wording


def prompt_view(prompt: Prompt, match: Match, words: Wording) -> Json:
    return {
        "player": prompt.player.name,
        "question": words(prompt.question or nmsg("Throw {n} die", "Throw {n} dice", match.state()["dice"])),
        "offers": [_kind(offer) | _details(offer, prompt, match, words) for offer in _offers(prompt, match)],
        "has_a_choice": not must_throw(prompt),
        "aside": prompt.aside,
        "open_seats": any(isinstance(offer, Joining) for offer in prompt.any_time),
        "takes_points": any(isinstance(offer, Adding) for offer in prompt.any_time),
        "secret": prompt.secret,
        "risk": prompt.risk and _risk_view(prompt, prompt.risk, words),
    }


def _offers(prompt: Prompt, match: Match) -> Iterator[AnyOffer]:
    """The prompt's offers, without the choices that are a robot's to make."""
    for offer in prompt.offers:
        if match.record.company.robots and isinstance(offer, Choosing):
            movers = (mover_of(choice.move, prompt, match.table.players) for choice in offer.choices)
            for_people = [not (name and level_of(match.record, name)) for name in movers]
            if any(for_people):
                yield replace(offer, choices=list(compress(offer.choices, for_people)))
        else:
            yield offer


def _risk_view(prompt: Prompt, risk: Risk, words: Wording) -> Json:
    keeps = prompt.keeping.keeps if prompt.keeping else [prompt.aside]
    why_no_stop = None if prompt.allows(Stop()) else risk.why_no_stop
    return {
        "label": words(risk.label),
        "by_keep": {spaced(keep) if prompt.keeping else "": risk.chance(keep) for keep in keeps},
        "why_no_stop": why_no_stop and words(why_no_stop),
    }


def _kind(offer: AnyOffer) -> Json:
    return {"kind": type(offer).__name__.lower(), "verb": offer.answered_by().verb()}


def _details(offer: AnyOffer, prompt: Prompt, match: Match, words: Wording) -> Json:
    match offer:
        case Throwing():
            return {
                "count": offer.count,
                "letters": offer.letters,
                "wild": offer.wild,
                "odd_last": offer.odd_last,
                "uncovered": offer.uncovered,
            }
        case Bidding():
            lowest = {choice.dice[0]: len(choice.dice) for choice in reversed(offer.choices)}
            return {"lowest": lowest, "most": len(offer.choices[-1].dice)}
        case Choosing():
            choices = [choice_view(choice, words) for choice in offer.choices]
            return {"choices": choices, "ends_the_game": offer.ends_the_game}
        case Keeping():
            return {"showing": sorted(offer.showing), "keeps": offer.keeps}
        case Betting():
            fields = [{"id": field, "label": words(label)} for field, label in offer.fields.items()]
            return {"most": offer.most, "fields": fields, "same": _same_bet(offer, prompt, match)}
        case Covering():
            return {
                "most": offer.most,
                "bets": [{"seat": seat, "stake": stake} for seat, stake in offer.stakes.items()],
            }
        case Solving():
            return {"dice": offer.dice, "lowest": offer.targets[0], "highest": offer.targets[-1]}
    raise NotImplementedError(offer)


def _same_bet(offer: Betting, prompt: Prompt, match: Match) -> Json | None:
    for call in reversed(match.calls):
        if call.prompt.player is prompt.player and isinstance(bet := call.move, Bet):
            return None if offer.objection(bet) else {"stake": bet.stake, "on": bet.on}
    return None
