"""What a game is played for, who is nearest to it, and what the next player needs."""

from dataclasses import replace

from companion.messages import Message, msg
from companion.referee.boards import MOST_POINTS, Race, Throws, Track, Unit
from companion.referee.moves import FACES, Stop
from companion.referee.seats import Player
from companion.table.game.snapshot import Match

WITHIN_REACH = 0.2  # A share of the goal. A greater need is not shown.


def aim_of(match: Match) -> Message | None:
    board, table = match.table.board, match.table
    if board.aim and "{goal}" in board.aim.id and table.goal is None:
        return MOST_POINTS if table.last_round else None
    return board.aim and replace(board.aim, params={**board.aim.params, "goal": table.goal or 0})


def nearest_in(match: Match) -> list[Player]:
    """The players who are nearest to winning, or none if that is more than half of the table."""
    board, table = match.table.board, match.table
    if isinstance(board, Race) and board.exact and table.goal and match.prompt:
        behind = {player: (player.out, abs(table.goal - player.score)) for player in table.players}
        nearest = [player for player in table.players if behind[player] == min(behind.values())]
    else:
        nearest = [player for player in table.players if match.places[player.name] == 1]
    return nearest if 2 * len(nearest) <= len(table.players) else []


def stake_in(match: Match) -> int:
    """The points of this turn that are not yet banked."""
    if not (prompt := match.prompt):
        return 0
    at_stake = next((choice.worth for choice in prompt.choices if choice.move == Stop()), None)
    return at_stake or (prompt.risk.points if prompt.risk else 0)


def need_in(match: Match) -> Message | None:
    if not match.prompt:
        return None
    if match.table.need:
        return match.table.need
    board, table, name = match.table.board, match.table, match.prompt.player.name
    score = match.state()["scores"][name]  # The prompt's player lives on, and may have gained since.
    best = max((other.score for other in table.players if other.name != name), default=0)
    has = score + stake_in(match)
    if isinstance(board, Track):
        need = len(board.squares) - score if board.by_pips else board.squares[score % len(board.squares)]
        return (
            msg("{name} needs {need}", name=name, need=need) if need in FACES or not board.by_pips else None
        )
    if (
        table.goal
        and isinstance(board, Race | Throws)
        and (best < table.goal or (isinstance(board, Race) and board.exact))
    ):
        is_near = 0 < table.goal - has <= max(FACES[-1], WITHIN_REACH * table.goal)
        return msg("{name} needs {need}", name=name, need=table.goal - has) if is_near else None
    is_the_last_round = table.goal or (table.round == table.last_round and table.round > 1)
    if is_the_last_round and board.unit is Unit.POINTS and board.ahead == "most" and has < best:
        return msg("{name} needs {need} to take the lead", name=name, need=best + 1 - has)
    return None
