from itertools import takewhile

from companion.games.common.options import rounds, short
from companion.games.common.patterns import without
from companion.games.common.races import BEST_AFTER_ROUNDS, best_after
from companion.games.common.reasons import as_sum
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Player,
    ScoreSheet,
    Table,
    game,
    msg,
)

SHIP_CAPTAIN_MATE = (6, 5, 4)


@game(
    id="ship-captain-crew",
    names=Names("Ship, Captain and Crew", "Skeppet och besättningen", "Skipet og mannskapet"),
    kind=Kind.NERVE,
    dice=5,
    adds_up=True,
    typical_throws=108,
    board=ScoreSheet(),
    options=[rounds(10)],
    presets=[short(rounds=4)],
    blurb=Blurb(msg("Find a ship, a captain and a mate, and then sign on a crew."), minutes=20, age=6),
    card=[
        msg("In up to three throws, set aside a 6, then a 5, then a 4. Then the other two dice score."),
        msg("With throws left you may throw those two again, and the last counts."),
        BEST_AFTER_ROUNDS,
    ],
    examples=[Example((6, 5, 4, 3, 6), 9)],
)
async def ship_captain_crew(table: Table, rounds: int) -> Outcome:
    return await best_after(table, rounds, take_turn)


async def take_turn(table: Table, player: Player) -> tuple[int, Message]:
    aside: Dice = ()
    crew: Dice = ()
    for _ in table.throws(3):
        if not crew:
            table.need = msg("Still missing: {faces}", faces=SHIP_CAPTAIN_MATE[len(aside) :])
        asking = table.roll_or_stop(player, sum(crew), aside) if crew else table.roll(player, aside=aside)
        if not (throw := await asking):
            break
        found = tuple(takewhile(throw.__contains__, SHIP_CAPTAIN_MATE[len(aside) :]))
        if (aside := aside + found) == SHIP_CAPTAIN_MATE:
            crew = without(throw, found)
        table.counted, table.added = aside + crew, crew
    return sum(crew), as_sum(crew) if crew else msg("no 6, 5 and 4")
