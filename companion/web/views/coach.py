"""What the coach says."""

from companion.messages import Message, msg, nmsg
from companion.referee.boards import Unit
from companion.robots.advice import Measure
from companion.robots.hints import Hint, amount, tenths
from companion.robots.review import Account, Mistake, Review
from companion.web.views.log import Json
from companion.wording import Wording


def hint_view(hint: Hint, words: Wording) -> Json:
    return {
        "move": str(hint.move),
        "headline": words(hint.headline),
        "why": " ".join(map(words, hint.reasons)),
        "otherwise": hint.otherwise and words(hint.otherwise),
    }


def review_view(review: Review, unit: Unit, words: Wording) -> Json:
    return {
        "key": " ".join(map(words, _key(review))),
        "players": [
            {"name": name, **_account_view(account, review, unit, words)}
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
    has_choices = any(account.choices for account in review.accounts.values())
    notes = [
        (msg("Skill is what the choices cost, so 0 is perfect."), has_choices),
        (msg("Where only the final hand was typed, only its box is judged."), review.has_final_hands),
        (msg("The coach cannot judge bluffing, so that counts as luck too."), review.has_bluffs),
        (msg("The figures are estimates."), has_choices and not review.is_exact),
    ]
    return [luck, *(note for note, holds in notes if holds)]


def _account_view(account: Account, review: Review, unit: Unit, words: Wording) -> Json:
    best = nmsg(
        "Best move in {best} of {n} choice",
        "Best move in {best} of {n} choices",
        account.choices,
        best=account.best_choices,
    )
    luck, skill = _rounded(account, review)
    return {
        "luck": luck,
        "skill": skill if account.choices and (account.lost or not account.slips) else None,
        "summary": words(best if account.choices else msg("No choices to judge")),
        "slips": [_slip_view(slip, unit, words) for slip in account.slips],
    }


def _rounded(account: Account, review: Review) -> tuple[int, int]:
    """Luck and skill as whole numbers, rounded so that with the usual score they add up to the player's."""
    luck, lost = (round(tenths(figure, review.measure)) for figure in (account.luck, account.lost))
    if review.par is not None and review.measure is Measure.FINAL_SCORE:
        luck = round(review.par + account.luck - account.lost) - round(review.par) + lost
    return luck, -lost


def _slip_view(slip: Mistake, unit: Unit, words: Wording) -> Json:
    cost = amount(slip.cost, slip.measure, unit)
    return {
        "when": words(msg("Round {round}", round=slip.round) if slip.round else msg("At the start")),
        "dice": sorted(slip.dice),
        "text": words(
            msg("“{made}” cost {cost}. Best was “{best}”.", made=slip.made, cost=cost, best=slip.best)
        ),
    }
