"""What the players are asked or told when a throw cannot simply be played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from companion.messages import Message, msg, nmsg
from companion.referee.offers import Throwing
from companion.vision.watcher.arrivals import Sign
from companion.vision.watcher.throws import Throw

HELD = msg("That throw is held until the choice is made.")
VOID = msg("That throw does not count. Choose first, then throw again.")
RESTLESS = msg("Something keeps moving in the picture, so the dice cannot be read.")
QUEUED = msg("That throw waits until the one before it is settled.")
REPLACED = msg("The new throw takes the place of the one in question.")
DROPPED = msg("The throws that were waiting no longer count.")
TOO_MANY_WAITING = msg("Too many throws are waiting, so that one does not count.")
WHOSE = msg("Whose throw?")
TYPED_TWICE = msg("The camera has already counted that throw.")
SIGNS = {
    Sign.ON_THE_SPOT: msg("A die on the spot does not stop the turn now."),
    Sign.MOVED: msg("Those dice were moved, not thrown."),
    Sign.TURNED: msg("A die was turned over, not thrown."),
    Sign.UNREAD: msg("Something landed that cannot be read. Throw again, or type the dice."),
}

# Why even a sure throw may have to be confirmed.
TOO_EARLY = msg("This was thrown before the choice. Does it count?")
OVERTAKEN = msg("This was thrown just as the table changed. Does it count?")
MISSED = msg("This was thrown while the camera was away. Does it count?")
AFTER_A_BREAK = msg("It has been a while. Does this throw count?")


class Answer(StrEnum):
    """What a tap can settle."""

    FACES = auto()
    ODD_DIE = auto()
    KEEP = auto()
    PLAYER = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Question:
    text: Message
    answer: Answer = Answer.FACES
    asks_for_a_throw: bool = False
    players: Sequence[str] = ()  # To choose between.

    @property
    def is_about_the_dice(self) -> bool:
        return self.answer not in (Answer.KEEP, Answer.PLAYER)


WHICH_WERE_KEPT = Question(msg("Tap the dice that were kept, or throw the rest."), Answer.KEEP)


def question_about(throw: Throw, offer: Throwing, doubt: Message | None) -> Question | None:
    dice = throw.reading.dice
    if len(dice) > offer.count:
        return Question(msg("That is too many dice. Throw again."), Answer.NOTHING, asks_for_a_throw=True)
    if missing := offer.count - len(dice):
        return Question(
            nmsg(
                "{n} die is missing. Throw it, or tap its face.",
                "{n} dice are missing. Throw them, or tap their faces.",
                missing,
            ),
            asks_for_a_throw=True,
        )
    if leaning := sum(die.leaning for die in dice):
        return Question(
            nmsg(
                "{n} die is leaning. Throw it again by itself.",
                "{n} dice are leaning. Throw only those again.",
                leaning,
            ),
            asks_for_a_throw=True,
        )
    if (unknown := sum(die.unknown for die in dice)) and not doubt:
        return Question(nmsg("What is this face?", "What are these faces?", unknown))
    if not throw.is_legible:
        return Question(doubt or msg("Is this right?"))
    if offer.odd_last and sum(die.odd for die in dice) != 1 and len(set(throw.reading.faces)) > 1:
        return Question(msg("Which die has another colour?"), Answer.ODD_DIE)
    return Question(doubt) if doubt else None


def as_written(throw: Throw, offer: Throwing) -> Throw:
    """With its dice in the order of the move."""
    if not offer.odd_last:
        return throw
    dice = tuple(sorted(throw.reading.dice, key=lambda die: die.odd))
    return replace(throw, reading=replace(throw.reading, dice=dice))
