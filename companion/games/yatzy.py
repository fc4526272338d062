from companion.games.common.keeping import KEEPING
from companion.games.common.options import short
from companion.games.common.patterns import all_alike, best_groups, has_all
from companion.games.common.races import MOST_POINTS
from companion.games.common.sheets import (
    BONUS,
    FORCED,
    FORCED_YATZY,
    UPPER,
    UPPER_ALONE,
    WRITING,
    Box,
    Sheet,
    board_of,
    in_the_box,
    on_a_whole_sheet,
    sheet_options,
)
from companion.referee import Blurb, Kind, Names, Outcome, Preset, Strategy, Table, game, msg

BOXES = UPPER | {
    "pair": Box(msg("Pair"), lambda hand: best_groups(hand, 2)),
    "two-pairs": Box(msg("Two pairs"), lambda hand: best_groups(hand, 2, 2)),
    "three-alike": Box(msg("Three alike"), lambda hand: best_groups(hand, 3)),
    "four-alike": Box(msg("Four alike"), lambda hand: best_groups(hand, 4)),
    "small-straight": Box(msg("Small straight"), lambda hand: 15 * has_all(hand, 1, 5)),
    "large-straight": Box(msg("Large straight"), lambda hand: 20 * has_all(hand, 2, 6)),
    "full-house": Box(msg("Full house"), lambda hand: best_groups(hand, 3, 2)),
    "chance": Box(msg("Chance"), sum),
    "yatzy": Box(msg("Yatzy"), lambda hand: 50 * all_alike(hand)),
}


@game(
    id="yatzy",
    names=Names("Yatzy", "Yatzy", "Yatzy"),
    kind=Kind.NERVE,
    dice=5,
    players=(1, 12),
    typical_throws=105,
    board=board_of(BOXES),
    options=sheet_options(bonus=50, threshold=63),
    presets=[Preset(FORCED_YATZY, {"order": "forced", "threshold": 42}), short(sheet="upper")],
    blurb=Blurb(
        msg("The classic: three throws, fifteen boxes, and the hunt for five alike."),
        minutes=40,
        age=7,
        is_a_favourite=True,
    ),
    card=[
        WRITING,
        UPPER_ALONE,
        FORCED,
        KEEPING,
        on_a_whole_sheet(msg("Boxes score the pips that fit them, and a Yatzy 50.")),
        BONUS,
        MOST_POINTS,
    ],
    rulings=[on_a_whole_sheet(msg("Two pairs and a full house need two different faces."))],
    examples=[
        in_the_box(BOXES["full-house"], (2, 2, 5, 5, 5)),
        in_the_box(BOXES["large-straight"], (2, 3, 4, 5, 6)),
        in_the_box(BOXES["yatzy"], (6, 6, 6, 6, 6)),
    ],
    strategy=Strategy("sheet", {"boxes": BOXES}),
)
async def yatzy(table: Table, order: str, bonus: int, threshold: int, sheet: str) -> Outcome:
    card = Sheet(table, BOXES, order, bonus, threshold, sheet)
    for player in table.turns(len(card.boxes)):
        await card.take_turn(player)
    return table.highest_wins()
