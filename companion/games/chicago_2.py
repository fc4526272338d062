from companion.games.common.keeping import KEEPING, keeping, rethrow_or_stop
from companion.games.common.options import short
from companion.games.common.patterns import without
from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.games.common.reasons import has, to_beat
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Names,
    Number,
    Outcome,
    Player,
    Ring,
    Strategy,
    Table,
    Unit,
    game,
    msg,
)

CHICAGO = 300


@game(
    id="chicago-2",
    names=Names("Chicago (2)", "Chicago (2)", "Chicago (2)"),
    kind=Kind.NERVE,
    dice=3,
    typical_throws=188,
    board=Ring(unit=Unit.MATCHES, pot=True, ahead="fewest", aim=FIRST_WITH_NONE),
    options=[Number("matches", msg("Matches in the pot for each player"), 5, 1, 10)],
    presets=[short(matches=2)],
    blurb=Blurb(msg("Hunt for 1s. Three of them turn the whole game round."), minutes=35, age=8),
    card=[
        msg("You have up to three throws. A 1 is worth 100, a 6 is 50, and the others their pips."),
        KEEPING,
        msg("The round’s lowest takes a match until the pot is empty. Then the highest puts one back."),
        msg("From then on three 1s, Chicago, put back all your matches. The first to hold none wins."),
    ],
    rulings=[
        msg("Of two 6s, you may turn one to a 1 and throw the other."),
        msg("Of equal hands the earlier is higher. Those who took no match win as the pot empties."),
    ],
    examples=[Example((1, 6, 4), 154), Example((1, 1, 1), 300)],
    strategy=Strategy("best_hand", {"worth": lambda _, hand: worth(hand), "throws": 3}),
)
async def chicago_2(table: Table, matches: int) -> Outcome:
    table.deal(0, pot=matches * len(table.players))
    rounds = table.rounds()
    while table.pot.score and next(rounds):
        await round_to_take(table)
    while not table.empty_handed() and next(rounds):
        await round_to_put_back(table)
    return first_with_none(*table.empty_handed())


async def round_to_take(table: Table) -> None:
    table.wipe_notes()
    table.note = msg("The lowest hand takes a match")
    hands: dict[Player, int] = {}
    for player in table.around(table.opener()):
        hands[player] = await take_turn(table, player, min(hands.values(), default=0))
    lowest = min(reversed(hands), key=hands.__getitem__)
    table.transfer(table.pot, lowest, 1, msg("the lowest hand, {total}", total=hands[lowest]))


async def round_to_put_back(table: Table) -> None:
    table.wipe_notes()
    table.note = msg("The highest hand puts a match back")
    hands: dict[Player, int] = {}
    for player in table.around(table.opener()):
        hands[player] = await take_turn(table, player, max(hands.values(), default=0))
        if hands[player] == CHICAGO:
            table.transfer(player, table.pot, player.score, msg("Chicago"))
            return
    highest = max(hands, key=hands.__getitem__)
    table.transfer(highest, table.pot, 1, msg("the highest hand, {total}", total=hands[highest]))


async def take_turn(table: Table, player: Player, rival: int) -> int:
    """Plays one turn against the hand that it must beat, or 0 if it is the first, and returns its worth."""
    table.need = need = to_beat(rival) if rival else None
    table.throws_left = 3
    hand = await table.roll(player)
    for _ in table.throws(2):
        player.hand, player.note, table.need = hand, has(worth(hand)), need
        if worth(hand) == CHICAGO:
            break
        offer = keeping(hand, *turned(hand), turns=[(6, 1)])
        if not (better := await rethrow_or_stop(table, player, offer, worth(hand))):
            break
        hand = better
    player.hand, player.note = hand, has(worth(hand))
    return worth(hand)


def turned(hand: Dice) -> list[Dice]:
    """The extra keeps that come from turning one of two 6s to a 1."""
    return [(1,), (1, *without(hand, (6, 6)))] if hand.count(6) >= 2 else []


def worth(hand: Dice) -> int:
    return sum({1: 100, 6: 50}.get(die, die) for die in hand)
