"""Ranks the players."""

from companion.referee.referee import Referee
from companion.referee.seats import Player


def places_in(referee: Referee) -> dict[Player, int]:
    """Each player's place, counted from 1. Tied players share a place."""
    keys = {player: _rank_key(player, referee) for player in referee.table.players}
    return {player: 1 + sum(other < key for other in keys.values()) for player, key in keys.items()}


def rounds_won_in(referee: Referee) -> list[int]:
    """The rounds won by each seat. Empty unless several rounds are contested, each with its own scores."""
    won = [player.rounds_won for player in referee.table.players]
    return won if any(won) and referee.table.round > 1 else []


def _rank_key(player: Player, referee: Referee) -> tuple[int, ...]:
    board, outcome = referee.table.board, referee.outcome
    score = {"most": -player.score, "fewest": player.score, "nobody": 0}[board.ahead]
    result = (player not in outcome.winners, player in outcome.losers) if outcome else ()
    return *result, player.out, -player.rounds_won, score, -player.went_out_in
