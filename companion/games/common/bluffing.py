"""Claims about dice under a cup."""

from collections.abc import Callable, Iterable

from companion.referee import Dice, Message, Player, Table, msg
from companion.referee.moves import Believe, Challenge, Roll, Say
from companion.referee.offers import PASSING, Choice, Choosing, Throwing
from companion.referee.prompts import Prompt
from companion.referee.table import Claim

BELIEVING = Choosing([Choice(Believe(), msg("Believe"))])


async def claim_of(
    table: Table,
    player: Player,
    claims: Iterable[str],
    may_pass: bool = False,
    dice_in: Callable[[str], Dice] = lambda _: (),
) -> str | None:
    """Asks for a claim, or None on a pass. `dice_in` gives the dice that a claim names, to picture it."""
    choices = [Choice(Say(claim), claim, dice=dice_in(claim)) for claim in claims]
    offers = ([Choosing(choices)] if choices else []) + ([PASSING] if may_pass else [])
    table.shake(player)
    move = await Prompt(player, offers, msg("Throw under the cup, peek, and say what you have"), secret=True)
    table.claim = None
    if not isinstance(move, Say):
        return None
    if dice := dice_in(move.claim):
        table.claim = Claim(player.name, dice)
    table.note = msg("{name} says {claim}", name=player.name, claim=move.claim)
    return move.claim


async def challenger_of(
    table: Table, claimer: Player, anyone: bool = False, may_believe: bool = True
) -> Player | None:
    """The player who challenges the claim, or None. Only the left neighbour can choose to believe it."""
    neighbour, *further = (other for other in table.others(claimer) if other.playing)
    by_move = {Challenge(): neighbour} | {
        Challenge(table.seat_of(other)): other for other in further if anyone
    }
    challenging = Choosing(
        [Choice(move, msg("{name} challenges", name=who.name)) for move, who in by_move.items()],
        synonyms=[Challenge(table.seat_of(neighbour))] if anyone else [],
    )
    if may_believe:
        move = await Prompt(neighbour, [BELIEVING, challenging], msg("Believe it or challenge"), secret=True)
    else:
        move = await Prompt(neighbour, [challenging], msg("Nothing is higher, so challenge"), secret=True)
    if not isinstance(move, Challenge):
        return None
    challenger = by_move.get(move, neighbour)
    table.tell(msg("{name} challenges", name=challenger.name))
    return challenger


async def lift_the_cup(table: Table, claimer: Player, dice: int | None = None) -> Dice:
    move = await Prompt(claimer, [Throwing(dice or table.dice, uncovered=True)], msg("Lift the cup"))
    assert isinstance(move, Roll)
    return move.dice


def give_the_verdict(table: Table, claimer: Player, claim: int | str, truthful: bool) -> None:
    if truthful:
        table.exclaim(msg("True! {name} had {claim}", name=claimer.name, claim=claim))
    else:
        table.exclaim(msg("A bluff! {name} said {claim}", name=claimer.name, claim=claim))


def verdict_on(truthful: bool) -> Message:
    return msg("the claim was true") if truthful else msg("the claim was a bluff")
