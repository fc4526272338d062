"""What the coach says."""

from companion.messages import Message, msg, nmsg
from companion.referee.boards import Unit
from companion.robots.advice import Measure
from companion.robots.hints import Hint, amount, tenths
from companion.robots.review import Account, Review, Slip
from companion.web.views.log import Json
from companion.wording import Wording


def hint_view(hint: Hint, words: Wording) -> Json:
    return {
        "move": str(hint.move),
        "headline": words(hint.headline),
        "why": " ".join(map(words, hint.reasons)),
    }


def review_view(review: Review, unit: Unit, words: Wording) -> Json:
    return {
        "key": " ".join(map(words, _key(review))),
        "players": [
            {"name": name, **_account_view(account, review.measure, unit, words)}
            for name, account in review.accounts.items()
        ],
    }


def _key(review: Review) -> list[Message]:
    if review.measure is Measure.CHANCE:
        luck = msg("Luck is what the dice did to the chance of winning, in percentage points.")
    elif review.par is None:
        luck = msg("Luck is how much more the dice gave than the table’s average.")
    else:
        luck = msg("Luck is how much more the dice gave than the usual {par} points.", par=round(review.par))
    if not any(account.choices for account in review.accounts.values()):
        return [luck]
    skill = msg("Skill is what the choices cost, so 0 is perfect.")
    return [luck, skill] if review.is_exact else [luck, skill, msg("The figures are estimates.")]


def _account_view(account: Account, measure: Measure, unit: Unit, words: Wording) -> Json:
    best = nmsg(
        "Best move in {best} of {n} choice",
        "Best move in {best} of {n} choices",
        account.choices,
        best=account.best_choices,
    )
    return {
        "luck": round(tenths(account.luck, measure)),
        "skill": -round(tenths(account.lost, measure)) if account.choices else None,
        "summary": words(best if account.choices else msg("No choices to judge")),
        "slips": [_slip_view(slip, unit, words) for slip in account.slips],
    }


def _slip_view(slip: Slip, unit: Unit, words: Wording) -> Json:
    cost = amount(slip.cost, slip.measure, unit)
    return {
        "when": words(msg("Round {round}", round=slip.round) if slip.round else msg("At the start")),
        "dice": sorted(slip.dice),
        "text": words(
            msg("“{made}” cost {cost}. Best was “{best}”.", made=slip.made, cost=cost, best=slip.best)
        ),
    }
