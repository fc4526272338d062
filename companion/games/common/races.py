"""How games run to their end."""

from companion.games.common.reasons import Scoring
from companion.referee import Outcome, Player, Table, msg

WINS_UNBANKED = msg("You win as soon as your banked points and the turn’s together reach the goal.")
BELOW_ZERO = msg("A score may go below zero.")


def first_to(player: Player, goal: int) -> Outcome:
    return Outcome([player], msg("first to {goal}", goal=goal))


def first_with_none(*players: Player) -> Outcome:
    return Outcome(players, msg("first to hold no matches"))


def last_one_left(table: Table) -> Outcome:
    return Outcome(table.still_playing(), msg("the last player left"))


async def race(table: Table, goal: int, scoring: Scoring) -> Outcome:
    """One throw a turn, until somebody has the goal or more."""
    for player in table.turns():
        table.award(player, *scoring(await table.roll(player)))
        if player.score >= goal:
            break
    return first_to(player, goal)


async def best_after(table: Table, rounds: int, scoring: Scoring) -> Outcome:
    """One throw a turn, for so many rounds."""
    for player in table.turns(rounds):
        table.award(player, *scoring(await table.roll(player)))
    return table.highest_wins()
