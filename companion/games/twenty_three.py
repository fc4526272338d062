from companion.games.common.options import rounds, short
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import made
from companion.games.common.solving import EXPRESSIONS, solve_or_stop
from companion.referee import Blurb, Example, Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="twenty-three",
    names=Names("Twenty-three", "23", "23"),
    kind=Kind.ARITHMETIC,
    dice=4,
    typical_throws=20,
    board=ScoreSheet(),
    options=[rounds(5)],
    presets=[short(rounds=2)],
    blurb=Blurb(msg("Four dice and four signs. Can you make 23?"), minutes=25, age=10),
    card=[
        msg("Combine your four dice with + − × ÷ to make 23, or as near below as you can, and score that."),
        msg("You have three minutes a throw."),
        MOST_POINTS,
    ],
    rulings=[EXPRESSIONS, msg("The result must be a whole number from 0 to 23. Stopping scores nothing.")],
    examples=[Example((4, 6, 1, 2), msg("4 × 6 − 2 + 1 makes 23"))],
)
async def twenty_three(table: Table, rounds: int) -> Outcome:
    for player in table.turns(rounds):
        dice = await table.roll(player)
        result = await solve_or_stop(table, player, dice, range(24), msg("Make 23, or just under"))
        table.award(player, result or 0, msg("no answer") if result is None else made(result))
        if result != 23:
            table.show_best_answer(dice, range(24))
    return table.highest_wins()
