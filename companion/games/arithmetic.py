from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, permutations, zip_longest

from companion.games.common.options import rounds
from companion.games.common.reasons import verbatim
from companion.referee import Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg
from companion.referee.expressions import OPERATIONS, typeset
from companion.referee.moves import spaced


@game(
    id="arithmetic",
    names=Names("Arithmetic", "Räknespelet", "Regnespillet"),
    kind=Kind.ARITHMETIC,
    dice=5,
    typical_throws=0,
    board=ScoreSheet(),
    options=[rounds(5)],
    card=[
        msg("The first player throws five dice for everybody, one at a time."),
        msg("Before each next die, pick one of + − × ÷ that you have not used. The most points win."),
    ],
    rulings=[msg("The sum is worked from left to right in exact fractions, and cut toward zero at the end.")],
)
async def arithmetic(table: Table, rounds: int) -> Outcome:
    thrower = table.in_seat(1)
    for _ in table.rounds(rounds):
        dice = [await table.roll_one(thrower)]
        signs: dict[Player, list[str]] = {player: [] for player in table.players}
        while len(dice) < 5:
            for player, used in signs.items():
                player.note = written(dice, used)
                unused = [sign for sign in OPERATIONS if sign not in used]
                used.append(
                    await table.pick(player, msg("Pick the next sign"), unused) if unused[1:] else unused[0]
                )
                player.note = written(dice, used)
            dice.append(await table.roll_one(thrower))
        for player, used in signs.items():
            player.note = None
            table.award(player, result(dice, used), written(dice, used))
        best = max(permutations(OPERATIONS), key=partial(result, dice))
        table.announce(
            msg("The best answer was {sum} = {value}", sum=written(dice, best), value=result(dice, best))
        )
    return table.highest_wins()


def result(dice: Sequence[int], signs: Sequence[str]) -> int:
    value = Fraction(dice[0])
    for sign, die in zip(signs, dice[1:], strict=True):
        value = OPERATIONS[sign](value, Fraction(die))
    return int(value)


def written(dice: Sequence[int], signs: Sequence[str]) -> Message:
    terms = chain.from_iterable(zip_longest(dice, signs, fillvalue=""))
    return verbatim(typeset(spaced(terms).strip()))
