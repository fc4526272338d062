from companion.games.common.options import short
from companion.games.common.races import FIRST_TO_THE_END
from companion.games.common.reasons import made
from companion.games.common.solving import EXPRESSIONS, solve_or_stop
from companion.referee import (
    Blurb,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Table,
    Track,
    Unit,
    game,
    msg,
)


def track_to(goal: int) -> Track:
    return Track(range(1, goal + 1), unit=Unit.STEPS, aim=FIRST_TO_THE_END)


@game(
    id="one-to-twenty",
    names=Names("One to Twenty", "1 till 20", "1 til 20"),
    kind=Kind.ARITHMETIC,
    dice=3,
    typical_throws=243,
    board=track_to(20),
    options=[Number("goal", msg("Play to"), 20, 5, 20)],
    presets=[short(goal=10)],
    blurb=Blurb(msg("Make every number up to 20 out of three dice."), minutes=45, age=9),
    card=[
        msg("Combine your three dice with + − × ÷ to make 1, then 2, and so on, as far as the throw allows."),
        msg("You have three minutes a throw. The round is played out, and all who have reached {goal} win."),
    ],
    rulings=[EXPRESSIONS],
    examples=[Example((2, 3, 6), msg("6 − 3 − 2 makes 1"))],
)
async def one_to_twenty(table: Table, goal: int) -> Outcome:
    table.board = track_to(goal)
    for _ in table.rounds():
        for player in table.around():
            await take_turn(table, player, goal)
        if winners := [player for player in table.players if player.score == goal]:
            break
    return Outcome(winners, msg("reached {goal}", goal=goal))


async def take_turn(table: Table, player: Player, goal: int) -> None:
    dice = await table.roll(player)
    for number in range(player.score + 1, goal + 1):
        target = range(number, number + 1)
        if not await solve_or_stop(table, player, dice, target, msg("Make {number}", number=number)):
            table.show_best_answer(dice, target)
            return
        table.award(player, 1, made(number))
