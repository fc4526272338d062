"""What moves that are made on a tablet mean for the throws that wait."""

from collections import Counter

from companion.referee.moves import Keep, Move, Roll, Stop
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.entries import Step, counted, dice_of, followed, replaced, without
from companion.table.camera.events import Conclude, Effect, Forget, Refuse
from companion.table.camera.ledger import Ledger, Typed
from companion.table.camera.questions import Answer, Doubt
from companion.table.camera.serving import next_to_serve
from companion.table.game.snapshot import Change, Snapshot
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import PACE

TYPING_SECONDS = 6
MOST_TYPED = 8


def check_typed(ledger: Ledger, move: Move, now: Snapshot) -> Step:
    """Refuses a typed move, once, if it would count a throw twice or lose one."""
    throw, objection = ledger.shown, None
    if throw and not ledger.waiting:
        is_recent = ledger.seconds - ledger.active_at < TYPING_SECONDS
        objection = questions.TYPED_TWICE if is_recent and _is_typed_as(throw, move) else None
    elif throw and _is_about_the_dice(ledger) and not throw.is_unlikely and not isinstance(move, Roll):
        objection = questions.ANSWER_FIRST if now.prompt and now.prompt.allows(move) else None
    if objection and ledger.may_object:
        return ledger.but(may_object=False), [Refuse(objection)]
    return ledger, []


def comes_after_those_waiting(ledger: Ledger, move: Move, now: Snapshot) -> bool:
    """Whether a typed move is later than the throws that wait. After a choice it may be one of them."""
    calls = now.match.calls if now.match else ()
    is_one_of_them = any(_is_typed_as(each.throw, move) for each in ledger.waiting)
    return bool(calls) and isinstance(calls[-1].move, Roll) and not is_one_of_them


def _is_typed_as(throw: Throw, move: Move) -> bool:
    return isinstance(move, Roll) and tuple(sorted(move.dice)) == dice_of(throw)


def follow(before: Ledger, now: Snapshot, amid_a_throw: bool) -> Step:
    ledger, match = followed(before, now), now.match
    is_the_same_game = ledger.game == before.game
    is_one_move = is_the_same_game and ledger.moves == before.moves + 1
    is_one_move &= now.change in (Change.MOVE, Change.START)  # The server may have stopped just after it.
    if match and is_one_move and match.moves[-1].source is Source.ROBOT:
        return ledger, []
    if match and is_one_move and match.moves[-1].source in (Source.TABLET, Source.CLOCK):
        move = match.calls[-1].move
        if isinstance(move, Roll):
            return _after_a_roll(ledger.but(was_overtaken=amid_a_throw), before, move, now)
        return _after_a_choice(ledger, before, move)
    is_a_mend = now.change in (Change.CORRECTION, Change.UNMEND)
    if ledger.waiting and is_a_mend and (ledger.moves, ledger.awaited) == (before.moves, before.awaited):
        return ledger, []
    return without(ledger, *ledger.waiting).but(
        remark=questions.DROPPED if ledger.waiting else None,
        typed=ledger.typed if is_a_mend else (),
        passed_over=(before.shown or before.passed_over) if now.change is Change.UNDO else None,
        samples=ledger.samples if is_the_same_game else (),
        was_overtaken=amid_a_throw,
    ), [Forget()]


def after_a_stop(ledger: Ledger, was_implied: bool) -> Ledger:
    return ledger.but(untapped=(1 - PACE) * ledger.untapped + PACE * was_implied)


def _after_a_roll(ledger: Ledger, before: Ledger, roll: Roll, now: Snapshot) -> Step:
    """Matches a typed roll to a throw that was seen, or remembers it for one that may show later."""
    first, was_asked = next_to_serve(before), bool(before.question)
    throw, remark = ledger.passed_over, None
    if first:
        in_order = [each for each in ledger.waiting if each is first or not each.is_adrift]
        fits = [(_may_be(each.throw, roll), _is_typed_as(each.throw, roll)) for each in in_order]
        is_the_first = fits[0][0] and len(first.throw.reading.dice) == len(roll.dice)
        *skipped, meant = in_order[: 1 if is_the_first else 1 + fits.index(max(fits))]
        ledger, throw = without(ledger, *skipped, meant), meant.throw
        is_that_throw = _may_be(throw, roll) or _is_typed_as(throw, roll)
        remark = questions.LEFT_OUT if skipped or not (is_that_throw or was_asked) else None
    unseen, effects = Counter(roll.dice), list[Effect]([Forget(throw.number)] if throw else [])
    if throw and (first or Counter(dice_of(throw)) <= unseen):
        ledger = ledger.but(were_set_down=ledger.were_set_down and not throw.is_ruled_out)
        ledger = counted(ledger, throw, now) if _may_be(throw, roll) or _is_typed_as(throw, roll) else ledger
        ledger = ledger.but(was_overtaken=False)
        is_short = len(throw.reading.dice) < len(roll.dice)
        unseen = unseen - Counter(dice_of(throw)) if is_short else Counter()
    typed = (*ledger.typed, Typed(tuple(unseen.elements()), ledger.seconds)) if unseen else ledger.typed
    ledger = ledger.but(typed=typed[-MOST_TYPED:], passed_over=None, remark=remark)
    return ledger, effects if first else [*effects, Conclude()]


def _may_be(throw: Throw, roll: Roll) -> bool:
    """Whether the roll is this throw with its doubtful or missing dice filled in."""
    sure = Roll(tuple(die.face for die in throw.reading.dice if not (die.doubtful or die.leaning)))
    return throw.is_plain and Counter(sure.dice) <= Counter(roll.dice)


def _after_a_choice(ledger: Ledger, before: Ledger, choice: Move) -> Step:
    """Confirms, drops or questions the throw that was waiting when a choice was tapped."""
    first, answer = next_to_serve(before), before.question and before.question.answer
    if isinstance(choice, Stop):
        ledger = after_a_stop(ledger, was_implied=answer is Answer.PLAYER)
    if not first:
        return ledger, []
    ledger = ledger.but(remark=None)
    if isinstance(choice, Keep) and not first.thrower and not first.throw.is_unlikely:
        fitting = (
            each for each in questions.likely(first.throw) if len(each.reading.dice) == ledger.awaited[1]
        )
        throw = questions.confirmed(next(fitting, first.throw))
        return replaced(ledger, first, first.but(throw=throw, doubt=None, thrower=ledger.awaited[0])), []
    if before.awaited[1] and ledger.awaited == before.awaited:  # Somebody has come or gone.
        return ledger, []
    if first.throw.is_unlikely or _is_about_the_dice(before):
        return without(ledger, first).but(remark=questions.LEFT_OUT), [Forget(first.throw.number)]
    if answer is Answer.PLAYER or first.thrower:
        return ledger, []
    return replaced(ledger, first, first.but(doubt=first.doubt or Doubt.TOO_EARLY)), []


def _is_about_the_dice(ledger: Ledger) -> bool:
    """Whether a throw that the awaited player has made is in question."""
    return bool(ledger.awaited[1] and ledger.question and ledger.question.answer is not Answer.PLAYER)
