from collections.abc import Callable

from companion.games.common.keeping import KEEPING, keeping, throw_the_rest
from companion.games.common.patterns import alike, all_alike, best_alike, is_full_house, showing
from companion.games.common.races import MOST_POINTS
from companion.referee import Checklist, Dice, Kind, Message, Names, Outcome, Player, Table, game, msg
from companion.referee.moves import Keep, Move, Pick
from companion.referee.offers import Choice, Choosing

BOXES: dict[str, tuple[Message, Callable[[Dice], int]]] = {
    "ones": (msg("Ones"), lambda hand: sum(showing(hand, 1))),
    "twos": (msg("Twos"), lambda hand: sum(showing(hand, 2))),
    "threes": (msg("Threes"), lambda hand: sum(showing(hand, 3))),
    "fours": (msg("Fours"), lambda hand: sum(showing(hand, 4))),
    "fives": (msg("Fives"), lambda hand: sum(showing(hand, 5))),
    "sixes": (msg("Sixes"), lambda hand: sum(showing(hand, 6))),
    "pair": (msg("Pair"), lambda hand: best_alike(hand, 2)),
    "two-pairs": (msg("Two pairs"), lambda hand: 2 * sum(alike(hand, 2)) if len(alike(hand, 2)) == 2 else 0),
    "three-alike": (msg("Three alike"), lambda hand: best_alike(hand, 3)),
    "four-alike": (msg("Four alike"), lambda hand: best_alike(hand, 4)),
    "small-straight": (msg("Small straight"), lambda hand: 15 if set(hand) == {1, 2, 3, 4, 5} else 0),
    "large-straight": (msg("Large straight"), lambda hand: 20 if set(hand) == {2, 3, 4, 5, 6} else 0),
    "full-house": (msg("Full house"), lambda hand: sum(hand) if is_full_house(hand) else 0),
    "chance": (msg("Chance"), sum),
    "yatzy": (msg("Yatzy"), lambda hand: 50 if all_alike(hand) else 0),
}
UPPER = list(BOXES)[:6]
IN_SWEDISH_AND_NORWEGIAN = {
    "ones": "ettor enere",
    "twos": "tvåor toere",
    "threes": "treor treere",
    "fours": "fyror firere",
    "fives": "femmor femmere",
    "sixes": "sexor seksere",
    "pair": "ett-par par",
    "two-pairs": "två-par tvåpar to-par",
    "three-alike": "tretal triss tre-like",
    "four-alike": "fyrtal fire-like",
    "small-straight": "liten-stege liten-straight",
    "large-straight": "stor-stege stor-straight",
    "full-house": "kåk hus fullt-hus",
    "chance": "chans sjanse",
}
TRANSLATIONS: dict[Move, Move] = {
    Pick(name): Pick(box) for box, names in IN_SWEDISH_AND_NORWEGIAN.items() for name in names.split()
}


@game(
    id="yatzy",
    names=Names("Yatzy", "Yatzy", "Yatzy"),
    kind=Kind.NERVE,
    dice=5,
    players=(1, 12),
    typical_throws=105,
    board=Checklist({box: label for box, (label, _) in BOXES.items()}),
    card=[
        msg("After up to three throws, write the hand in an empty box. One that it does not fit scores 0."),
        KEEPING,
        msg("Boxes score the pips that fit them, and a Yatzy 50. 63 in ones to sixes earns 50 extra."),
        MOST_POINTS,
    ],
    rulings=[msg("Two pairs and a full house need two different faces.")],
)
async def yatzy(table: Table) -> Outcome:
    for player in table.turns(len(BOXES)):
        hand, box = await choose_box(table, player)
        label, points = BOXES[box]
        had_bonus = earns_bonus(player)
        player.marks[box] = points(hand)
        table.award(player, points(hand), label)
        if earns_bonus(player) and not had_bonus:
            table.award(player, 50, msg("bonus for 63 in ones to sixes"))
    return table.highest_wins()


async def choose_box(table: Table, player: Player) -> tuple[Dice, str]:
    hand = await table.roll(player)
    for _ in range(2):
        question = msg("Keep dice and throw again, or pick a box")
        move = await table.ask(player, question, keeping(hand), empty_boxes(player, hand))
        if not isinstance(move, Keep):
            break
        hand = await throw_the_rest(table, player, move.dice)
    else:
        move = await table.ask(player, msg("Pick a box"), empty_boxes(player, hand))
    assert isinstance(move, Pick)
    return hand, move.choice


def empty_boxes(player: Player, hand: Dice) -> Choosing:
    return Choosing(
        [
            Choice(Pick(box), label, points(hand))
            for box, (label, points) in BOXES.items()
            if box not in player.marks
        ],
        translations=TRANSLATIONS,
    )


def earns_bonus(player: Player) -> bool:
    return sum(player.marks.get(box, 0) for box in UPPER) >= 63
