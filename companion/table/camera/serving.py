"""Decides whether the next waiting throw is played, asked about, held, or dropped with a remark."""

from typing import NamedTuple

from companion.messages import Message, msg
from companion.referee.boards import Cups
from companion.referee.moves import Keep, Move, Roll, Stop
from companion.referee.prompts import Prompt
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.expecting import hand_of
from companion.table.camera.ledger import Ledger, Waiting
from companion.table.camera.questions import Answer, Doubt, Option, Question
from companion.table.camera.throwers import next_turn, whose, whose_of_all
from companion.table.game.company import level_of
from companion.table.game.snapshot import Match, Snapshot
from companion.vision.watcher.throws import SURE, Throw
from companion.vision.watcher.wanted import Habits, Hand
from companion.vision.watcher.weighing.keeps import likely_keeps

WHICH_WERE_KEPT = Question(msg("Tap the dice that were kept, or throw the rest."), Answer.KEEP)


class Hold(NamedTuple):
    remark: Message


class Drop(NamedTuple):
    remark: Message | None


Ruling = Move | Question | Hold | Drop


def next_to_serve(ledger: Ledger) -> Waiting | None:
    """The first waiting throw, skipping those that are out of order and wait for their thrower's turn."""
    player, _ = ledger.awaited
    may_go = (each for each in ledger.waiting if not each.is_adrift or each.thrower in (None, player))
    return next(may_go, None) if player else next(iter(ledger.waiting), None)


def ruling_on(first: Waiting, ledger: Ledger, now: Snapshot) -> tuple[Waiting, Ruling]:
    """The throw with what has been settled about it, and what is to be done next."""
    match, prompt = now.match, now.prompt
    if not (match and prompt):
        return first, Drop(msg("The game is over, so that throw does not count.") if match else None)
    player = prompt.player.name
    if now.awaits_a_robot and prompt.throwing and prompt.throwing.uncovered and _more_cups_follow(match):
        return first, Hold(msg("Those dice wait until {name} has lifted the cup.", name=player))
    if now.awaits_a_robot:
        return first, Drop(msg("It is {name}’s turn, so that throw does not count.", name=player))
    if prompt.is_blind or prompt.secret:
        return first, Drop(questions.VOID)
    if not (thrower := first.thrower or _thrower_of(first, ledger, match, prompt)):
        players = tuple(each.name for each in match.table.still_playing())
        return first, Question(questions.WHOSE, Answer.PLAYER, players=players)
    if thrower != player:
        first = first.but(thrower=thrower)
        if first.is_adrift:
            return first, Hold(waits_for_a_turn(thrower, player))
        if prompt.may_end_the_turn:
            return first, Stop()
        if not prompt.throwing:
            waits = msg("{name}’s throw waits until {other} has chosen.", name=thrower, other=player)
            return first, Hold(waits)
        first = first.but(doubt=Doubt.TOO_EARLY)
    if offer := prompt.throwing:
        first = first.but(throw=questions.as_written(first.throw, offer, match.table.board.letters))
        question = questions.about_the_dice(first.throw, offer, first.doubt)
        if not question and offer.wild and first.may_be_dots and _may_be_letter_dice(first.throw, match):
            question = questions.ones_or_dots(first.throw)
        return first, question or Roll(tuple(first.throw.reading.faces))
    if hand := hand_of(match, prompt):
        fits_a_keep = len(first.throw.reading.dice) in hand.keeps.values()  # Looking ahead replays the game.
        if not fits_a_keep and _follows_a_stop(first, match, prompt) == player:
            return first, Stop()
        return first, _keep_before(first, hand, ledger.habits)
    return first.but(thrower=None), Hold(questions.HELD)


def waits_for_a_turn(thrower: str, player: str) -> Message:
    return msg("{name}’s throw waits. {other} throws first.", name=thrower, other=player)


def _may_be_letter_dice(throw: Throw, match: Match) -> bool:
    """Whether this is the camera's first throw of the game and all 1s, which is how dots look."""
    has_seen_the_dice = any(move.source in (Source.CAMERA, Source.SIMULATION) for move in match.moves)
    return set(throw.reading.faces) == {1} and not has_seen_the_dice


def _more_cups_follow(match: Match) -> bool:
    """Whether a person has yet to show their dice, as they do in turn where everybody has a cup."""
    waiting = (
        each for each in match.table.still_playing() if not (each.hand or level_of(match.record, each.name))
    )
    return isinstance(match.table.board, Cups) and any(waiting)


def _thrower_of(first: Waiting, ledger: Ledger, match: Match, prompt: Prompt) -> str | None:
    arm, player = first.throw.arm, prompt.player.name
    if first.is_adrift:
        return whose_of_all(arm, ledger, match, player)
    following = _follows_a_stop(first, match, prompt)
    return whose(arm, ledger, match, prompt, following) if following and following != player else player


def _follows_a_stop(first: Waiting, match: Match, prompt: Prompt) -> str | None:
    """Whose throw this would be after a stop or a choice, or None if it could be nobody's."""
    # Nobody's turn is ended by a throw that has yet to be confirmed.
    following = next_turn(match, prompt) if first.throw.is_plain and not first.doubt else None
    return following.player if following and following.dice == len(first.throw.reading.dice) else None


def _keep_before(first: Waiting, hand: Hand, habits: Habits) -> Keep | Question:
    if first.kept is not None and first.kept in hand.keeps:
        return Keep(first.kept)
    ranked = sorted(
        (
            (throw.chance * chance, Option(throw, keep))
            for throw in questions.likely(first.throw)
            for keep, chance in likely_keeps(hand, throw.fates, habits, len(throw.reading.dice))
        ),
        key=lambda pair: -pair[0],
    )
    options = tuple(option for chance, option in ranked if chance > (1 - SURE) / 2)
    if not options:
        return WHICH_WERE_KEPT
    if ranked[0][0] >= SURE and not first.doubt:
        return Keep(options[0].kept or ())
    return questions.which_was_thrown(options, questions.DOUBTS[first.doubt] if first.doubt else None)
