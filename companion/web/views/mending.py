"""What a correction would change, what one has changed, and what a screen has missed."""

from collections.abc import Iterable
from itertools import takewhile

from companion.games import find_game
from companion.messages import msg
from companion.referee.moves import Roll
from companion.referee.referee import State
from companion.store.records import GameRecord
from companion.table.game.mending import Draft
from companion.table.game.settling import is_settled, settlement
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.web.context import name_of
from companion.web.views.history import result_of
from companion.web.views.log import Json, log_view, move_view
from companion.web.views.prompt import prompt_view
from companion.wording import Wording

MOST_SHOWN = 30  # Moves in one list.

HEADLINES = {
    Change.UNDO: msg("Taken back."),
    Change.CORRECTION: msg("Corrected."),
    Change.UNMEND: msg("The correction is taken back."),
}


def draft_view(draft: Draft, words: Wording) -> Json:
    before, after = draft.before, draft.after
    return {
        "question": _question_view(draft, words) if draft.is_asking else None,
        "drops": len(draft.dropped),
        "dropped": [_move_view(before, each.number, words) for each in draft.dropped[:MOST_SHOWN]],
        "changed": [_move_view(after, number, words) for number in draft.changed[:MOST_SHOWN]],
        "took_a_late_move": draft.took_a_late_move,
        "settlement": _settlement_view(before.record.state, after, words),
        "turn": after.state()["turn"],
    }


def mended_view(now: Snapshot, words: Wording) -> Json | None:
    if not (now.match and now.before and now.change in HEADLINES):
        return None
    return {
        "headline": words(HEADLINES[now.change]),
        "settlement": _settlement_view(now.before, now.match, words),
    }


def missed_view(match: Match, version: int, seen: State | None, words: Wording) -> Json:
    """What a screen has missed: the moves since `version` if they follow from `seen`, or the net effect."""
    old = list(takewhile(lambda move: move.version <= version, match.moves))
    reached = old[-1].state if old else match.record.opening
    follows_on = is_settled(seen or reached, reached)
    if follows_on and len(match.moves) - len(old) <= MOST_SHOWN:
        return {"log": log_view(match, len(old) + 1, words), "settlement": [], "was_mended": False}
    net = _settlement_view(seen or reached, match, words)
    return {"log": [], "settlement": net, "was_mended": not follows_on}


def games_missed_view(games: Iterable[GameRecord], match: Match, words: Wording) -> list[str]:
    """How the games ended that a screen saw last or never saw, and which one is on now."""
    results = [
        msg("{game}: {result}", game=name_of(find_game(game.game)), result=result_of(game)) for game in games
    ]
    begun = msg("Now on the table: {game}", game=name_of(match.setup.game))
    return [words(each) for each in (*results, begun)]


def _question_view(draft: Draft, words: Wording) -> Json:
    prompt, after, old = draft.prompt, draft.after, draft.next_old
    assert prompt
    assert old
    turn = after.table.round, prompt.player.name
    so_far = list(takewhile(lambda move: (move.round, move.player) == turn, reversed(after.moves)))
    was = old.call.move if (old.record.round, old.record.player) == turn else None
    return {
        "prompt": prompt_view(prompt, after, words),
        "round": after.table.round,
        "is_reopened": old.record.round > after.table.round and bool(draft.before.record.rounds_won),
        "so_far": log_view(after, len(after.moves) - len(so_far[:MOST_SHOWN]) + 1, words),
        "was": was and _move_view(draft.before, old.number, words),
        "faces": was.faces if isinstance(was, Roll) and not old.falls_anywhere else [],
    }


def _move_view(match: Match, number: int, words: Wording) -> Json:
    return move_view(number, match.moves[number - 1], words, match.calls[number - 1].prompt)


def _settlement_view(before: State, match: Match, words: Wording) -> list[str]:
    return list(map(words, settlement(before, match.record.state, match.table.board)))
