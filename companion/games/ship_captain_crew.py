from itertools import takewhile

from companion.games.common.patterns import without
from companion.games.common.reasons import as_sum
from companion.referee import Dice, Kind, Names, Outcome, Player, ScoreSheet, Table, game, msg

SHIP_CAPTAIN_MATE = (6, 5, 4)


@game(
    id="ship-captain-crew",
    names=Names("Ship, Captain and Crew", "Skeppet och besättningen", "Skipet og mannskapet"),
    kind=Kind.NERVE,
    dice=5,
    typical_throws=0,
    board=ScoreSheet(),
    card=[
        msg(
            "In up to three throws, set aside a 6, then a 5, then a 4. "
            "With all three, the other two dice score."
        ),
        msg(
            "With throws left you may throw those two again, and the last counts. "
            "Ten rounds; most points win."
        ),
    ],
)
async def ship_captain_crew(table: Table) -> Outcome:
    for player in table.turns(10):
        if crew := await take_turn(table, player):
            table.award(player, sum(crew), as_sum(crew))
        else:
            table.award(player, 0, msg("no 6, 5 and 4"))
    return table.highest_wins()


async def take_turn(table: Table, player: Player) -> Dice:
    """Returns the two dice that score, if any do."""
    aside: Dice = ()
    crew: Dice = ()
    for _ in range(3):
        throw = await (
            table.roll_or_stop(player, sum(crew), aside) if crew else table.roll(player, aside=aside)
        )
        if not throw:
            break
        found = tuple(takewhile(throw.__contains__, SHIP_CAPTAIN_MATE[len(aside) :]))
        if (aside := aside + found) == SHIP_CAPTAIN_MATE:
            crew = without(throw, found)
    return crew
