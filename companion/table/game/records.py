"""Between a referee's game and the store's records of it."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from companion.games import find_game
from companion.messages import Refusal
from companion.referee.boards import Checklist
from companion.referee.events import Event
from companion.referee.moves import Join, Move, Roll
from companion.referee.notation import parse_move
from companion.referee.referee import Referee
from companion.referee.standings import rounds_won_in
from companion.referee.transcripts import replaying, written
from companion.store.packed_moves import PackedMoves
from companion.store.records import EventRecord, GameRecord, MoveRecord, Source
from companion.table.game.comments import comments_on, company_in, with_comments
from companion.table.game.company import level_of, mover_of, people_throw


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
    """None if the rules have been corrected since, so that the moves no longer give what was recorded."""
    try:
        setup = find_game(game.game).set_up(game.players, game.options)
        referee = Referee(setup, (parse_move(move.text) for move in moves))
    except Refusal:
        return None
    return referee if referee.state() == game.state else None


def exported(game: GameRecord, moves: Iterable[MoveRecord]) -> str:
    """From the records alone, so that a game that no longer replays can still be taken out."""
    lines = (f"{move.text}  # robot" if move.source is Source.ROBOT else move.text for move in moves)
    return comments_on(game) + written(game.game, game.players, game.options, lines)


def imported(transcript: bytes) -> tuple[GameRecord, PackedMoves]:
    steps = replaying(transcript, find_game)
    referee = next(steps)
    game, moves = new_record(referee, simulated=False), PackedMoves()
    game = replace(game, company=company_in(transcript, referee.setup))
    for _ in steps:
        moves.append(last_move_record(referee, _source_on_import(game, referee), version=0))
        if not isinstance(referee.calls[-1].move, Join):
            referee.calls.pop()  # All that a long game's prompts offer would not fit in a Pi.
    return with_comments(brought_up_to(game, referee), transcript), moves


def _source_on_import(game: GameRecord, referee: Referee) -> Source:
    call = referee.calls[-1]
    name = mover_of(call.move, call.prompt, referee.table.players) if game.company.robots else None
    is_a_persons_throw = isinstance(call.move, Roll) and people_throw(game, call.prompt)
    return Source.ROBOT if name and level_of(game, name) and not is_a_persons_throw else Source.IMPORT


def brought_up_to(game: GameRecord, referee: Referee) -> GameRecord:
    reason = referee.outcome.reason if referee.outcome else None
    joined = [call.move.name for call in referee.calls if isinstance(call.move, Join)]
    return replace(
        game,
        state=referee.state(),
        reason=reason,
        joined=joined,
        rounds_won=rounds_won_in(referee),
        was_reopened=game.was_reopened or game.state["over"],
    )
