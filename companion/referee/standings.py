"""Who is ahead."""

from companion.referee.referee import Referee
from companion.referee.seats import Player


def places_in(referee: Referee) -> dict[Player, int]:
    """From 1, with ties sharing a place."""
    keys = {player: _behind(player, referee) for player in referee.table.players}
    return {player: 1 + sum(other < key for other in keys.values()) for player, key in keys.items()}


def rounds_won_in(referee: Referee) -> list[int]:
    """By seat. None unless the game is a contest of several rounds, whose scores are only the last one's."""
    won = [player.rounds_won for player in referee.table.players]
    return won if any(won) and referee.table.round > 1 else []


def _behind(player: Player, referee: Referee) -> tuple[int, ...]:
    board, outcome = referee.setup.game.board, referee.outcome
    score = {"most": -player.score, "fewest": player.score, "nobody": 0}[board.ahead]
    result = (player not in outcome.winners, player in outcome.losers) if outcome else ()
    return *result, player.out, -player.rounds_won, score
