from companion.games.common.keeping import KEEPING
from companion.games.common.options import short
from companion.games.common.patterns import alike, all_alike, has_in_a_row, is_full_house
from companion.games.common.races import MOST_POINTS
from companion.games.common.sheets import (
    BONUS,
    FORCED,
    FORCED_YATZY,
    UPPER,
    UPPER_ALONE,
    WRITING,
    Box,
    Jokers,
    Sheet,
    board_of,
    in_the_box,
    on_a_whole_sheet,
    sheet_options,
)
from companion.referee import Blurb, Dice, Kind, Names, Outcome, Player, Preset, Strategy, Table, game, msg

BOXES = UPPER | {
    "three-alike": Box(msg("Three alike"), lambda hand: sum(hand) if alike(hand, 3) else 0),
    "four-alike": Box(msg("Four alike"), lambda hand: sum(hand) if alike(hand, 4) else 0),
    "full-house": Box(msg("Full house"), lambda hand: 25 * is_full_house(hand)),
    "small-straight": Box(msg("Small straight"), lambda hand: 30 * has_in_a_row(hand, 4)),
    "large-straight": Box(msg("Large straight"), lambda hand: 40 * has_in_a_row(hand, 5)),
    "yatzy": Box(msg("Yatzy"), lambda hand: 50 * all_alike(hand)),
    "chance": Box(msg("Chance"), sum),
}
JOKERS = Jokers("yatzy", extra=100, fits={"full-house": 25, "small-straight": 30, "large-straight": 40})


@game(
    id="american-yatzy",
    names=Names("American Yatzy", "Amerikansk Yatzy", "Amerikansk Yatzy"),
    also_called=["Yahtzee", "Kniffel"],
    differences={
        "Kniffel": msg(
            "Editions of Kniffel differ on a second Yatzy, and many give 50 extra. Here it is 100."
        ),
    },
    kind=Kind.NERVE,
    dice=5,
    players=(1, 12),
    typical_throws=91,
    board=board_of(BOXES, rest=msg("More Yatzys")),
    options=sheet_options(bonus=35, threshold=63),
    presets=[Preset(FORCED_YATZY, {"order": "forced", "threshold": 42}), short(sheet="upper")],
    blurb=Blurb(msg("A shorter sheet, big straights, and jokers for a second Yatzy."), minutes=35, age=8),
    card=[
        WRITING,
        UPPER_ALONE,
        FORCED,
        KEEPING,
        on_a_whole_sheet(msg("Three or four alike score all five dice. A full house is 25, and a Yatzy 50.")),
        on_a_whole_sheet(msg("Four in a row are 30, and five in a row 40.")),
        BONUS,
        on_a_whole_sheet(
            msg("Once your Yatzy box is filled, five alike are a joker, with 100 extra if that box holds 50.")
        ),
        on_a_whole_sheet(
            msg("A joker goes in its own upper box, or else in a lower one, which it always fits.")
        ),
        MOST_POINTS,
    ],
    rulings=[on_a_whole_sheet(msg("A joker that has no such box to go in scores 0 in another upper box."))],
    examples=[
        in_the_box(BOXES["full-house"], (2, 2, 5, 5, 5)),
        in_the_box(BOXES["small-straight"], (1, 2, 3, 4, 6)),
        in_the_box(BOXES["yatzy"], (4, 4, 4, 4, 4)),
    ],
    strategy=Strategy("sheet", {"boxes": BOXES, "jokers": JOKERS}),
)
async def american_yatzy(table: Table, order: str, bonus: int, threshold: int, sheet: str) -> Outcome:
    card = SheetWithJokers(table, BOXES, order, bonus, threshold, sheet)
    for player in table.turns(len(card.boxes)):
        had_a_yatzy = player.marks.get("yatzy") == 50
        turn = await card.take_turn(player)
        if had_a_yatzy and all_alike(turn.hand):
            table.award(player, JOKERS.extra, msg("another Yatzy"))
    return table.highest_wins()


class SheetWithJokers(Sheet):
    def points_for(self, player: Player, hand: Dice) -> dict[str, int]:
        points = super().points_for(player, hand)
        if not (all_alike(hand) and "yatzy" in player.marks):
            return points
        if (own := list(UPPER)[hand[0] - 1]) in points:
            return {own: points[own]}
        return {box: JOKERS.fits.get(box, points[box]) for box in points if box not in UPPER} or points
