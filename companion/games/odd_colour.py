from companion.games.common.races import TEN_ROUNDS
from companion.games.common.reasons import verbatim
from companion.referee import Blurb, Example, Kind, Names, Outcome, ScoreSheet, Table, game, msg
from companion.referee.moves import Roll
from companion.referee.offers import Throwing


@game(
    id="odd-colour",
    names=Names("Odd Colour", "Olikfärgade tärningar", "Ulikt fargede terninger"),
    kind=Kind.LUCK,
    dice=3,
    typical_throws=40,
    board=ScoreSheet(),
    blurb=Blurb(msg("Two dice are with you, and one is against you."), minutes=5, age=7),
    card=[msg("Add the two dice of one colour and subtract the die of another."), TEN_ROUNDS],
    examples=[Example((5, 6, 2), 9)],
)
async def odd_colour(table: Table) -> Outcome:
    for player in table.turns(10):
        move = await table.ask(player, msg("Throw 3 dice, one of another colour"), Throwing(3, odd_last=True))
        assert isinstance(move, Roll)
        a, b, odd = move.dice
        table.award(player, a + b - odd, verbatim(f"{a} + {b} − {odd}"))
    return table.highest_wins()
