"""A stored game, a page of moves at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.games import all_to_play
from companion.messages import Refusal
from companion.referee.boards import Ring
from companion.referee.notation import parse_move
from companion.referee.referee import Referee, State
from companion.store.records import GameRecord
from companion.store.store import Store
from companion.table.game.characters import Characters
from companion.table.game.payments import NO_PAYMENTS, Payments, after_a_move
from companion.table.game.snapshot import Match
from companion.table.history.shelf import MOST_MOVES_TO_RESUME
from companion.web.views.log import Json, log_view, move_view
from companion.web.views.scene import Cast, board_view, cast_view, scene_view
from companion.web.views.throw import payments_view
from companion.wording import Wording

MOVES_A_PAGE = 200

Step = tuple[Match, Payments]


def steps_view(
    store: Store, number: int, record: GameRecord, near: int, characters: Characters, words: Wording
) -> Json:
    """A page of moves around move `near`. Its first state is the one after `first` moves."""
    count, cast = store.count_moves(number), characters.in_game(record)
    first = max(0, min(near, count) - MOVES_A_PAGE // 2)
    page = {"number": number, "moves": count, "first": first, "cast": cast_view(cast)}
    if count <= MOST_MOVES_TO_RESUME and (steps := _replayed(store, number, record, first)):
        last, _ = steps[-1]
        return page | {
            "options": last.setup.options,
            "states": [{**match.state(), **scene_view(match, due, cast, words)} for match, due in steps],
            "log": log_view(last, first + 1, words),
        }
    # The records alone tell the scores, and nothing else of a board.
    board = all_to_play()[record.game].board if record.game in all_to_play() else Ring()
    moves = store.moves(number, first, MOVES_A_PAGE)
    before = store.moves(number, first - 1, 1)[0].state if first else record.opening
    return page | {
        "board": board_view(Ring(unit=board.unit, pot=board.pot), words),
        "states": [_bare(state, cast) for state in (before, *(move.state for move in moves))],
        "log": [move_view(place, move, words) for place, move in enumerate(moves, first + 1)],
    }


def _replayed(store: Store, number: int, record: GameRecord, first: int) -> Sequence[Step] | None:
    """Each step of a page, or None if the game's rules are gone or have been corrected."""
    moves = store.moves(number, 0, first + MOVES_A_PAGE)

    def steps() -> Iterator[Step]:
        referee, due = Referee(all_to_play()[record.game].set_up(record.players, record.options)), NO_PAYMENTS
        for made in range(len(moves) + 1):
            if made:
                before, call = referee.state(), referee.play(parse_move(moves[made - 1].text))
                due = after_a_move(due, before, call, referee.state(), referee.table.board, made, made)
            if made >= first:
                then = replace(record, state=referee.state(), ended_early=False)
                yield Match.of(number, then, moves[:made], referee), due

    try:
        replayed = list(steps()) if record.game in all_to_play() else None
    except Refusal:
        return None
    return replayed if replayed and (not moves or replayed[-1][0].state() == moves[-1].state) else None


def _bare(state: State, cast: Cast) -> Json:
    seats = [
        {"name": name, "score": score, **cast[name], "playing": True, "marks": {}}
        for name, score in state["scores"].items()
    ]
    return {**state, "seats": seats, "payments": payments_view(NO_PAYMENTS)}
