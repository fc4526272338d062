from functools import cache

from companion.games.common.options import rounds, short
from companion.games.common.patterns import selections
from companion.games.common.races import ALL_SHUT
from companion.games.common.reasons import as_sum
from companion.referee import (
    Blurb,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Preset,
    Strategy,
    Table,
    Tiles,
    game,
    msg,
)
from companion.referee.moves import Pick
from companion.referee.offers import Choice, Choosing

Some = tuple[int, ...]  # Tiles, lowest first.


def box_of(tiles: int) -> Tiles:
    return Tiles(tiles, ahead="fewest", aim=msg("Shut them all, or have the fewest points"))


@game(
    id="shut-the-box",
    names=Names("Shut the Box", "Stäng lådan", "Lukk boksen"),
    also_called=["Canoga", "Klackers"],
    kind=Kind.ARITHMETIC,
    dice=2,
    players=(1, 12),
    adds_up=True,
    typical_throws=46,
    board=box_of(9),
    options=[Number("tiles", msg("Tiles"), 9, 9, 12), rounds(3)],
    presets=[short(rounds=1), Preset(msg("Twelve tiles"), {"tiles": 12})],
    blurb=Blurb(msg("Add up the dice, and flip down the tiles."), minutes=15, age=6),
    card=[
        msg("Your turn starts with tiles 1 to {tiles} open. Throw, and shut tiles that add up to the throw."),
        msg("Go on until no tiles fit. Those that are still open are your points."),
        msg("Shut them all, and you win on the spot. Otherwise the fewest points win."),
    ],
    rulings=[msg("One die is thrown once the open tiles add up to 6 or less.")],
    examples=[Example((5, 3), msg("Shut 8, or 2 and 6, or 1, 3 and 4"))],
    strategy=Strategy("shut_the_box"),
)
async def shut_the_box(table: Table, tiles: int, rounds: int) -> Outcome:
    table.board = box_of(tiles)
    for player in table.turns(rounds):
        if not (left := await take_turn(table, player, tuple(range(1, tiles + 1)))):
            return Outcome([player], ALL_SHUT)
        table.award(player, sum(left), msg("nothing fits: {tiles}", tiles=as_sum(left)))
    return table.lowest_wins()


async def take_turn(table: Table, player: Player, tiles: Some) -> Some:
    """Plays one turn, and returns the tiles that are still open."""
    table.marks.clear()
    while tiles:
        total = table.add_up(await table.roll(player, dice_for(tiles)))
        if not (ways := {picking(way): way for way in fitting(tiles, total)}):
            break
        choices = [Choice(move, move.choice.replace("+", " + ")) for move in ways]
        question = msg("Shut tiles that make {total}", total=total)
        move = await table.ask(player, question, Choosing(choices, blind=len(ways) > 1))
        assert isinstance(move, Pick)
        table.tell(msg("{name} shuts {tiles}", name=player.name, tiles=ways[move]))
        table.marks.update(ways[move])
        tiles = tuple(tile for tile in tiles if tile not in ways[move])
    return tiles


def dice_for(tiles: Some) -> int:
    return 1 if sum(tiles) <= 6 else 2


def fitting(tiles: Some, total: int) -> list[Some]:
    return [way for way in _ways_to_make(total) if set(way).issubset(tiles)]


def picking(tiles: Some) -> Pick:
    return Pick("+".join(map(str, tiles)))


@cache
def _ways_to_make(total: int) -> list[Some]:
    """All sets of tiles with this sum, the smallest sets first."""
    return sorted(
        (way for way in selections(tuple(range(1, total + 1)), range(1, 5)) if sum(way) == total), key=len
    )
