"""Converts between a referee's game and the store's records of it."""

import secrets
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from companion.games import find_game
from companion.messages import Refusal
from companion.referee.boards import Checklist
from companion.referee.events import Event
from companion.referee.moves import Join, Move, Sit
from companion.referee.notation import parse_move
from companion.referee.referee import Referee
from companion.referee.standings import rounds_won_in
from companion.store.records import EventRecord, GameRecord, MoveRecord, Source


def new_record(referee: Referee, simulated: bool) -> GameRecord:
    setup, state = referee.setup, referee.state()
    today = date.today().isoformat()
    board = setup.game.board
    return GameRecord(
        setup.game.id,
        setup.players,
        dict(setup.options),
        state,
        state,
        today,
        simulated=simulated,
        takes_final_hands=isinstance(board, Checklist)
        and board.upper > 0
        and setup.options.get("saving") != "yes",
        key=secrets.token_hex(8),
    )


def event_record(event: Event) -> EventRecord:
    parties = {name: getattr(event, name, None) for name in ("player", "giver", "receiver")}
    kind, amount = type(event).__name__.lower(), getattr(event, "amount", 0)
    return EventRecord(kind, event.sentence(), event.reason(), amount=amount, **parties)


def last_move_record(referee: Referee, source: Source, version: int) -> MoveRecord:
    call = referee.calls[-1]
    events = [event_record(event) for event in call.events]
    return MoveRecord(
        str(call.move), source, version, call.prompt.player.name, call.round, events, referee.state()
    )


def played(referee: Referee, move: Move, source: Source, version: int) -> MoveRecord:
    referee.play(move)
    return last_move_record(referee, source, version)


def resumed(game: GameRecord, moves: Sequence[MoveRecord]) -> Referee | None:
    """A referee with the moves replayed, or None if corrected rules no longer give the recorded state."""
    try:
        setup = find_game(game.game).set_up(game.players, game.options)
        referee = Referee(setup, (parse_move(move.text) for move in moves))
    except Refusal:
        return None
    return referee if referee.state() == game.state else None


def brought_up_to(game: GameRecord, referee: Referee) -> GameRecord:
    reason = referee.outcome.reason if referee.outcome else None
    joined = [call.move.name for call in referee.calls if isinstance(call.move, Join | Sit)]
    return replace(
        game,
        state=referee.state(),
        reason=reason,
        joined=joined,
        rounds_won=rounds_won_in(referee),
        was_reopened=game.was_reopened or game.state["over"],
    )
