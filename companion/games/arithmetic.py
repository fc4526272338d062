from fractions import Fraction
from functools import lru_cache
from itertools import permutations, zip_longest

from companion.games.common.options import rounds
from companion.games.common.picking import use_up
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import verbatim
from companion.referee import Blurb, Dice, Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg
from companion.referee.expressions import OPERATIONS, typeset

Signs = tuple[str, ...]


@game(
    id="arithmetic",
    names=Names("Arithmetic", "Räknespelet", "Regnespillet"),
    kind=Kind.ARITHMETIC,
    dice=5,
    typical_throws=25,
    board=ScoreSheet(),
    options=[rounds(5)],
    blurb=Blurb(msg("Everyone gets the same dice. Who picks the best signs?"), minutes=15, age=10),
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
        results = {order: result(dice, order) for order in permutations(OPERATIONS)}
        for player in table.players:
            table.award(player, results[signs[player]], written(dice, signs[player]))
        best = max(results, key=results.__getitem__)
        table.announce(msg("The best was {sum}, worth {value}", sum=written(dice, best), value=results[best]))
    return table.highest_wins()


async def throw_and_pick(table: Table) -> tuple[Dice, dict[Player, Signs]]:
    table.wipe_notes()
    dice = await table.roll(table.in_seat(1), 1)
    signs: dict[Player, Signs] = dict.fromkeys(table.players, ())
    unused = {player: list(OPERATIONS) for player in table.players}
    while len(dice) < 5:
        for player in table.players:
            player.note = written(dice, signs[player])
        for player in table.players:
            signs[player] += (await use_up(table, player, msg("Pick the next sign"), unused[player]),)
            player.note = written(dice, signs[player])
        dice += await table.roll(table.in_seat(1), 1)
    return dice, signs


@lru_cache(maxsize=2048)  # Playouts replay the same rounds again and again.
def result(dice: Dice, signs: Signs) -> int:
    value = Fraction(dice[0])
    for sign, die in zip(signs, dice[1:], strict=True):
        value = OPERATIONS[sign](value, die)
    return int(value)


@lru_cache(maxsize=2048)
def written(dice: Dice, signs: Signs) -> Message:
    """The calculation as text, bracketed so that it is right with × and ÷ before + and −."""
    text, is_sum = str(dice[0]), False
    for sign, die in zip_longest(signs, dice[1:], fillvalue="…"):
        if is_sum and sign in "*/":
            text = f"({text})"
        text, is_sum = f"{text} {sign} {die}", sign in "+-"
    return verbatim(typeset(text))
