"""The table: the state of the rules, and all that the page draws."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import asdict

from companion.messages import Message, msg, nmsg
from companion.referee.boards import Board
from companion.referee.cards import house_rules
from companion.referee.referee import State
from companion.table.game.colours import Colours
from companion.table.game.records import event_record
from companion.table.game.snapshot import Match, Snapshot
from companion.table.game.steps import can_redo, can_undo
from companion.web.context import name_of
from companion.web.views.log import Json, event_view, recent_view
from companion.web.views.mending import mended_view
from companion.web.views.prompt import prompt_view
from companion.wording import Wording

ROUNDS_ON_THE_SHEET = 10
NO_GAME = State(game=None, over=False, turn=None, dice=0, scores={}, pot=0, winners=[])


def table_view(now: Snapshot, colours: Colours, words: Wording) -> Json:
    view = {"version": now.version, "change": now.change}
    if (match := now.match) is None:
        return {**NO_GAME, **view, "players": [], "prompt": None, "events": []}
    return {**match.state(), **view, **_match_view(match, colours, words), "mended": mended_view(now, words)}


def _match_view(match: Match, colours: Colours, words: Wording) -> Json:
    table, game = match.table, match.setup.game
    events = match.moves[-1].events if match.moves else map(event_record, match.opening)
    return {
        "players": [player.name for player in table.players],
        "prompt": match.prompt and prompt_view(match.prompt, match, words),
        "events": [event_view(event, words) for event in events],
        "simulated": match.record.simulated,
        "number": match.number,
        "name": name_of(game),
        "options": match.setup.options,
        "terms": [words(term) for term in house_rules(game, match.setup.options, also="goal")],
        "has_an_end": game.has_an_end,
        "fewest_players": game.players[0],
        "is_won_by_rounds": bool(match.record.rounds_won),
        "round": table.round,
        "last_round": table.last_round,
        "note": table.note and words(table.note),
        "board": board_view(game.board, words),
        "marks": dict(table.marks),
        "seats": _seats_view(match, colours, words),
        "sheet": _sheet(match),
        "outcome": _outcome_view(match, words),
        "log": recent_view(match, words),
        "moves": len(match.moves),
        "can_undo": can_undo(match),
        "can_redo": can_redo(match),
        "undone": len(match.record.undone),
    }


def board_view(board: Board, words: Wording) -> Json:
    def worded(value: object) -> object:
        match value:
            case Message():
                return words(value)
            case Mapping():
                return [{"id": key, "label": worded(label)} for key, label in value.items()]
            case list() | tuple() | range():
                return list(map(worded, value))
        return value

    return {"kind": type(board).__name__.lower()} | {
        name: worded(value) for name, value in asdict(board).items()
    }


def _seats_view(match: Match, colours: Colours, words: Wording) -> list[Json]:
    players = match.table.players
    chosen = colours.of(player.name for player in players)
    return [
        {
            "name": player.name,
            "colour": chosen[player.name],
            "score": player.score,
            "playing": player.playing,
            "rounds_won": player.rounds_won,
            "marks": dict(player.marks),
            "note": player.note and words(player.note),
            "place": match.places[player.name],
        }
        for player in players
    ]


def _sheet(match: Match) -> list[Json]:
    """What each player gained in each of the latest rounds."""
    now = match.table.round
    gains: defaultdict[int, Counter[str | None]] = defaultdict(Counter)
    for move in reversed(match.moves):
        if move.round <= now - ROUNDS_ON_THE_SHEET:
            break
        for event in move.events:
            if event.kind == "scored":
                gains[move.round][event.player] += event.amount
            elif event.kind == "transferred":
                gains[move.round].update({event.giver: -event.amount, event.receiver: event.amount})
    rounds = range(max(1, now - ROUNDS_ON_THE_SHEET + 1), now + 1)
    return [
        {"round": n, "gains": [gains[n].get(name) for name in match.record.state["scores"]]} for n in rounds
    ]


def _outcome_view(match: Match, words: Wording) -> Json | None:
    if outcome := match.outcome:
        losers = [player.name for player in outcome.losers]
        return {"verdict": words(outcome.verdict()), "reason": words(outcome.reason), "losers": losers}
    if match.record.ended_early:
        throws = nmsg("after {n} throw", "after {n} throws", match.table.marks.total())
        reason = msg("stopped before the end") if match.setup.game.has_an_end else throws
        return {"verdict": words(msg("Game ended")), "reason": words(reason), "losers": []}
    return None
