from functools import partial

from companion.games.common.options import goal, short
from companion.games.common.patterns import showing
from companion.games.common.races import WINS_UNBANKED, race
from companion.games.common.reasons import BANKED
from companion.games.common.risks import chance_that
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Player,
    Race,
    Risk,
    Table,
    game,
    msg,
)

NO_HIT = Risk(lambda aside: chance_that(lambda throw: not worth(throw), 6 - len(aside)))


@game(
    id="counting-hazard",
    names=Names("Counting Hazard", "Räknehasard", "Regnehasard"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=102,
    board=Race(faces={1: 2, 5: 1}),
    options=[goal(60, 10, 200)],
    presets=[short(goal=30)],
    blurb=Blurb(msg("Small points, and always the itch to throw once more."), minutes=15, age=6),
    card=[
        msg("Each 1 is worth 2 and each 5 is worth 1. Set them aside, and stop to bank or throw the rest."),
        msg("A second or later throw without a 1 or a 5 loses the turn’s points. The first to {goal} wins."),
    ],
    rulings=[WINS_UNBANKED],
    examples=[Example((1, 1, 5, 2, 3, 4), 5)],
)
async def counting_hazard(table: Table, goal: int) -> Outcome:
    return await race(table, goal, partial(press_luck, goal=goal))


async def press_luck(table: Table, player: Player, goal: int) -> tuple[int, Message]:
    aside = showing(await table.roll(player), 1, 5)
    while len(aside) < 6 and player.score + worth(aside) < goal:
        if not (throw := await table.roll_or_stop(player, worth(aside), aside, NO_HIT)):
            break
        if not (hits := showing(throw, 1, 5)):
            return 0, msg("no 1 and no 5")
        aside += hits
    return worth(aside), BANKED


def worth(aside: Dice) -> int:
    return 2 * aside.count(1) + aside.count(5)
