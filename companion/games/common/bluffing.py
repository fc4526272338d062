"""Claims about dice under a cup."""

from collections.abc import Iterable

from companion.referee import Message, Player, Table, msg
from companion.referee.moves import Believe, Challenge, Say
from companion.referee.offers import PASSING, Choice, Choosing


async def claim_of(table: Table, player: Player, claims: Iterable[str], may_pass: bool = False) -> str | None:
    choices = [Choice(Say(claim), claim) for claim in claims]
    offers = ([Choosing(choices)] if choices else []) + ([PASSING] if may_pass else [])
    move = await table.ask(player, msg("Throw under the cup, peek, and say what you have"), *offers)
    if not isinstance(move, Say):
        return None
    table.note = msg("{name} says {claim}", name=player.name, claim=move.claim)
    return move.claim


async def challenger_of(table: Table, claimer: Player, anyone: bool = False) -> Player | None:
    """It is for the left neighbour to believe, even where anyone may challenge."""
    neighbour = table.left_of(claimer)
    by_move = {Challenge(table.seat_of(other)): other for other in table.others(claimer) if anyone}
    by_move[Challenge()] = neighbour
    challenges = [Choice(move, msg("{name} challenges", name=who.name)) for move, who in by_move.items()]
    believing = Choosing([Choice(Believe(), msg("Believe"))])
    move = await table.ask(neighbour, msg("Believe it or challenge"), believing, Choosing(challenges))
    if not isinstance(move, Challenge):
        return None
    table.announce(msg("{name} must lift the cup", name=claimer.name))
    return by_move[move]


def verdict_on(truthful: bool) -> Message:
    return msg("the claim was true") if truthful else msg("the claim was a bluff")
