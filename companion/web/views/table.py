"""The table: the state of the rules, and all that the page draws."""

from companion.messages import msg, nmsg
from companion.referee.cards import house_rules
from companion.referee.referee import NO_GAME
from companion.table.game.characters import Characters
from companion.table.game.payments import Payments
from companion.table.game.records import event_record
from companion.table.game.snapshot import Match, Snapshot
from companion.table.game.steps import can_redo, can_undo
from companion.web.context import name_of
from companion.web.views.log import Json, event_view, recent_view
from companion.web.views.mending import mended_view
from companion.web.views.moments import highlight_view, moments_view
from companion.web.views.prompt import prompt_view
from companion.web.views.scene import cast_view, scene_view
from companion.web.views.voice import voice_view
from companion.wording import Wording


def table_view(now: Snapshot, characters: Characters, words: Wording) -> Json:
    view = {"version": now.version, "change": now.change, "moments": moments_view(now)}
    if (match := now.match) is None:
        return {**NO_GAME, **view, "players": [], "robots": {}, "prompt": None, "events": []}
    return {
        **match.state(),
        **view,
        **_match_view(match, now.payments, characters, words),
        "voice": voice_view(match, now.change, words),
        "to_add_up": {"player": match.moves[-1].player, "dice": match.table.added}
        if now.awaits_a_sum
        else None,
        "mended": mended_view(now, words),
    }


def _match_view(match: Match, payments: Payments, characters: Characters, words: Wording) -> Json:
    table, game = match.table, match.setup.game
    cast = characters.in_game(match.record, payments.players)
    events = match.moves[-1].events if match.moves else map(event_record, match.opening)
    return {
        "players": [player.name for player in table.players],
        "robots": {robot.name: robot.level for robot in match.record.company.robots},
        "prompt": match.prompt and prompt_view(match.prompt, match, words),
        "events": [event_view(event, words) for event in events],
        "simulated": match.record.simulated,
        "number": match.number,
        "name": name_of(game),
        "options": match.setup.options,
        "terms": [words(term) for term in house_rules(game, match.setup.options)],
        "has_an_end": game.has_an_end,
        "adds_up": game.adds_up,
        "fewest_players": game.players[0],
        "is_won_by_rounds": bool(match.record.rounds_won),
        **scene_view(match, payments, cast, words),
        "cast": cast_view(cast),
        "moment": highlight_view(match, words),
        "outcome": _outcome_view(match, words),
        "log": recent_view(match, words),
        "moves": len(match.moves),
        "can_undo": can_undo(match),
        "can_redo": can_redo(match),
        "undone": len(match.record.undone),
    }


def _outcome_view(match: Match, words: Wording) -> Json | None:
    if outcome := match.outcome:
        losers = [player.name for player in outcome.losers]
        return {"verdict": words(outcome.verdict()), "reason": words(outcome.reason), "losers": losers}
    if match.record.ended_early:
        throws = nmsg("after {n} throw", "after {n} throws", match.table.marks.total())
        reason = msg("stopped before the end") if match.setup.game.has_an_end else throws
        return {"verdict": words(msg("Game ended")), "reason": words(reason), "losers": []}
    return None
