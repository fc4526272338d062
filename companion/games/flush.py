from itertools import filterfalse

from companion.games.common.options import matches, short
from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.referee import (
    FACES,
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Outcome,
    Player,
    Ring,
    Table,
    Unit,
    game,
    msg,
    nmsg,
)


@game(
    id="flush",
    names=Names("Flush", "Flush", "Flush"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=102,
    board=Ring(unit=Unit.MATCHES, ahead="fewest", aim=FIRST_WITH_NONE),
    options=[matches(5)],
    presets=[short(matches=2)],
    blurb=Blurb(msg("Collect all six faces, in fewer throws each time."), minutes=15, age=5),
    card=[
        msg("Collect 1 to 6 within the limit, at first six throws. One die of each new face is set aside."),
        msg("Each who succeeds gives a match to each who fails, and holding none wins."),
        msg("The fewest throws that succeeded are the next round’s limit."),
    ],
    rulings=[msg("If nobody succeeds, the limit is six again.")],
    examples=[Example((1, 2, 3, 4, 5, 6), msg("A flush"))],
)
async def flush(table: Table, matches: int) -> Outcome:
    table.deal(matches)
    limit = 6
    for _ in table.rounds():
        table.wipe_notes()
        table.note = nmsg("The limit is {n} throw", "The limit is {n} throws", limit)
        results = {player: await collect(table, player, limit) for player in table.around()}
        needed = {player: throws for player, throws in results.items() if throws}
        for giver in needed:
            for other in filterfalse(needed.__contains__, table.others(giver)):
                table.transfer(giver, other, 1, msg("{name} made no flush", name=other.name))
        if winners := table.empty_handed():
            break
        limit = min(needed.values(), default=6)
    return first_with_none(*winners)


async def collect(table: Table, player: Player, limit: int) -> int | None:
    """Plays one turn, and returns how many throws the flush took, or None if it failed."""
    aside: Dice = ()
    for throws in table.throws(limit):
        if aside:
            table.need = msg("Still missing: {faces}", faces=sorted({*FACES} - {*aside}))
        new = set(await table.roll(player, aside=aside)) - set(aside)
        table.counted, aside = tuple(new), tuple(sorted({*aside, *new}))
        if len(aside) == 6:
            player.note = nmsg("a flush in {n} throw", "a flush in {n} throws", throws)
            table.announce(msg("{name} made a flush", name=player.name))
            return throws
    player.note = msg("no flush")
    table.announce(msg("{name} made no flush", name=player.name))
    return None
