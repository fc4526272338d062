from companion.games.common.bluffing import (
    challenger_of,
    claim_of,
    give_the_verdict,
    lift_the_cup,
    verdict_on,
)
from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.referee import Blurb, Kind, Names, Outcome, Player, Ring, Strategy, Table, Unit, game, msg


@game(
    id="bluff-2",
    names=Names("Bluff (2)", "Bluff (2)", "Bløff (2)"),
    kind=Kind.BLUFF,
    dice=3,
    typical_throws=10,
    board=Ring(unit=Unit.MATCHES, pot=True, ahead="fewest", aim=FIRST_WITH_NONE),
    blurb=Blurb(msg("Claim a little more than the last, and hope to be believed."), minutes=15, age=9),
    card=[
        msg("You have five matches, and the first to hold none wins."),
        msg("Throw under a cup and claim a total above the round’s last. Your left neighbour may challenge."),
        msg("Only an exact claim is true. Whoever was right puts a match in the pot; the other takes one."),
        msg("If you are believed you put one in, unless you opened the round."),
    ],
    rulings=[msg("Dice that were shown are what must be beaten, and 18 may be answered with 18.")],
    strategy=Strategy("bluffing", {"truth": lambda dice: str(sum(dice))}),
)
async def bluff_2(table: Table) -> Outcome:
    table.deal(5)
    for player in (player for _ in table.rounds() for player in table.around(table.opener())):
        if player is table.opener():
            to_beat, table.note = 2, None
        to_beat = await take_turn(table, player, to_beat)
        if table.empty_handed():
            break
    return first_with_none(*table.empty_handed())


async def take_turn(table: Table, player: Player, to_beat: int) -> int:
    """Plays one turn, and returns the total that the next claim must beat."""
    claim = int(await claim_of(table, player, map(str, range(min(to_beat + 1, 18), 19))) or 0)
    if not (challenger := await challenger_of(table, player)):
        if player is not table.opener():
            table.transfer(player, table.pot, 1, msg("was believed"))
        return claim
    total = sum(await lift_the_cup(table, player))
    give_the_verdict(table, player, claim, total == claim)
    right, wrong = (player, challenger) if total == claim else (challenger, player)
    table.transfer(right, table.pot, 1, verdict_on(total == claim))
    table.transfer(table.pot, wrong, 1, verdict_on(total == claim))
    table.note = msg("The dice showed {total}", total=total)
    return total
