from msgspec.structs import replace

from companion.games.common.options import known_as, yes_or_no
from companion.games.common.reasons import keeps_all
from companion.referee import (
    Blurb,
    Example,
    Kind,
    Names,
    Number,
    Only,
    Outcome,
    Player,
    Preset,
    Ring,
    Strategy,
    Table,
    Unit,
    Variant,
    game,
    msg,
)
from companion.referee.boards import Effect
from companion.referee.moves import WILDS, Join, Leave, Move, Pick, Roll, Sit
from companion.referee.offers import Choice, Choosing, Joining, Leaving, Sitting, Throwing
from companion.referee.prompts import Prompt
from companion.referee.seats import MOST_PLAYERS

TOKENS = {"chips": msg("chips"), "sweets": msg("sweets"), "coins": msg("coins"), "buttons": msg("buttons")}


def ring_of(tokens: str, letters: bool = False, wild: bool = False) -> Ring:
    aim = msg("Be the last with {tokens}", tokens=TOKENS[tokens])
    faces: dict[int, Effect] = {4: "left", 5: "pot", 6: "right"}
    if wild:
        faces[1] = "wild"
    return Ring(unit=Unit(tokens), pot=True, aim=aim, faces=faces, letters=letters)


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
        yes_or_no("wild", msg("Wilds"), "no"),
        yes_or_no("finish", msg("A last throw to win"), "no"),
        Variant("tokens", msg("We play for"), TOKENS, is_for_looks=True),
        Variant(
            "dice",
            msg("Our dice have"),
            {"pips": msg("pips"), "letters": msg("L, C and R")},
            is_for_looks=True,
        ),
    ],
    presets=[
        Preset(msg("A whole evening"), {"wins": 3}),
        known_as("LCR Wild", wild="yes"),
        Preset(msg("A last throw to win"), {"finish": "yes"}),
    ],
    differences={"LCR Wild": msg("LCR Wild has dice of its own. Here a 1 on plain dice will do for WILD.")},
    blurb=Blurb(
        msg("Chips fly round the table, and nobody is ever out."), minutes=10, age=5, is_a_favourite=True
    ),
    card=[
        msg("Throw a die for each chip that you have, three at most."),
        msg("A 4 or L sends a chip left, a 5 or C to the pot, and a 6 or R right. Other faces keep it."),
        Only(msg("A 1 or W is wild, and then takes a chip from a player whom you pick."), "wild", ["yes"]),
        Only(msg("Three wilds take the pot instead."), "wild", ["yes"]),
        Only(
            msg("Without chips you wait to be given some. The last with chips wins the round and the pot."),
            "finish",
            ["no"],
        ),
        Only(
            msg("Without chips you wait. The last with chips wins the pot by a throw that keeps them all."),
            "finish",
            ["yes"],
        ),
    ],
    rulings=[
        Only(msg("If nobody has chips, the pot stays and the next round is dealt."), "finish", ["yes"]),
        msg("Up to 12 can play, though 4 to 8 is best."),
        msg("Whoever leaves puts their chips in the pot."),
        msg("Whoever sits down before a round’s first throw is dealt in, and later must wait for chips."),
    ],
    examples=[Example((4, 5, 6), msg("Left, centre and right")), Example((1, 2, 3), msg("Keeps every chip"))],
    strategy=Strategy("lcr", is_prepared=False),
)
async def lcr(table: Table, chips: int, wins: int, wild: str, finish: str, tokens: str, dice: str) -> Outcome:
    table.board = ring_of(tokens, letters=dice == "letters", wild=wild == "yes")
    last_with_any = msg("the last with {tokens}", tokens=TOKENS[tokens])
    for _ in table.rounds():
        table.deal(chips, pot=table.pot.score)
        table.wipe_notes()
        if winner := await play_round(table, chips, wild == "yes", finish == "yes"):
            table.win_round(winner)
            table.take_pot(winner, last_with_any)
            if winner.rounds_won == wins:
                break
        else:
            table.announce(msg("Nobody wins, and the pot stays"))
    return Outcome(
        table.holders(), msg("first to win {wins} rounds", wins=wins) if wins > 1 else last_with_any
    )


async def play_round(table: Table, chips: int, wild: bool, finish: bool) -> Player | None:
    """Plays a round and returns its winner, or None if all the chips ended in the pot."""
    player, has_begun = table.opener(), False
    while len(table.holders()) > (0 if finish else 1):
        left, is_alone = table.left_of(player), table.holders() == [player]
        table.need = msg("Keep them all to win") if is_alone else None
        match await move_of(table, player, wild) if player.score else None:
            case Roll() as throw:
                wilds = sum(face in WILDS for face in throw.faces) if wild else 0
                pass_chips(table, player, throw, wilds)
                await take_for_wilds(table, player, wilds)
                if is_alone and max(throw.dice) < 4:
                    break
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
    return next(iter(table.holders()), None)


async def move_of(table: Table, player: Player, wild: bool) -> Move:
    """Asks for the player's throw. Meanwhile anybody may come or go."""
    names = [seated.name for seated in table.players]
    come_or_go = (Joining(names), Sitting(names), Leaving(len(names)))
    return await Prompt(
        player, [Throwing(min(player.score, 3), letters=True, wild=wild)], any_time=come_or_go
    )


def pass_chips(table: Table, player: Player, throw: Roll, wilds: int) -> None:
    dice = throw.dice
    table.transfer(player, table.left_of(player), dice.count(4), msg("to the left"))
    table.transfer(player, table.pot, dice.count(5), msg("to the centre"))
    table.transfer(player, table.right_of(player), dice.count(6), msg("to the right"))
    if max(dice) < 4 and not wilds:
        table.announce(keeps_all(player, table.unit))
    for holder in table.holders():
        holder.note = None
    if not table.board.letters and all(isinstance(face, str) for face in throw.faces):
        table.board = replace(table.board, letters=True)


async def take_for_wilds(table: Table, player: Player, wilds: int) -> None:
    if wilds == 3:
        table.exclaim(msg("Three wilds!"))
        table.take_pot(player, msg("three wilds"))
        return
    for _ in range(wilds):
        givers = {Pick(str(table.seat_of(other))): other for other in table.others(player) if other.score}
        if givers:
            choices = [Choice(move, giver.name, player=giver.name) for move, giver in givers.items()]
            move = await table.ask(player, msg("A wild! Take from whom?"), Choosing(choices, blind=True))
            assert isinstance(move, Pick)
            table.tell(msg("{name} picks {other}", name=player.name, other=givers[move].name))
            table.transfer(givers[move], player, 1, msg("a wild"))


def keep_waiting(table: Table, player: Player) -> None:
    tokens = TOKENS[table.unit]
    player.note = msg("no {tokens} yet", tokens=tokens)
    table.announce(
        msg("This round is dealt, so {name} must wait for {tokens}", name=player.name, tokens=tokens)
    )
