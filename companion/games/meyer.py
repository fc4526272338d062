from companion.games.common.bluffing import (
    challenger_of,
    claim_of,
    give_the_verdict,
    lift_the_cup,
    verdict_on,
)
from companion.games.common.options import known_as, lives, short, yes_or_no
from companion.games.common.races import LAST_ONE_IN, last_one_left
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Only,
    Outcome,
    Player,
    Ring,
    Strategy,
    Table,
    Unit,
    Variant,
    game,
    msg,
)

PLAIN = [f"{high}{low}" for high in range(3, 7) for low in range(1, high) if (high, low) != (3, 1)]
PAIRS = ["11", "22", "33", "44", "55", "66"]
LITTLE_MEYER, MEYER = "31", "21"


def ladder(little: str) -> list[str]:
    """All throws by name, from the lowest."""
    return [*PLAIN, *PAIRS, LITTLE_MEYER, MEYER] if little == "yes" else [LITTLE_MEYER, *PLAIN, *PAIRS, MEYER]


def name_of(dice: Dice) -> str:
    return f"{max(dice)}{min(dice)}"


def dice_in(name: str) -> Dice:
    return tuple(map(int, name))


@game(
    id="meyer",
    names=Names("Meyer", "Meyer (Tjugoett)", "Meyer"),
    also_called=["Mia", "Mäxchen", "Tjugoett"],
    differences={
        "Mäxchen": msg(
            "In Mäxchen, Mia and Tjugoett, 31 is most often the lowest, and each claim must rise."
        ),
        "Mia": msg("Mia lets you pass the cup on unseen, or give in to a 21. Here you throw or challenge."),
    },
    kind=Kind.BLUFF,
    dice=2,
    typical_throws=18,
    board=Ring(unit=Unit.LIVES, aim=LAST_ONE_IN),
    options=[
        lives(6, most=6),
        Variant("little", msg("31 is"), {"yes": msg("second highest"), "no": msg("lowest")}),
        yes_or_no("rise", msg("Each claim must be higher"), "no"),
    ],
    presets=[
        short(lives=3),
        known_as("Mia", little="no", rise="yes"),
        known_as("Mäxchen", little="no", rise="yes", lives=3),
    ],
    blurb=Blurb(msg("Peek under the cup, and say that it is high enough."), minutes=20, age=8),
    card=[
        msg("Throw two dice under a cup, peek, and name a throw with its higher die first: true or not."),
        Only(msg("From the lowest: 32, 41 and so on to 65, the pairs, 31, and 21."), "little", ["yes"]),
        Only(msg("From the lowest: 31, 32, 41 and so on to 65, the pairs, and 21."), "little", ["no"]),
        Only(msg("The next player believes you and claims at least as much, or challenges."), "rise", ["no"]),
        Only(msg("The next player believes you and claims more, or challenges."), "rise", ["yes"]),
        msg("If the dice are at least your claim, the challenger loses a life. If not, you do."),
        msg("A 21, claimed or shown, costs two. You have {lives} lives, and the last one in wins."),
    ],
    rulings=[msg("Whoever loses a challenge opens the next round.")],
    examples=[Example((2, 1), msg("Meyer, the highest")), Example((1, 1), msg("Any pair beats 65"))],
    strategy=Strategy("meyer"),
)
async def meyer(table: Table, lives: int, little: str, rise: str) -> Outcome:
    table.deal(lives)
    opener = table.players[0]
    for _ in table.rounds():
        loser = await play_round(table, opener, ladder(little), must_rise=rise == "yes")
        table.note = table.claim = None
        if len(table.still_playing()) == 1:
            break
        opener = loser if loser.playing else table.next_in(loser)
    return last_one_left(table)


async def play_round(table: Table, claimer: Player, ladder: list[str], must_rise: bool) -> Player:
    """Plays until a claim is challenged, and returns whoever was wrong."""
    open_claims = ladder
    while True:
        claim = await claim_of(table, claimer, open_claims, dice_in=dice_in) or ""
        open_claims = ladder[ladder.index(claim) + must_rise :]
        if challenger := await challenger_of(table, claimer, may_believe=bool(open_claims)):
            break
        claimer = table.next_in(claimer)
    shown = name_of(dice := await lift_the_cup(table, claimer))
    truthful = ladder.index(shown) >= ladder.index(claim)
    table.counted = dice if truthful else ()
    give_the_verdict(table, claimer, shown if truthful else claim, truthful)
    loser = challenger if truthful else claimer
    table.take_away(loser, 2 if MEYER in (claim, shown) else 1, verdict_on(truthful))
    return loser
