"""A stored game as a transcript, and a transcript as a game to store."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.games import find_game
from companion.referee.moves import Join, Roll, Sit
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying, written
from companion.store.packed_moves import PackedMoves
from companion.store.records import GameRecord, MoveRecord, Source
from companion.table.game.company import level_of, mover_of, people_throw
from companion.table.game.records import brought_up_to, last_move_record, new_record
from companion.table.history.comments import comments_on, company_in, with_comments


def exported(game: GameRecord, moves: Iterable[MoveRecord]) -> str:
    """A game's transcript. It is made from the records alone, so it works even if the rules changed."""
    lines = (f"{move.text}  # robot" if move.source is Source.ROBOT else move.text for move in moves)
    return comments_on(game) + written(game.game, game.players, game.options, lines)


def imported(transcript: bytes) -> tuple[GameRecord, PackedMoves]:
    steps = replaying(transcript, find_game)
    referee = next(steps)
    game, moves = new_record(referee, simulated=False), PackedMoves()
    game = replace(game, company=company_in(transcript, referee.setup))
    for _ in steps:
        moves.append(last_move_record(referee, _source_on_import(game, referee), version=0))
        if not isinstance(referee.calls[-1].move, Join | Sit):
            referee.calls.pop()  # All that a long game's prompts offer would not fit in a Pi.
    return with_comments(brought_up_to(game, referee), transcript), moves


def _source_on_import(game: GameRecord, referee: Referee) -> Source:
    call = referee.calls[-1]
    name = mover_of(call.move, call.prompt, referee.table.players) if game.company.robots else None
    is_a_persons_throw = isinstance(call.move, Roll) and people_throw(game, call.prompt)
    return Source.ROBOT if name and level_of(game, name) and not is_a_persons_throw else Source.IMPORT
