from companion.games.common.bluffing import (
    challenger_of,
    claim_of,
    give_the_verdict,
    lift_the_cup,
    verdict_on,
)
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Ring,
    Strategy,
    Table,
    Unit,
    game,
    msg,
)

CLAIMS = ["1+1", "2+2", "3+3", "4+4", "5+5", "6+6", "1+2"]


def truth_about(dice: Dice) -> str:
    return "+".join(map(str, sorted(dice)))


def dice_in(claim: str) -> Dice:
    return tuple(map(int, claim.split("+")))


@game(
    id="bluff-1",
    names=Names("Bluff (1)", "Bluff (1)", "Bløff (1)"),
    kind=Kind.BLUFF,
    dice=2,
    typical_throws=6,
    board=Ring(unit=Unit.MATCHES, pot=True, ahead="fewest", aim=msg("The fewest matches")),
    options=[Number("matches", msg("Matches in the pot for each player"), 10, 1, 50)],
    blurb=Blurb(msg("Keep a straight face, whatever is under the cup."), minutes=15, age=8),
    card=[
        msg("Throw under a cup and claim more than the last player did, or pass and take a match."),
        msg("Claims rise 1+1, 2+2 and so on to 6+6, and 1+2 is highest."),
        msg("Anyone may challenge. Unless the dice are just as claimed, the claimer takes five matches."),
        msg("If they are, the challenger takes the five."),
    ],
    rulings=[msg("A pass or a challenge clears the claim. When the pot is empty, the fewest matches win.")],
    examples=[Example((3, 3), msg("A claim of 3+3 is true")), Example((1, 2), msg("The highest claim"))],
    strategy=Strategy("bluffing", {"truth": truth_about}),
)
async def bluff_1(table: Table, matches: int) -> Outcome:
    table.deal(0, pot=matches * len(table.players))
    open_claims = CLAIMS
    for player in table.turns():
        if believed := await take_turn(table, player, open_claims):
            open_claims = CLAIMS[CLAIMS.index(believed) + 1 :]
        else:
            open_claims, table.note, table.claim = CLAIMS, None, None
        if table.pot.score == 0:
            break
    return Outcome(table.lowest_wins().winners, msg("the fewest matches"))


async def take_turn(table: Table, player: Player, open_claims: list[str]) -> str | None:
    """Plays one turn, and returns the claim if it was believed."""
    if not (claim := await claim_of(table, player, open_claims, may_pass=True, dice_in=dice_in)):
        table.transfer(table.pot, player, 1, msg("passed"))
    elif challenger := await challenger_of(table, player, anyone=True):
        truthful = claim == truth_about(await lift_the_cup(table, player))
        give_the_verdict(table, player, claim, truthful)
        table.transfer(table.pot, challenger if truthful else player, 5, verdict_on(truthful))
    else:
        return claim
    return None
