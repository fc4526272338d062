from companion.games.common.options import goal, short
from companion.games.common.races import WINS_UNBANKED, first_to
from companion.games.common.reasons import BANKED, threw
from companion.games.common.risks import THROW_FIRST
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Only,
    Outcome,
    Player,
    Preset,
    Race,
    Risk,
    Strategy,
    Table,
    Variant,
    game,
    msg,
)

LOSE = Variant("lose", msg("A 1 loses"), {"turn": msg("the turn’s points"), "all": msg("all your points")})
PIGGED_OUT = threw(1)
A_ONE = Risk(lambda _: 1 / 6, why_no_stop=THROW_FIRST)


@game(
    id="pig",
    names=Names("Pig", "100 (Gris)", "Gris"),
    also_called=["100"],
    kind=Kind.NERVE,
    dice=1,
    typical_throws=109,
    board=Race(faces={1: "bust", 2: 2, 3: 3, 4: 4, 5: 5, 6: 6}),
    options=[goal(100, 10, 1000), LOSE],
    presets=[short(goal=50), Preset(msg("All at stake"), {"lose": "all"})],
    blurb=Blurb(msg("One more throw? A 1 takes it all."), minutes=15, age=6, is_a_favourite=True),
    card=[
        msg("Throw as often as you dare and add up the pips. Stop to bank them."),
        Only(msg("A 1 ends your turn and loses its points."), "lose", ["turn"]),
        Only(msg("A 1 ends your turn and loses all your points."), "lose", ["all"]),
        msg("The first to reach {goal} wins."),
    ],
    rulings=[WINS_UNBANKED],
    examples=[Example((6,), 6), Example((1,), 0)],
    strategy=Strategy("pig"),
)
async def pig(table: Table, goal: int, lose: str) -> Outcome:
    table.goal = goal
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
    throw: Dice | None = await table.roll(player, risk=A_ONE)
    while throw:
        if 1 in throw:
            return 0
        points += sum(throw)
        throw = await table.roll_or_stop(player, points, risk=A_ONE) if points < needed else None
    return points
