"""What the players are asked or told when a throw cannot simply be played."""

from dataclasses import replace
from enum import StrEnum, auto

from msgspec import Struct, structs

from companion.messages import Message, msg, nmsg
from companion.referee.moves import Dice
from companion.referee.offers import Throwing
from companion.vision.reader.reading import Die, Reading
from companion.vision.watcher.throws import SURE, Sign, Throw

HELD = msg("That throw is held until the choice is made.")
VOID = msg("That throw does not count. Choose first, then throw again.")
RESTLESS = msg("Something keeps moving in the picture, so the dice cannot be read.")
QUEUED = msg("That throw waits until the one before it is settled.")
REPLACED = msg("The new throw takes the place of the one in question.")
DROPPED = msg("The throws that were waiting no longer count.")
LEFT_OUT = msg("The throw in question does not count.")
TOO_MANY_WAITING = msg("Too many throws are waiting, so that one does not count.")
MOVED = msg("Those dice were moved, not thrown.")
WERE_THERE = msg("The camera did not see those dice thrown, so they do not count.")
SEEN_TWICE = msg("That throw was typed, so it is not counted again.")
TYPED_TWICE = msg("The camera has already counted that throw.")
ANSWER_FIRST = msg("A throw is in question. Answer that first, or tap again to go on without it.")
WHOSE = msg("Whose throw?")
SIGNS = {
    Sign.ON_THE_SPOT: msg("A die on the spot does not stop the turn now."),
    Sign.TURNED: msg("A die was turned over, not thrown."),
    Sign.UNREAD: msg("Something landed that cannot be read. Throw again, or type the dice."),
}


class Doubt(StrEnum):
    """Why even a sure throw has to be confirmed."""

    TOO_EARLY = auto()
    OVERTAKEN = auto()
    MISSED = auto()
    AFTER_A_BREAK = auto()


DOUBTS = {
    Doubt.TOO_EARLY: msg("This was thrown before the choice. Does it count?"),
    Doubt.OVERTAKEN: msg("This was thrown just as the table changed. Does it count?"),
    Doubt.MISSED: msg("This was thrown while the camera was away. Does it count?"),
    Doubt.AFTER_A_BREAK: msg("It has been a while. Does this throw count?"),
}


class Answer(StrEnum):
    """The kind of answer that a question takes."""

    FACES = auto()
    ODD_DIE = auto()
    KEEP = auto()
    PLAYER = auto()
    THROWN = auto()  # Which of the options was thrown, if any was.
    FLAT = auto()  # Whether the dice lie flat.
    WILD = auto()  # Whether they show 1s, or the dots of letter dice.
    NOTHING = auto()


class Option(Struct, frozen=True):
    """One of the likeliest answers, which a single tap confirms."""

    throw: Throw
    kept: Dice | None = None


class Question(Struct, frozen=True):
    text: Message
    answer: Answer = Answer.FACES
    asks_for_a_throw: bool = False
    players: tuple[str, ...] = ()  # To choose between.
    options: tuple[Option, ...] = ()


def about_the_dice(throw: Throw, offer: Throwing, doubt: Doubt | None) -> Question | None:
    """What must be asked before this throw is played, if anything."""
    dice, reason = throw.reading.dice, DOUBTS.get(doubt) if doubt else None
    options = tuple(Option(each) for each in likely(throw) if len(each.reading.dice) == offer.count)
    is_an_option = len(dice) == offer.count or any(3 * each.throw.chance > throw.chance for each in options)
    if is_an_option and not throw.is_plain and all(each.throw.is_legible for each in options):
        return which_was_thrown(options, reason)
    if len(dice) > offer.count and offer.uncovered:
        return Question(msg("That is more than one cup’s dice. Type this cup’s."), Answer.NOTHING)
    if len(dice) > offer.count:
        return Question(msg("That is too many dice. Throw again."), Answer.NOTHING, asks_for_a_throw=True)
    if len(dice) < offer.count:
        return Question(missing(offer.count - len(dice)), asks_for_a_throw=True)
    if leaning := sum(die.leaning for die in dice):
        text = nmsg(
            "Does {n} die lean? Then throw it again by itself.",
            "Do {n} dice lean? Then throw only those again.",
            leaning,
        )
        if any(die.doubtful or die.unknown for die in dice):
            return Question(text, asks_for_a_throw=True)
        flat = _with_dice(throw, [replace(die, leaning=False) for die in dice])
        others = _with_dice(throw, [die for die in dice if not die.leaning])
        return Question(text, Answer.FLAT, asks_for_a_throw=True, options=(Option(flat), Option(others)))
    if (unknown := sum(die.unknown for die in dice)) and not doubt:
        return Question(nmsg("What is this face?", "What are these faces?", unknown))
    if not throw.is_legible:
        return Question(reason or msg("Is this right?"))
    if offer.odd_last and sum(die.odd for die in dice) != 1 and len(set(throw.reading.faces)) > 1:
        return Question(msg("Which die has another colour?"), Answer.ODD_DIE)
    return Question(reason) if reason else None


def which_was_thrown(options: tuple[Option, ...], reason: Message | None) -> Question:
    if len(options) > 1:
        return Question(reason or msg("Which is right?"), Answer.THROWN, options=options[:2])
    return Question(reason or msg("Was this thrown?"), Answer.THROWN, options=options)


def ones_or_dots(throw: Throw) -> Question:
    dots = _with_dice(throw, [replace(die, face=".") for die in throw.reading.dice])
    return Question(msg("Which dice do you play with?"), Answer.WILD, options=(Option(throw), Option(dots)))


def missing(dice: int) -> Message:
    return nmsg(
        "{n} die is missing. Throw it, or tap its face.",
        "{n} dice are missing. Throw them, or tap their faces.",
        dice,
    )


def likely(throw: Throw) -> list[Throw]:
    """The throw, and the next likeliest reading if that is likely enough to offer as an option."""
    return [throw, throw.rival] if throw.rival and throw.rival.chance > (1 - SURE) / 2 else [throw]


def confirmed(throw: Throw) -> Throw:
    """The throw, marked as certain to have been made."""
    return structs.replace(throw, chance=1, chance_of_none=0, rival=None)


def _with_dice(throw: Throw, dice: list[Die]) -> Throw:
    return structs.replace(throw, reading=Reading(tuple(dice), sure=False), is_legible=True)


def as_written(throw: Throw, offer: Throwing, are_letter_dice: bool) -> Throw:
    """The throw as the move needs it: an odd-coloured die last, and no wild that is not one."""
    dice = throw.reading.dice
    if offer.odd_last:
        dice = tuple(sorted(dice, key=lambda die: die.odd))
    elif offer.wild and (are_letter_dice or any(isinstance(die.face, str) for die in dice)):
        dice = tuple(replace(die, face=".") if die.face == 1 else die for die in dice)
    elif offer.letters and not offer.wild:
        dice = tuple(replace(die, face=".") if die.face == "W" else die for die in dice)
    rival = throw.rival and as_written(throw.rival, offer, are_letter_dice)
    return structs.replace(throw, reading=replace(throw.reading, dice=dice), rival=rival)
