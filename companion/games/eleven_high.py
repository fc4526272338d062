from companion.games.common.antes import ANTES, anted_rounds
from companion.games.common.options import purse, rounds
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import threw
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Number,
    Only,
    Outcome,
    Player,
    Ring,
    Table,
    game,
    msg,
)
from companion.referee.moves import Roll
from companion.referee.offers import ENDING, Throwing
from companion.referee.prompts import TimeLimit

MINUTES = Number("minutes", msg("Minutes to play, or 0 for no clock"), 0, 0, 180, step=5)


@game(
    id="eleven-high",
    names=Names("Eleven High", "11 högt", "11 høyt"),
    kind=Kind.BETTING,
    dice=2,
    adds_up=True,
    typical_throws=36,
    board=Ring(pot=True),
    options=[purse(100), rounds(10), MINUTES],
    blurb=Blurb(msg("The pot swells until somebody throws 11."), minutes=10, age=8),
    card=[
        msg("All pay 5 to the pot each round, and throw once. 11 takes the pot."),
        msg("Under 11 pays the difference to the pot, and 12 pays twice what the pot holds."),
        MOST_POINTS,
    ],
    rulings=[
        ANTES,
        Only(
            msg("After {minutes} minutes, the game ends as the next round opens, and its antes go back."),
            "minutes",
        ),
    ],
    examples=[Example((5, 6), msg("Takes the pot"))],
)
async def eleven_high(table: Table, purse: int, rounds: int, minutes: int) -> Outcome:
    table.deal(purse)
    table.time_limit = TimeLimit(60 * minutes) if minutes else None
    for antes in anted_rounds(table, rounds, 5):
        for place, player in enumerate(antes):
            table.need = msg("11 takes the pot")
            may_stop = minutes > 0 and table.round > 1 and place == 0
            if not (throw := await (throw_or_end(table, player) if may_stop else table.roll(player))):
                for payer, ante in antes.items():
                    table.transfer(table.pot, payer, ante, msg("the round is not played"))
                return table.highest_wins()
            if (total := table.add_up(throw)) == 11:
                table.take_pot(player, threw(11))
            else:
                fine = 11 - total if total < 11 else 2 * table.pot.score
                table.transfer(player, table.pot, fine, threw(total))
    return table.highest_wins()


async def throw_or_end(table: Table, player: Player) -> Dice | None:
    move = await table.ask(player, msg("Throw, or end the game here"), Throwing(table.dice), ENDING)
    if isinstance(move, Roll):
        return move.dice
    table.tell(msg("{name} ends the game", name=player.name))
    return None
