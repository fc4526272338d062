from companion.games.common.options import goal
from companion.games.common.races import WINS_UNBANKED, first_to
from companion.games.common.reasons import BANKED, threw
from companion.referee import (
    Dice,
    Kind,
    Names,
    Only,
    Outcome,
    Player,
    Preset,
    ScoreSheet,
    Table,
    Variant,
    game,
    msg,
)

LOSE = Variant("lose", msg("A 1 loses"), {"turn": msg("the turn’s points"), "all": msg("all your points")})
PIGGED_OUT = threw(1)


@game(
    id="pig",
    names=Names("Pig", "100 (Gris)", "Gris"),
    also_called=["100"],
    kind=Kind.NERVE,
    dice=1,
    typical_throws=109,
    board=ScoreSheet(),
    options=[goal(100, 10, 1000), LOSE],
    presets=[Preset(msg("A short game"), {"goal": 50}), Preset(msg("All at stake"), {"lose": "all"})],
    card=[
        msg("Throw as often as you dare and add up the pips. Stop to bank them."),
        Only(msg("A 1 ends your turn and loses its points."), "lose", ["turn"]),
        Only(msg("A 1 ends your turn and loses all your points."), "lose", ["all"]),
        msg("The first to reach {goal} wins."),
    ],
    rulings=[WINS_UNBANKED],
)
async def pig(table: Table, goal: int, lose: str) -> Outcome:
    for player in table.turns():
        if points := await press_luck(table, player, needed=goal - player.score):
            table.award(player, points, BANKED)
        else:
            table.award(player, -player.score if lose == "all" else 0, PIGGED_OUT)
        if player.score >= goal:
            break
    return first_to(player, goal)


async def press_luck(table: Table, player: Player, needed: int) -> int:
    points = 0
    throw: Dice | None = await table.roll(player)
    while throw:
        if 1 in throw:
            return 0
        points += sum(throw)
        throw = await table.roll_or_stop(player, points) if points < needed else None
    return points
