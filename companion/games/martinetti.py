from itertools import takewhile

from companion.games.common.options import short
from companion.games.common.patterns import selections
from companion.games.common.races import FIRST_TO_THE_END
from companion.games.common.reasons import made
from companion.referee import Blurb, Example, Kind, Names, Number, Outcome, Table, Track, Unit, game, msg


def track_to(top: int) -> Track:
    return Track([*range(1, top), *range(top, 0, -1)], unit=Unit.STEPS, aim=FIRST_TO_THE_END)


@game(
    id="martinetti",
    names=Names("Martinetti", "Martinetti", "Martinetti"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=98,
    board=track_to(12),
    options=[Number("top", msg("The highest square"), 12, 3, 12)],
    presets=[short(top=8)],
    blurb=Blurb(msg("Climb to 12 and back, several steps on a good throw."), minutes=20, age=7),
    card=[msg("Race from 1 up to {top} and back. Each square needs a die, or a sum of dice, equal to it.")],
    rulings=[msg("A throw takes as many steps as it can, and a die may be used again for each.")],
    examples=[Example((1, 2, 4), msg("Makes every number from 1 to 7"))],
)
async def martinetti(table: Table, top: int) -> Outcome:
    table.board = track = track_to(top)
    for player in table.turns():
        sums = set(map(sum, selections(await table.roll(player), [1, 2, 3])))
        steps = list(takewhile(sums.__contains__, track.squares[player.score :]))
        why = made(*steps) if steps else msg("needs {square}", square=track.squares[player.score])
        table.award(player, len(steps), why)
        if player.score == len(track.squares):
            break
    return Outcome([player], msg("first there and back"))
