from functools import cache, partial

from companion.games.common.keeping import KEEPING, keeping, rethrow_or_stop
from companion.games.common.options import rounds, short
from companion.games.common.patterns import in_sequence, showing
from companion.games.common.races import BEST_AFTER_ROUNDS, best_after
from companion.games.common.reasons import ONE_TO_SIX, by_face
from companion.games.common.risks import chance_that
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Player,
    ScoreSheet,
    Strategy,
    Table,
    game,
    msg,
)


@game(
    id="six-aces",
    names=Names("Six Aces", "6 ess", "6 ess"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=65,
    board=ScoreSheet(),
    options=[rounds(10)],
    presets=[short(rounds=4)],
    blurb=Blurb(msg("Every throw must beat the last, or you get nothing."), minutes=20, age=8),
    card=[
        msg("Three alike are worth twice their face, or 20 for 1s. Other 1s are worth 2, and other 5s 1."),
        msg("1 to 6 is worth 40. Stop to score the hand, or throw again as often as you dare."),
        KEEPING,
        msg("A throw that does not raise the hand’s worth loses the turn’s points."),
        BEST_AFTER_ROUNDS,
    ],
    examples=[Example((1, 1, 1, 5, 2, 3), 21), Example((1, 2, 3, 4, 5, 6), 40)],
    strategy=Strategy("best_hand", {"worth": lambda _, hand: worth(hand), "throws": None}),
)
async def six_aces(table: Table, rounds: int) -> Outcome:
    return await best_after(table, rounds, press_luck)


async def press_luck(table: Table, player: Player) -> tuple[int, Message]:
    hand = await table.roll(player)
    table.counted = counting(hand)
    while again := await rethrow_or_stop(
        table, player, keeping(hand), worth(hand), partial(no_better, worth(hand))
    ):
        table.counted = counting(again)
        if worth(again) <= worth(hand):
            return 0, msg("no better than {points}", points=worth(hand))
        hand = again
    return scoring(hand)


@cache
def no_better(points: int, kept: Dice) -> float:
    return chance_that(lambda throw: worth(kept + throw) <= points, 6 - len(kept))


def counting(hand: Dice) -> Dice:
    triples = [face for face in (2, 3, 4, 6) for _ in range(hand.count(face) // 3 * 3)]
    return hand if in_sequence(hand) else (*showing(hand, 1, 5), *triples)


def scoring(hand: Dice) -> tuple[int, Message]:
    return (40, ONE_TO_SIX) if in_sequence(hand) else by_face(hand, points_for)


def points_for(face: int, count: int) -> int:
    triples, left_over = divmod(count, 3)
    return triples * (20 if face == 1 else 2 * face) + left_over * {1: 2, 5: 1}.get(face, 0)


def worth(hand: Dice) -> int:
    return _worth(tuple(sorted(hand)))


@cache  # Working out the risk of every keep takes thousands of calls.
def _worth(hand: Dice) -> int:
    return scoring(hand)[0]
