from itertools import takewhile

from companion.games.common.patterns import selections
from companion.games.common.races import FIRST_TO_THE_END
from companion.games.common.reasons import made
from companion.referee import Blurb, Example, Kind, Names, Outcome, Table, Track, Unit, game, msg

SQUARES = [*range(1, 13), *range(11, 0, -1)]


@game(
    id="martinetti",
    names=Names("Martinetti", "Martinetti", "Martinetti"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=98,
    board=Track(SQUARES, unit=Unit.STEPS, aim=FIRST_TO_THE_END),
    blurb=Blurb(msg("Climb to 12 and back, several steps on a good throw."), minutes=20, age=7),
    card=[msg("Race from 1 up to 12 and back to 1. Each square needs a die, or a sum of dice, equal to it.")],
    rulings=[msg("A throw takes as many steps as it can, and a die may be used again for each.")],
    examples=[Example((1, 2, 4), msg("Makes every number from 1 to 7"))],
)
async def martinetti(table: Table) -> Outcome:
    for player in table.turns():
        sums = set(map(sum, selections(await table.roll(player), [1, 2, 3])))
        steps = list(takewhile(sums.__contains__, SQUARES[player.score :]))
        why = made(*steps) if steps else msg("needs {square}", square=SQUARES[player.score])
        table.award(player, len(steps), why)
        if player.score == len(SQUARES):
            break
    return Outcome([player], msg("first there and back"))
