from collections.abc import Callable

from companion.games.common.keeping import keeping, rethrow_or_stop
from companion.games.common.options import short
from companion.games.common.patterns import all_alike, best_alike, in_sequence, is_full_house, showing
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import FACE_BOXES
from companion.referee import (
    FACES,
    Blurb,
    Checklist,
    Dice,
    Kind,
    Message,
    Names,
    Number,
    Outcome,
    Player,
    Strategy,
    Table,
    game,
    msg,
)

PATTERNS: dict[str, tuple[Message, Callable[[Dice], int]]] = {
    "pair": (msg("Pair"), lambda hand: best_alike(hand, 2)),
    "three-alike": (msg("Three alike"), lambda hand: best_alike(hand, 3)),
    "straight": (msg("Straight"), lambda hand: sum(hand) if in_sequence(hand) else 0),
    "full-house": (msg("Full house"), lambda hand: sum(hand) if is_full_house(hand) else 0),
    "four-alike": (msg("Four alike"), lambda hand: best_alike(hand, 4)),
    "five-alike": (msg("Five alike"), lambda hand: best_alike(hand, 5)),
}
BOXES = {
    **FACE_BOXES,
    **{box: name for box, (name, _) in PATTERNS.items()},
    "at-once": msg("Five alike in one throw"),
}


def worth_in(round: int, hand: Dice) -> int:
    return PATTERNS[list(BOXES)[round - 1]][1](hand)


@game(
    id="amosa",
    names=Names("The Great Amosa Ride", "Stora amosaåket", "Den store amosaturen"),
    kind=Kind.NERVE,
    dice=5,
    typical_throws=118,
    board=Checklist(BOXES),
    options=[Number("rounds", msg("Rounds"), len(BOXES), 1, len(BOXES))],
    presets=[short(rounds=6)],
    blurb=Blurb(msg("Like Yatzy, but the sheet chooses the box for you."), minutes=25, age=6),
    card=[
        msg("Fill the boxes in order, with up to three throws each."),
        msg("For ones to sixes, each hit is set aside and scores its pips."),
        msg("For the patterns, keep any dice between throws and throw the rest."),
        msg("The last box has a single throw, worth 50 if all five are alike."),
        MOST_POINTS,
    ],
    rulings=[
        msg("A pattern scores the pips of the best dice that form it."),
        msg("A full house needs two different faces."),
    ],
    strategy=Strategy("best_hand", {"worth": worth_in, "throws": 3}),
)
async def amosa(table: Table, rounds: int) -> Outcome:
    table.board = Checklist(dict(list(BOXES.items())[:rounds]))
    for player in table.turns(rounds):
        box = list(BOXES)[table.round - 1]
        table.note = BOXES[box]
        if table.round in FACES:
            points = await collect(table, player, face=table.round)
        elif box in PATTERNS:
            points = await build(table, player, worth=PATTERNS[box][1])
        else:
            table.throws_left = None
            points = 50 if all_alike(await table.roll(player)) else 0
        player.marks[box] = points
        table.award(player, points, BOXES[box])
    return table.highest_wins()


async def collect(table: Table, player: Player, face: int) -> int:
    hits: Dice = ()
    for _ in table.throws(3):
        if len(hits) < 5:
            table.counted = hits = hits + showing(await table.roll(player, aside=hits), face)
    return sum(hits)


async def build(table: Table, player: Player, worth: Callable[[Dice], int]) -> int:
    hand, table.counted = await table.roll(player), None
    for _ in table.throws(2):
        if not (better := await rethrow_or_stop(table, player, keeping(hand), worth(hand))):
            break
        hand = better
    return worth(hand)
