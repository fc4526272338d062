from companion.games.common.patterns import alike
from companion.games.common.reasons import so_many, verbatim
from companion.referee import Blurb, Dice, Kind, Names, Number, Outcome, Player, Table, Throws, game, msg
from companion.referee.moves import Pick, Roll
from companion.referee.offers import AnyOffer, Choice, Choosing, Throwing
from companion.referee.prompts import Prompt


@game(
    id="just-the-dice",
    names=Names("Just the dice", "Bara tärningarna", "Bare terningene"),
    also_called=["Ludo", "Fia", "Monopoly", "Monopol"],
    kind=Kind.LUCK,
    dice=2,
    players=(1, 12),
    typical_throws=None,
    board=Throws(ahead="nobody", aim=None),
    options=[Number("dice", msg("Dice"), 2, 1, 6)],
    blurb=Blurb(msg("One to six dice, for any board game"), minutes=0, age=5),
    card=[
        msg("For Ludo, Monopoly or any other game. Each throw is shown large, with its sum."),
        msg("The turn passes on. One tap gives it back to whoever is to throw again."),
        msg("There is no end and no winner."),
    ],
)
async def just_the_dice(table: Table, dice: int) -> Outcome:
    player, last = table.players[0], None
    while True:
        if throw := await throw_or_give_back(player, dice, last):
            table.marks[sum(throw)] += 1
            call_out(table, throw)
            player, last = table.left_of(player), player
        elif last:
            table.tell(msg("{name} throws again", name=last.name))
            player, last = last, None


async def throw_or_give_back(player: Player, dice: int, last: Player | None) -> Dice | None:
    offers: list[AnyOffer] = [Throwing(dice)]
    if last and last is not player:
        offers.append(Choosing([Choice(Pick("again"), msg("{name} again", name=last.name))]))
    move = await Prompt(player, offers)
    return move.dice if isinstance(move, Roll) else None


def call_out(table: Table, throw: Dice) -> None:
    table.announce(verbatim(str(sum(throw))))
    if groups := [
        msg("double {face}", face=face) if throw.count(face) == 2 else so_many(throw, face)
        for face in alike(throw, 2)
    ]:
        table.announce(msg("{reasons}", reasons=groups))
