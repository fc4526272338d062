"""Updates to the ledger that several kinds of event share."""

from companion.referee.moves import Dice, Roll
from companion.table.camera.events import Effect
from companion.table.camera.ledger import Ledger, Sample, Waiting
from companion.table.game.snapshot import Snapshot
from companion.vision.watcher.throws import Throw

REMEMBERED_THROWS = 60

Step = tuple[Ledger, list[Effect]]


def followed(ledger: Ledger, now: Snapshot) -> Ledger:
    """The ledger brought up to this snapshot. Its question is cleared, to be asked again if need be."""
    match, prompt = now.match, now.prompt
    return ledger.but(
        game=match and match.number,
        version=now.version,
        moves=len(match.moves) if match else 0,
        awaited=(prompt.player.name, prompt.throwing.count if prompt.throwing else 0)
        if prompt
        else (None, 0),
        shown=None,
        question=None,
        active_at=ledger.seconds,
        may_object=False,
    )


def replaced(ledger: Ledger, old: Waiting, new: Waiting) -> Ledger:
    return ledger.but(waiting=tuple(new if each is old else each for each in ledger.waiting))


def without(ledger: Ledger, *gone: Waiting) -> Ledger:
    """The ledger without these waiting throws. A later report of one of them is ignored."""
    numbers = [each.throw.number for each in gone]
    ledger = ledger.but(
        waiting=tuple(each for each in ledger.waiting if each.throw.number not in numbers),
        done=(*ledger.done, *numbers)[-REMEMBERED_THROWS:],
    )
    was_shown = ledger.shown and ledger.shown.number in numbers
    return ledger.but(shown=None, question=None) if was_shown else ledger


def counted(ledger: Ledger, throw: Throw, now: Snapshot) -> Ledger:
    """The ledger after learning the arm and habits of a throw that has become the table's last move."""
    ledger = ledger.but(passed_over=None)
    if throw.arm and now.match:
        sample = Sample(len(now.match.moves) - 1, now.version, throw.arm)
        ledger = ledger.but(samples=(*ledger.samples, sample)[-REMEMBERED_THROWS:])
    if throw.was_missed or throw.was_there:
        return ledger
    seen = {"unseen": throw.rolled_ago is None, "slow": throw.was_slow, "set_down": ledger.were_set_down}
    return ledger.but(habits=ledger.habits.after(**seen), were_set_down=False)


def not_thrown(ledger: Ledger, throw: Throw) -> Ledger:
    """The ledger after learning that these dice were not thrown, and may have been set down."""
    was_set_down = throw.rolled_ago is None and not (throw.was_there or throw.is_plain)
    return ledger.but(were_set_down=ledger.were_set_down or was_set_down)


def dice_of(throw: Throw) -> Dice:
    return tuple(sorted(Roll(tuple(throw.reading.faces)).dice))
