from companion.games.common.options import lives, short
from companion.games.common.patterns import selections, showing
from companion.games.common.races import LAST_ONE_IN, last_one_left
from companion.games.common.reasons import FACE_NAMES, threw
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Outcome,
    Player,
    Ring,
    Strategy,
    Table,
    Unit,
    game,
    msg,
)
from companion.referee.moves import Keep
from companion.referee.offers import Keeping, stopping
from companion.referee.prompts import Prompt

SAFE = 30


@game(
    id="thirty",
    names=Names("Thirty", "Trettio", "Tretti"),
    also_called=["Dertigen", "30"],
    kind=Kind.NERVE,
    dice=6,
    adds_up=True,
    typical_throws=25,
    board=Ring(unit=Unit.LIVES, aim=LAST_ONE_IN),
    options=[lives(30, most=100)],
    presets=[short(lives=12)],
    blurb=Blurb(msg("Under thirty hurts you, and over thirty hurts your neighbour."), minutes=35, age=8),
    card=[
        msg("Throw six dice. Keep at least one for good and throw the rest, or stop and keep them all."),
        msg("A total under 30 costs you as many lives as it lacks."),
        msg("Over 30 you attack with the face that you are over by. Throw all six, and set that face aside."),
        msg("Throw the rest for as long as it shows. The next player loses the pips that you set aside."),
        msg("You have {lives} lives, and the last one in wins."),
    ],
    rulings=[msg("An attack goes on with all six dice when none is left.")],
    examples=[
        Example((6, 6, 5, 4, 4, 3), msg("28 costs two lives")),
        Example((6, 6, 6, 5, 5, 5), msg("33 attacks with 3s")),
    ],
    strategy=Strategy("thirty"),
)
async def thirty(table: Table, lives: int) -> Outcome:
    table.deal(lives)
    for player in table.turns():
        total = await gather(table, player)
        if total < SAFE:
            table.take_away(player, SAFE - total, threw(total))
        elif total > SAFE:
            await attack(table, player, table.next_in(player), face=total - SAFE)
        else:
            table.announce(msg("Thirty exactly: no harm done"))
        if len(table.still_playing()) == 1:
            break
    return last_one_left(table)


async def gather(table: Table, player: Player) -> int:
    """Asks for throws and keeps until all six dice are kept, and returns their total."""
    kept: Dice = ()
    while True:
        throw, table.counted = await table.roll(player, aside=kept), None
        total = table.add_up(kept + throw)
        if len(throw) == 1:
            return total
        keeping = Keeping(
            throw, selections(throw, range(1, len(throw))), msg("keep some of the dice but not all")
        )
        move = await Prompt(player, [keeping, stopping(total)], msg("Keep dice for good, or stop"), kept)
        if not isinstance(move, Keep):
            return total
        kept += move.dice


async def attack(table: Table, player: Player, victim: Player, face: int) -> None:
    table.announce(msg("{total}: an attack on {name}", total=SAFE + face, name=victim.name))
    hits = 0
    while True:
        table.need = msg(
            "Every {face} hits {name}: {pips} so far", face=face, name=victim.name, pips=hits * face
        )
        throw = await table.roll(
            player, aside=(face,) * (hits % table.dice), purpose=msg("{faces} attack", faces=FACE_NAMES[face])
        )
        table.counted = showing(throw, face)
        if not table.counted:
            break
        hits += len(table.counted)
    table.take_away(victim, hits * face, msg("attacked by {name}", name=player.name))
