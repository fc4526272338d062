from companion.games.common.keeping import KEEPING
from companion.games.common.options import short
from companion.games.common.patterns import all_alike, best_groups, has_all
from companion.games.common.races import MOST_POINTS
from companion.games.common.sheets import (
    BONUS,
    FORCED,
    FORCED_YATZY,
    THROWS,
    UPPER,
    UPPER_ALONE,
    Box,
    Sheet,
    board_of,
    in_the_box,
    on_a_whole_sheet,
    sheet_options,
)
from companion.referee import (
    Blurb,
    Kind,
    Names,
    Only,
    Outcome,
    Preset,
    Strategy,
    Table,
    Variant,
    game,
    msg,
    nmsg,
)

BOXES = UPPER | {
    "pair": Box(msg("Pair"), lambda hand: best_groups(hand, 2)),
    "two-pairs": Box(msg("Two pairs"), lambda hand: best_groups(hand, 2, 2)),
    "three-pairs": Box(msg("Three pairs"), lambda hand: best_groups(hand, 2, 2, 2)),
    "three-alike": Box(msg("Three alike"), lambda hand: best_groups(hand, 3)),
    "four-alike": Box(msg("Four alike"), lambda hand: best_groups(hand, 4)),
    "five-alike": Box(msg("Five alike"), lambda hand: best_groups(hand, 5)),
    "small-straight": Box(msg("Small straight"), lambda hand: 15 * has_all(hand, 1, 5)),
    "large-straight": Box(msg("Large straight"), lambda hand: 20 * has_all(hand, 2, 6)),
    "full-straight": Box(msg("Full straight"), lambda hand: 21 * has_all(hand, 1, 6)),
    "full-house": Box(msg("Full house"), lambda hand: best_groups(hand, 3, 2)),
    "villa": Box(msg("Villa"), lambda hand: best_groups(hand, 3, 3)),
    "tower": Box(msg("Tower"), lambda hand: best_groups(hand, 4, 2)),
    "chance": Box(msg("Chance"), sum),
    "yatzy": Box(msg("Yatzy"), lambda hand: 100 * all_alike(hand)),
}
SAVING = Variant("saving", msg("Unused throws"), {"yes": msg("are saved"), "no": msg("are lost")})


@game(
    id="maxi-yatzy",
    names=Names("Maxi Yatzy", "Maxi Yatzy", "Maxi Yatzy"),
    kind=Kind.NERVE,
    dice=6,
    players=(1, 12),
    typical_throws=160,
    board=board_of(BOXES),
    options=[*sheet_options(bonus=100, threshold=84), SAVING],
    presets=[
        Preset(FORCED_YATZY, {"order": "forced", "threshold": 63}),
        Preset(msg("No saved throws"), {"saving": "no"}),
        short(sheet="upper"),
    ],
    blurb=Blurb(msg("Six dice, villas and towers, and throws to save up."), minutes=60, age=9),
    card=[
        msg("Yatzy with six dice: each turn gives three throws, and the hand is written in an empty box."),
        Only(msg("Throws that you do not use are saved for your later turns."), "saving", ["yes"]),
        UPPER_ALONE,
        FORCED,
        KEEPING,
        on_a_whole_sheet(msg("Boxes score the pips of the best dice that fit them, and six alike 100.")),
        on_a_whole_sheet(msg("A full house is 3 and 2 alike, a villa 3 and 3, and a tower 4 and 2.")),
        BONUS,
        MOST_POINTS,
    ],
    rulings=[on_a_whole_sheet(msg("The groups of a box need different faces."))],
    examples=[
        in_the_box(BOXES["villa"], (3, 3, 3, 5, 5, 5)),
        in_the_box(BOXES["tower"], (6, 6, 6, 6, 2, 2)),
        in_the_box(BOXES["yatzy"], (4, 4, 4, 4, 4, 4)),
    ],
    strategy=Strategy("sheet", {"boxes": BOXES}),
)
async def maxi_yatzy(
    table: Table, order: str, bonus: int, threshold: int, sheet: str, saving: str
) -> Outcome:
    card, saved = Sheet(table, BOXES, order, bonus, threshold, sheet), dict.fromkeys(table.players, 0)
    for player in table.turns(len(card.boxes)):
        turn = await card.take_turn(player, THROWS + saved[player])
        saved[player] = turn.throws_left if saving == "yes" else 0
        player.note = nmsg("{n} throw saved", "{n} throws saved", saved[player]) if saved[player] else None
    return table.highest_wins()
