from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Preset,
    Ring,
    Table,
    Unit,
    game,
    msg,
)
from companion.referee.moves import Join, Leave, Roll
from companion.referee.offers import Joining, Leaving, Throwing
from companion.referee.prompts import Prompt
from companion.referee.seats import MOST_PLAYERS

LAST_WITH_CHIPS = msg("the last with chips")


@game(
    id="lcr",
    names=Names("Left Center Right", "Vänster, mitten, höger", "Venstre, midten, høyre"),
    kind=Kind.LUCK,
    dice=3,
    players=(3, MOST_PLAYERS),
    advice_for_too_few=msg("Two can play Pig."),
    typical_throws=29,
    board=Ring(
        unit=Unit.CHIPS, pot=True, aim=msg("Be the last with chips"), faces={4: "left", 5: "pot", 6: "right"}
    ),
    options=[Number("chips", msg("Chips each"), 3, 3, 5), Number("wins", msg("Rounds to win"), 1, 1, 5)],
    presets=[Preset(msg("A whole evening"), {"wins": 3})],
    blurb=Blurb(
        msg("Chips fly round the table, and nobody is ever out."), minutes=10, age=5, is_a_favourite=True
    ),
    card=[
        msg("Throw a die for each chip that you have, three at most."),
        msg("A 4 or L sends a chip left, a 5 or C to the pot, and a 6 or R right. Other faces keep it."),
        msg("Without chips you wait to be given some. The last with chips wins the round and the pot."),
    ],
    rulings=[
        msg("Up to 12 can play, though 4 to 8 is best."),
        msg("Whoever leaves puts their chips in the pot. Whoever joins has none until given or dealt some."),
    ],
    examples=[Example((4, 5, 6), msg("Left, centre and right")), Example((1, 2, 3), msg("Keeps every chip"))],
)
async def lcr(table: Table, chips: int, wins: int) -> Outcome:
    for _ in table.rounds():
        table.deal(chips)
        table.wipe_notes()
        player = table.opener()
        while len(table.holders()) > 1:
            player = await take_turn(table, player) if player.score else table.left_of(player)
        [winner] = table.holders()
        table.win_round(winner)
        table.take_pot(winner, LAST_WITH_CHIPS)
        if winner.rounds_won == wins:
            break
    return Outcome([winner], msg("first to win {wins} rounds", wins=wins) if wins > 1 else LAST_WITH_CHIPS)


async def take_turn(table: Table, player: Player) -> Player:
    """Plays one move and returns who is next: the same player if somebody else only joined or left."""
    names = [seated.name for seated in table.players]
    come_or_go = (Joining(names, MOST_PLAYERS), Leaving(len(names)))
    left = table.left_of(player)
    match await Prompt(player, [Throwing(min(player.score, 3), letters=True)], any_time=come_or_go):
        case Roll(dice=dice):
            pass_chips(table, player, dice)
            for holder in table.holders():
                holder.note = None
            return left
        case Join(name):
            table.seat(name)
            table.players[-1].note = msg("no chips yet")
            table.announce(msg("This round is dealt, so {name} waits for a chip or for the next", name=name))
        case Leave(seat):
            table.unseat(table.in_seat(seat))
    return player if player in table.players else left


def pass_chips(table: Table, player: Player, dice: Dice) -> None:
    table.transfer(player, table.left_of(player), dice.count(4), msg("to the left"))
    table.transfer(player, table.pot, dice.count(5), msg("to the centre"))
    table.transfer(player, table.right_of(player), dice.count(6), msg("to the right"))
    if max(dice) < 4:
        table.announce(msg("{name} keeps every chip", name=player.name))
