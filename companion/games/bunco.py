from itertools import cycle

from msgspec.structs import replace

from companion.games.common.options import goal, short
from companion.games.common.patterns import all_alike, showing
from companion.games.common.reasons import FACE_NAMES, missed
from companion.referee import (
    FACES,
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Preset,
    Race,
    Table,
    Unit,
    game,
    msg,
)

BUNCO = 21


@game(
    id="bunco",
    names=Names("Bunco", "Bunco", "Bunco"),
    differences={
        "Bunco": msg("At a Bunco party, pairs play and change tables. Here each plays for themselves.")
    },
    kind=Kind.LUCK,
    dice=3,
    typical_throws=443,
    board=Race(unit=Unit.ROUNDS, aim=msg("Win the most rounds, each to {goal}"), mark="points"),
    options=[Number("sets", msg("Sets of six rounds"), 1, 1, 4), goal(BUNCO, 1, BUNCO)],
    presets=[short(goal=7), Preset(msg("A whole evening"), {"sets": 2})],
    blurb=Blurb(msg("Throw for the round’s number, and hope for all three."), minutes=35, age=5),
    card=[
        msg("The first round is for 1s, the second for 2s, and so on to 6s."),
        msg("Each die that shows the number is a point. Three alike are 5, and three of the number 21."),
        msg("Throw again for as long as you score. The first to {goal} wins the round."),
        msg("Whoever has won the most rounds wins."),
    ],
    examples=[
        Example((1, 1, 4), msg("2 points in the first round")),
        Example((4, 4, 4), msg("5 points, or Bunco in the fourth")),
    ],
)
async def bunco(table: Table, sets: int, goal: int) -> Outcome:
    table.goal = goal
    for _, target in zip(table.rounds(6 * sets), cycle(FACES)):
        table.wipe_marks()
        table.board = replace(table.board, faces={target: "scores"})
        player = table.opener()
        while not await reaches_the_goal(table, player, target, goal):
            player = table.left_of(player)
        table.win_round(player)
        table.award(player, 1, msg("first to {goal}", goal=goal))
    return table.highest_wins()


async def reaches_the_goal(table: Table, player: Player, target: int, goal: int) -> bool:
    """Plays one turn, and returns whether it won the round."""
    while (so_far := player.marks.get("points", 0)) < goal:
        table.need = msg("{name} needs {need}", name=player.name, need=goal - so_far)
        throw = await table.roll(player, purpose=msg("{faces} count", faces=FACE_NAMES[target]))
        table.counted = throw if all_alike(throw) else showing(throw, target)
        if not (points := points_for(throw, target)):
            table.announce(missed(player.name))
            return False
        player.marks["points"] = so_far + points
        if points == BUNCO:
            table.exclaim(msg("Bunco!"))
        table.announce(msg("{name} gains {amount}", name=player.name, amount=Unit.POINTS.amount(points)))
    return True


def points_for(throw: Dice, target: int) -> int:
    if all_alike(throw):
        return BUNCO if target in throw else 5
    return throw.count(target)
