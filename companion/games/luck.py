from companion.games.common.options import rounds
from companion.games.common.races import MOST_POINTS, best_after
from companion.games.common.reasons import threw
from companion.referee import (
    Blurb,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Player,
    ScoreSheet,
    Table,
    game,
    msg,
)


@game(
    id="luck",
    names=Names("Luck", "Lycko", "Lykke"),
    kind=Kind.LUCK,
    dice=3,
    adds_up=True,
    typical_throws=40,
    board=ScoreSheet(),
    options=[rounds(10)],
    blurb=Blurb(msg("Ten up or ten down on every throw."), minutes=5, age=6),
    card=[msg("A total of 3 to 10 gains ten points, and 11 to 18 loses ten."), MOST_POINTS],
    examples=[Example((2, 3, 5), 10), Example((3, 4, 5), -10)],
)
async def luck(table: Table, rounds: int) -> Outcome:
    table.note = msg("10 or less gains, and more loses")
    return await best_after(table, rounds, take_turn)


async def take_turn(table: Table, player: Player) -> tuple[int, Message]:
    total = table.add_up(await table.roll(player))
    return 10 if total <= 10 else -10, threw(total)
