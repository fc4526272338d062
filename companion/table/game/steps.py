"""Undo and redo. They step through what people did: moves, mends of earlier moves, and ending the game.

A move needs no record of its own for that. It is the last step unless a mend has come since. The robots'
moves that follow a step go with it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from msgspec.structs import replace

from companion.messages import Refusal, msg
from companion.referee.notation import parse_move
from companion.referee.referee import Referee
from companion.store.records import Ending, GameRecord, Line, Mend, MoveRecord, Source, Splice
from companion.table.game.snapshot import Change, Match


@dataclass(frozen=True)
class Step:
    change: Change
    record: GameRecord
    splice: Splice | None = None


def undo(match: Match) -> Step:
    if not (mend := _last_step_if_a_mend(match)):
        return take_back_the_last_move(match)
    back = _inverse(mend.splice)
    if mend.moves < len(match.moves):  # Robots have moved since. Redo must bring all their moves again.
        lines = lines_of(match.moves)
        restored = [*lines[: back.at], *back.new, *lines[back.at + len(back.old) : mend.moves]]
        back = _splice(lines, [*restored, *_still_fitting(match, restored, match.moves[mend.moves :])])
        mend = Mend(len(lines), _inverse(back), mend.after_the_end)
    record = replace(match.record, mends=match.record.mends[:-1], undone=[*match.record.undone, mend])
    return Step(Change.UNMEND, record, back)


def take_back_the_last_move(match: Match) -> Step:
    """The step that undoes a person's last move, or the ending if the game was ended early."""
    record = match.record
    if record.ended_early:
        return Step(Change.UNDO, replace(record, ended_early=False, undone=[*record.undone, Ending()]))
    if not (last := _last_by_a_person(match)):
        raise Refusal(msg("There is no move to take back."))
    splice = Splice(last - 1, old=lines_of(match.moves[last - 1 :]), new=[])
    if _last_step_if_a_mend(match):  # The mend may reach into that move, so this must be undone before it.
        return Step(Change.UNDO, _with_a_mend(match, splice, undone=()), splice)
    return Step(Change.UNDO, replace(record, undone=[*record.undone, *reversed(splice.old)]), splice)


def redo(match: Match) -> Step:
    if not can_redo(match):
        raise Refusal(msg("There is no move to play again."))
    *undone, step = match.record.undone
    if isinstance(step, Ending):
        return Step(Change.END, replace(match.record, ended_early=True, undone=undone))
    if isinstance(step, Mend):
        return Step(Change.CORRECTION, _with_a_mend(match, step.splice, undone), step.splice)
    lines = [step]
    while undone and isinstance(line := undone[-1], tuple) and line[1] is Source.ROBOT:
        lines.append(line)
        undone.pop()
    return Step(Change.MOVE, replace(match.record, undone=undone), Splice(len(match.moves), [], lines))


def mend(match: Match, moves: Sequence[MoveRecord]) -> Step | None:
    """The step that changes the game's moves into these, or None if they are the same."""
    splice = _splice(lines_of(match.moves), lines_of(moves))
    if not (splice.old or splice.new):
        return None
    return Step(Change.CORRECTION, _with_a_mend(match, splice, undone=()), splice)


def end(match: Match) -> Step:
    return Step(Change.END, replace(match.record, ended_early=True, undone=()))


def can_undo(match: Match) -> bool:
    return bool(_last_by_a_person(match) or match.record.mends or match.record.ended_early)


def can_redo(match: Match) -> bool:
    # The first release kept moves to redo in a game that was ended.
    undone = match.record.undone
    return bool(undone) and (match.prompt is not None or isinstance(undone[-1], Mend))


def lines_of(moves: Sequence[MoveRecord]) -> list[Line]:
    return [(move.text, move.source) for move in moves]


def _splice(before: Sequence[Line], after: Sequence[Line]) -> Splice:
    """The shortest stretch of lines that must be replaced to make one list into the other."""
    at = _alike_from_the_start(before, after)
    same_end = _alike_from_the_start(before[at:][::-1], after[at:][::-1])
    return Splice(at, before[at : len(before) - same_end], after[at : len(after) - same_end])


def _inverse(splice: Splice) -> Splice:
    return Splice(splice.at, old=splice.new, new=splice.old)


def _still_fitting(match: Match, lines: Sequence[Line], later: Sequence[MoveRecord]) -> Iterator[Line]:
    """Yields the later moves for as long as each is still legal for its player after these lines."""
    referee = Referee(match.setup, (parse_move(text) for text, _ in lines))
    for old in later:
        prompt, move = referee.prompt, parse_move(old.text)
        if not (prompt and prompt.player.name == old.player and prompt.allows(move)):
            return
        referee.play(move)
        yield old.text, old.source


def _alike_from_the_start(lines: Sequence[Line], others: Sequence[Line]) -> int:
    return sum(takewhile(bool, map(eq, lines, others)))


def _last_by_a_person(match: Match) -> int:
    """The number of the last move that a person made, or 0."""
    numbers = range(len(match.moves), 0, -1)
    return next((number for number in numbers if match.moves[number - 1].source is not Source.ROBOT), 0)


def _last_step_if_a_mend(match: Match) -> Mend | None:
    record = match.record
    for mend in record.mends[-1:]:
        if _last_by_a_person(match) <= mend.moves <= len(match.moves) and (
            mend.after_the_end or not record.ended_early
        ):
            return mend
    return None


def _with_a_mend(match: Match, splice: Splice, undone: Sequence[Line | Mend | Ending]) -> GameRecord:
    record, moves = match.record, len(match.moves) - len(splice.old) + len(splice.new)
    return replace(record, mends=[*record.mends, Mend(moves, splice, record.ended_early)], undone=undone)
