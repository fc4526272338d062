"""Common ways to play a game to its end: a race to a goal, or a fixed number of rounds."""

from collections.abc import Awaitable, Callable

from companion.games.common.reasons import Scoring
from companion.referee import Dice, Message, Outcome, Player, Table, msg

Turn = Callable[[Table, Player], Awaitable[tuple[int, Message]]]  # Gives the turn's points, and why.

MOST_POINTS = msg("The most points win.")
TEN_ROUNDS = msg("The most points after ten rounds win.")
BEST_AFTER_ROUNDS = msg("The most points after {rounds} rounds win.")
WINS_UNBANKED = msg("You win as soon as your banked points and the turn’s together reach the goal.")
EXACTLY = msg("First to exactly {goal}")
FIRST_WITH_NONE = msg("Get rid of your matches")
FIRST_TO_THE_END = msg("First to the last square")
LAST_ONE_IN = msg("Be the last one in")
ALL_SHUT = msg("shut the box")
BELOW_ZERO = msg("A score may go below zero.")


def first_to(player: Player, goal: int) -> Outcome:
    return Outcome([player], msg("first to {goal}", goal=goal))


def first_with_none(*players: Player) -> Outcome:
    return Outcome(players, msg("first to hold no matches"))


def last_one_left(table: Table) -> Outcome:
    return Outcome(table.still_playing(), msg("the last player left"))


def one_throw(scoring: Scoring, counting: Callable[[Dice], Dice] | None = None) -> Turn:
    async def turn(table: Table, player: Player) -> tuple[int, Message]:
        throw = await table.roll(player)
        table.counted = counting(throw) if counting else None
        return scoring(throw)

    return turn


async def race(table: Table, goal: int, turn: Turn) -> Outcome:
    """Plays turns until somebody has the goal or more, and that player wins."""
    table.goal = goal
    for player in table.turns():
        table.award(player, *await turn(table, player))
        if player.score >= goal:
            break
    return first_to(player, goal)


async def best_after(table: Table, rounds: int, turn: Turn) -> Outcome:
    for player in table.turns(rounds):
        table.award(player, *await turn(table, player))
    return table.highest_wins()
