"""The croupier's state machine. Every throw is played once, or is said not to count."""

from collections import Counter

from companion.messages import Refusal, msg
from companion.referee.moves import Keep, Move, Roll, Stop
from companion.table.camera import questions, taps
from companion.table.camera.entries import Step, counted, dice_of, followed, not_thrown, replaced, without
from companion.table.camera.events import (
    Answered,
    Changed,
    Event,
    Expect,
    Forget,
    Named,
    Play,
    Played,
    Refused,
    Seen,
    Serve,
    Tick,
    Typing,
)
from companion.table.camera.expecting import hand_of
from companion.table.camera.ledger import Ledger, Typed, Waiting
from companion.table.camera.questions import Answer, Doubt, Question
from companion.table.camera.serving import Drop, Hold, next_to_serve, ruling_on, waits_for_a_turn
from companion.table.camera.throwers import is_more_likely_awaited, next_turn
from companion.table.game.snapshot import Snapshot
from companion.vision.watcher.evidence import State
from companion.vision.watcher.throws import SURE, Sign, Throw
from companion.vision.watcher.weighing.clues import likeness
from companion.vision.watcher.weighing.keeps import were_kept_away

IDLE_SECONDS = 180
LONGEST_ROLL_SECONDS = 6
MOST_WAITING = 8  # A picture is held for each.
REMARK_THRESHOLD = 0.002  # Dice that are set aside bring no remark if a throw is less likely than this.


def step(ledger: Ledger, event: Event, now: Snapshot) -> Step:
    """The ledger after an event at this table, and what is to be done about it."""
    match event:
        case Tick(seconds, state):
            return _tick(ledger.but(seconds=seconds), state), []
        case Seen():
            return _receive(ledger, event, now)
        case Sign():
            return _handle_sign(ledger, event, now)
        case Serve():
            return _serve(ledger, now)
        case Played(move):
            return _after_playing(ledger, move, now)
        case Refused(message):
            return without(ledger, *ledger.waiting).but(remark=message), [Forget()]
        case Changed(amid_a_throw):
            return taps.follow(ledger, now, amid_a_throw)
        case Typing(move):
            return taps.check_typed(ledger, move, now)
        case Answered(number, option):
            return _answer(ledger, number, option)
        case Named(number, player):
            return _name(ledger, number, player, now)


def _tick(ledger: Ledger, state: State) -> Ledger:
    if state is not State.ROLLING:
        remark = None if ledger.remark == questions.RESTLESS else ledger.remark
        was_overtaken = ledger.was_overtaken and state is not State.READY
        return ledger.but(calm_at=ledger.seconds, remark=remark, was_overtaken=was_overtaken)
    if ledger.seconds - ledger.calm_at > LONGEST_ROLL_SECONDS:
        return ledger.but(remark=questions.RESTLESS)
    return ledger if ledger.waiting else ledger.but(shown=None)


def _receive(ledger: Ledger, seen: Seen, now: Snapshot) -> Step:
    throw = seen.throw
    if throw.number in ledger.done:
        return ledger, []
    if earlier := next((each for each in ledger.waiting if each.throw.number == throw.number), None):
        if throw.is_ruled_out or (throw.is_unlikely and not throw.is_whole):
            return without(ledger, earlier).but(remark=questions.MOVED), [Expect(None)]
        return replaced(ledger, earlier, earlier.but(throw=throw)), []
    if echo := next((each for each in ledger.typed if _was_typed(seen, each, ledger)), None):
        rest = tuple((Counter(echo.dice) - Counter(dice_of(throw))).elements())
        later = ledger.typed[ledger.typed.index(echo) + 1 :]
        typed = (echo.but(dice=rest), *later) if rest else later
        remark = ledger.remark if throw.is_ruled_out else questions.SEEN_TWICE
        return ledger.but(typed=typed, remark=remark, was_overtaken=False), [Forget(throw.number)]
    if throw.is_ruled_out:
        return _pass_over(not_thrown(ledger, throw), throw, now), []
    if throw.is_unlikely and not throw.is_whole:
        return _pass_over(ledger, throw, now), []
    offer = now.prompt.throwing if now.prompt and not ledger.waiting else None
    if offer and 2 * len(throw.reading.dice) < offer.count:  # Somebody may only be toying with a die.
        remark = questions.missing(offer.count - len(throw.reading.dice))
        return ledger.but(passed_over=throw, shown=throw, remark=remark), []
    return _queue(ledger, Waiting(throw, _doubt_of(seen, ledger)), now)


def _was_typed(seen: Seen, typed: Typed, ledger: Ledger) -> bool:
    """Whether these are dice that were typed before they could be seen."""
    ago = seen.throw.rolled_ago
    may_be_older = ago is None or seen.throw.was_missed or ledger.seconds - ago < typed.seconds
    is_among_them = Counter(dice_of(seen.throw)) <= Counter(typed.dice)
    return is_among_them and (may_be_older or seen.may_be_old or ledger.was_overtaken)


def _pass_over(ledger: Ledger, throw: Throw, now: Snapshot) -> Ledger:
    if ledger.waiting or not (now.match and now.prompt):
        return ledger
    if not throw.was_there:
        is_expected = (now.prompt.keeping or now.prompt.aside) and throw.chance < REMARK_THRESHOLD
        return ledger.but(passed_over=throw, remark=ledger.remark if is_expected else questions.MOVED)
    rolls = [(call.move.dice, call.prompt.aside) for call in now.match.calls if isinstance(call.move, Roll)]
    lying, (thrown, kept) = Counter(dice_of(throw)), rolls[-1] if rolls else ((), ())
    is_news = not (Counter(thrown) <= lying or lying <= Counter((*thrown, *kept)))  # It may name only some.
    return ledger.but(passed_over=throw, remark=questions.WERE_THERE if is_news else ledger.remark)


def _doubt_of(seen: Seen, ledger: Ledger) -> Doubt | None:
    if seen.throw.was_missed:
        return Doubt.MISSED
    if ledger.was_overtaken:
        return Doubt.OVERTAKEN
    return Doubt.AFTER_A_BREAK if _is_idle(ledger) and not seen.is_simulated else None


def _is_idle(ledger: Ledger) -> bool:
    return ledger.seconds - ledger.active_at > IDLE_SECONDS


def _queue(ledger: Ledger, new: Waiting, now: Snapshot) -> Step:
    ledger = ledger.but(was_overtaken=False, passed_over=None, typed=())
    first = next_to_serve(ledger)
    if first and first is ledger.waiting[-1] and _replaces(new.throw, first, ledger, now):
        ledger = not_thrown(without(ledger, first), first.throw).but(remark=questions.REPLACED)
    elif len(ledger.waiting) >= MOST_WAITING:
        return without(ledger, new).but(remark=questions.TOO_MANY_WAITING), [Forget(new.throw.number)]
    else:
        ledger = ledger.but(remark=questions.QUEUED if first else None)
    return ledger.but(waiting=(*ledger.waiting, new)), []


def _replaces(throw: Throw, earlier: Waiting, ledger: Ledger, now: Snapshot) -> bool:
    """Whether a new throw replaces a waiting one, which seems not to be a throw or had to be redone."""
    if earlier.throw.is_unlikely or earlier.doubt is Doubt.AFTER_A_BREAK:
        return True
    if not (throw.arm and earlier.throw.arm and likeness(throw.arm, earlier.throw.arm) < 0):
        return bool(ledger.question and ledger.question.asks_for_a_throw)
    may_be_no_throw = earlier.throw.chance_of_none > 1 - SURE
    return may_be_no_throw and is_more_likely_awaited(throw.arm, earlier.throw.arm, ledger, now)


def _handle_sign(ledger: Ledger, sign: Sign, now: Snapshot) -> Step:
    if not now.prompt or ledger.waiting:  # To stop now would lose the throw in question.
        return ledger, []
    if sign is Sign.ON_THE_SPOT and now.prompt.may_end_the_turn and not _is_idle(ledger):
        return ledger.but(remark=None), [Play(Stop())]
    return ledger.but(remark=questions.SIGNS[sign]), []


def _serve(ledger: Ledger, now: Snapshot) -> Step:
    if not (first := next_to_serve(ledger)):
        thrower, player = ledger.waiting[0].thrower if ledger.waiting else None, ledger.awaited[0]
        return ledger.but(remark=waits_for_a_turn(thrower, player)) if thrower and player else ledger, []
    settled, ruling = ruling_on(first, ledger, now)
    ledger, throw = replaced(ledger, first, settled), settled.throw
    expected = [Expect(throw)] if now.prompt and now.prompt.throwing else []
    match ruling:
        case Drop(remark):
            ledger, effects = _serve(without(ledger, settled).but(remark=remark), now)
            return ledger, [Forget(throw.number), *effects]
        case Hold() if settled.is_adrift and next_to_serve(ledger) is not settled:
            return _serve(ledger.but(shown=None, question=None), now)
        case Hold(remark):
            return ledger.but(shown=throw, question=None, remark=remark), []
        case Question():
            is_new = not (ledger.question and ledger.shown and ledger.shown.number == throw.number)
            may_object = ledger.may_object or is_new
            return ledger.but(shown=throw, question=ruling, may_object=may_object), [*expected]
        case Keep(kept) if now.match and now.prompt and (hand := hand_of(now.match, now.prompt)):
            habits = ledger.habits.after(kept_away=were_kept_away(hand, throw.fates, kept))
            return ledger.but(habits=habits), [Play(ruling)]
        case _:
            return ledger, [*expected, Play(ruling)]


def _after_playing(ledger: Ledger, move: Move, now: Snapshot) -> Step:
    first, (player, _) = next_to_serve(ledger), ledger.awaited
    ledger = followed(ledger, now)
    if first and isinstance(move, Roll):
        ledger = counted(without(ledger, first), first.throw, now)
        return ledger.but(shown=first.throw, may_object=True), [Forget(first.throw.number)]
    if isinstance(move, Stop):
        ledger = taps.after_a_stop(ledger, was_implied=bool(first))
    if first and first.thrower and player and isinstance(move, Stop):
        ledger = ledger.but(
            remark=msg("{name} threw, so {other} has stopped.", name=first.thrower, other=player)
        )
    return ledger, []


def _asked(ledger: Ledger, number: int) -> Waiting | None:
    """The next waiting throw if it has this number, or None if another tap has just settled it."""
    first = next_to_serve(ledger)
    return first if first and first.throw.number == number else None


def _answer(ledger: Ledger, number: int, choice: int | None) -> Step:
    if not (first := _asked(ledger, number)):
        return ledger, []
    if choice is None:
        return _dismiss(ledger, first)
    if not (ledger.question and choice in range(len(ledger.question.options))):
        raise Refusal(msg("That is no answer to the question."))
    option = ledger.question.options[choice]
    settled = first.but(throw=questions.confirmed(option.throw), kept=option.kept, doubt=None)
    if ledger.question.answer is Answer.WILD:
        settled = settled.but(may_be_dots=False)
    may_be_added_to = ledger.question.asks_for_a_throw
    ledger = replaced(ledger, first, settled).but(question=None, remark=None)
    return ledger, [] if may_be_added_to else [Forget(number)]


def _dismiss(ledger: Ledger, first: Waiting) -> Step:
    ledger = not_thrown(without(ledger, first), first.throw).but(remark=questions.LEFT_OUT)
    if not first.throw.is_unlikely:  # Those who threw after it may have assumed that it counted.
        later = tuple(each.but(is_adrift=True) for each in ledger.waiting)
        is_theirs = (
            first.throw.is_plain and first.thrower in (None, ledger.awaited[0]) and not first.is_adrift
        )
        ledger = ledger.but(waiting=later, dismissed_arm=first.throw.arm if is_theirs else None)
    return ledger, [Forget(first.throw.number), Expect(None)]


def _name(ledger: Ledger, number: int, player: str, now: Snapshot) -> Step:
    first, question = _asked(ledger, number), ledger.question
    if not (first and question and player in question.players and now.match and now.prompt):
        raise Refusal(msg("Nobody is asking whose throw it was."))
    following = next_turn(now.match, now.prompt)
    if first.is_adrift or player in (now.prompt.player.name, following and following.player):
        return replaced(ledger, first, first.but(thrower=player)).but(question=None), []
    remark = msg("It is not {name}’s turn, so that throw does not count.", name=player)
    return without(ledger, first).but(remark=remark), [Forget(number), Expect(None)]
