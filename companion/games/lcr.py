from companion.games.common.reasons import keeps_all
from companion.referee import (
    Blurb,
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
    Variant,
    game,
    msg,
)
from companion.referee.moves import Join, Leave, Move, Roll, Sit
from companion.referee.offers import Joining, Leaving, Sitting, Throwing
from companion.referee.prompts import Prompt
from companion.referee.seats import MOST_PLAYERS

TOKENS = {"chips": msg("chips"), "sweets": msg("sweets"), "coins": msg("coins"), "buttons": msg("buttons")}


def ring_of(tokens: str, letters: bool = False) -> Ring:
    aim = msg("Be the last with {tokens}", tokens=TOKENS[tokens])
    return Ring(
        unit=Unit(tokens), pot=True, aim=aim, faces={4: "left", 5: "pot", 6: "right"}, letters=letters
    )


@game(
    id="lcr",
    names=Names("Left Center Right", "Vänster, mitten, höger", "Venstre, midten, høyre"),
    kind=Kind.LUCK,
    dice=3,
    players=(3, MOST_PLAYERS),
    advice_for_too_few=msg("Two can play Pig."),
    typical_throws=29,
    board=ring_of("chips"),
    options=[
        Number("chips", msg("Chips each"), 3, 3, 5),
        Number("wins", msg("Rounds to win"), 1, 1, 5),
        Variant("tokens", msg("We play for"), TOKENS, is_for_looks=True),
        Variant(
            "dice",
            msg("Our dice have"),
            {"pips": msg("pips"), "letters": msg("L, C and R")},
            is_for_looks=True,
        ),
    ],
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
        msg("Whoever leaves puts their chips in the pot."),
        msg("Whoever sits down before a round’s first throw is dealt in, and later must wait for chips."),
    ],
    examples=[Example((4, 5, 6), msg("Left, centre and right")), Example((1, 2, 3), msg("Keeps every chip"))],
)
async def lcr(table: Table, chips: int, wins: int, tokens: str, dice: str) -> Outcome:
    table.board = ring_of(tokens, letters=dice == "letters")
    last_with_any = msg("the last with {tokens}", tokens=TOKENS[tokens])
    for _ in table.rounds():
        table.deal(chips)
        table.wipe_notes()
        winner = await play_round(table, chips)
        table.win_round(winner)
        table.take_pot(winner, last_with_any)
        if winner.rounds_won == wins:
            break
    return Outcome([winner], msg("first to win {wins} rounds", wins=wins) if wins > 1 else last_with_any)


async def play_round(table: Table, chips: int) -> Player:
    player, has_begun = table.opener(), False
    while len(table.holders()) > 1:
        left = table.left_of(player)
        match await move_of(table, player) if player.score else None:
            case Roll() as throw:
                pass_chips(table, player, throw)
                player, has_begun = left, True
            case Sit(seat, name) if not has_begun:
                table.deal_in(table.seat(name, seat), chips)
            case Sit(seat, name):
                keep_waiting(table, table.seat(name, seat))
            case Join(name):
                keep_waiting(table, table.seat(name))
            case Leave(seat):
                table.unseat(table.in_seat(seat))
                player = player if player in table.players else left
            case _:
                player = left
    return table.holders()[0]


async def move_of(table: Table, player: Player) -> Move:
    """Asks for the player's throw. Meanwhile anybody may come or go."""
    names = [seated.name for seated in table.players]
    come_or_go = (Joining(names), Sitting(names), Leaving(len(names)))
    return await Prompt(player, [Throwing(min(player.score, 3), letters=True)], any_time=come_or_go)


def pass_chips(table: Table, player: Player, throw: Roll) -> None:
    dice = throw.dice
    table.transfer(player, table.left_of(player), dice.count(4), msg("to the left"))
    table.transfer(player, table.pot, dice.count(5), msg("to the centre"))
    table.transfer(player, table.right_of(player), dice.count(6), msg("to the right"))
    if max(dice) < 4:
        table.announce(keeps_all(player, table.unit))
    for holder in table.holders():
        holder.note = None
    if not table.board.letters and all(isinstance(face, str) for face in throw.faces):
        table.board = ring_of(table.unit, letters=True)


def keep_waiting(table: Table, player: Player) -> None:
    tokens = TOKENS[table.unit]
    player.note = msg("no {tokens} yet", tokens=tokens)
    table.announce(
        msg("This round is dealt, so {name} must wait for {tokens}", name=player.name, tokens=tokens)
    )
