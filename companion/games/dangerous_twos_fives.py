from companion.games.common.options import rounds, short
from companion.games.common.patterns import showing
from companion.games.common.races import BEST_AFTER_ROUNDS
from companion.games.common.reasons import as_sum, threw
from companion.referee import Blurb, Dice, Example, Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="dangerous-twos-fives",
    names=Names("Dangerous Twos and Fives", "Farliga 2:or och 5:or", "Farlige toere og femmere"),
    kind=Kind.LUCK,
    dice=5,
    adds_up=True,
    typical_throws=118,
    board=ScoreSheet(faces={2: "bust", 5: "bust"}),
    options=[rounds(10)],
    presets=[short(rounds=4)],
    blurb=Blurb(msg("Big sums, until a 2 or a 5 spoils them."), minutes=20, age=7),
    card=[
        msg("Throw three times a turn and score the pips."),
        msg("A throw with a 2 or a 5 scores nothing, and those dice are gone for the rest of the turn."),
        BEST_AFTER_ROUNDS,
    ],
    examples=[Example((1, 3, 4, 6, 6), 20), Example((1, 3, 4, 5, 6), 0)],
)
async def dangerous_twos_fives(table: Table, rounds: int) -> Outcome:
    for player in table.turns(rounds):
        gone: Dice = ()
        for _ in table.throws(3):
            throw = await table.roll(player, aside=gone)
            if dangerous := showing(throw, 2, 5):
                table.award(player, 0, threw(*dangerous))
            else:
                table.award(player, table.add_up(throw), as_sum(throw))
            if len(gone := gone + dangerous) == 5:
                break
    return table.highest_wins()
