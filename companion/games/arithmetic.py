from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations, zip_longest

from companion.games.common.options import rounds
from companion.games.common.picking import use_up
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import verbatim
from companion.referee import Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg
from companion.referee.expressions import OPERATIONS, typeset


@game(
    id="arithmetic",
    names=Names("Arithmetic", "Räknespelet", "Regnespillet"),
    kind=Kind.ARITHMETIC,
    dice=5,
    typical_throws=25,
    board=ScoreSheet(),
    options=[rounds(5)],
    card=[
        msg("The first player throws five dice for everybody, one at a time."),
        msg("Before each next die, pick one of + − × ÷ that you have not used. You score the result."),
        MOST_POINTS,
    ],
    rulings=[msg("The sum is worked from left to right in exact fractions, and cut toward zero at the end.")],
)
async def arithmetic(table: Table, rounds: int) -> Outcome:
    for _ in table.rounds(rounds):
        dice, signs = await throw_and_pick(table)
        for player in table.players:
            table.award(player, result(dice, signs[player]), written(dice, signs[player]))
        best = max(permutations(OPERATIONS), key=partial(result, dice))
        table.announce(
            msg("The best was {sum}, worth {value}", sum=written(dice, best), value=result(dice, best))
        )
    return table.highest_wins()


async def throw_and_pick(table: Table) -> tuple[list[int], dict[Player, list[str]]]:
    table.wipe_notes()
    dice = [await table.roll_one(table.in_seat(1))]
    signs: dict[Player, list[str]] = {player: [] for player in table.players}
    unused = {player: list(OPERATIONS) for player in table.players}
    while len(dice) < 5:
        for player in table.players:
            player.note = written(dice, signs[player])
        for player in table.players:
            signs[player].append(await use_up(table, player, msg("Pick the next sign"), unused[player]))
            player.note = written(dice, signs[player])
        dice.append(await table.roll_one(table.in_seat(1)))
    return dice, signs


def result(dice: Sequence[int], signs: Sequence[str]) -> int:
    value = Fraction(dice[0])
    for sign, die in zip(signs, dice[1:], strict=True):
        value = OPERATIONS[sign](value, Fraction(die))
    return int(value)


def written(dice: Sequence[int], signs: Sequence[str]) -> Message:
    """Bracketed so that it is true as schools read it, with × and ÷ before + and −."""
    text, is_sum = str(dice[0]), False
    for sign, die in zip_longest(signs, dice[1:], fillvalue="…"):
        if is_sum and sign in "*/":
            text = f"({text})"
        text, is_sum = f"{text} {sign} {die}", sign in "+-"
    return verbatim(typeset(text))
