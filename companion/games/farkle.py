from collections import Counter
from dataclasses import dataclass
from functools import lru_cache, partial

from companion.games.common.options import goal, known_as, short
from companion.games.common.reasons import BANKED
from companion.games.common.risks import MUST_THROW, THROW_FIRST, chance_that
from companion.referee import (
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Number,
    Only,
    Outcome,
    Player,
    Preset,
    Race,
    Risk,
    Strategy,
    Table,
    Variant,
    game,
    msg,
    nmsg,
)
from companion.referee.moves import Keep
from companion.referee.offers import Keeping, stopping

points = partial(Number, step=50)
ALIKE = {
    "double": msg("double each time"),
    "add": msg("2, 3 and 4 times"),
    "fixed": msg("1000, 2000 and 3000"),
}


@game(
    id="farkle",
    names=Names("Farkle", "Farkle (10 000)", "Farkle (10 000)"),
    also_called=["10 000", "Tiotusen", "Zilch"],
    differences={
        "Tiotusen": msg("Tiotusen has other points in every family. Set yours under House rules."),
        "Zilch": msg("In Zilch, six dice with nothing to score are worth 500. Here they lose the turn."),
    },
    kind=Kind.NERVE,
    dice=6,
    typical_throws=200,
    board=Race(aim=msg("Reach {goal}, and then have the most")),
    options=[
        goal(10_000, 500, 50_000),
        points("opening", msg("The least for a first bank"), 500, 0, 2000),
        points("least", msg("The least for any bank"), 0, 0, 1000),
        points("ones", msg("Three 1s"), 1000, 300, 1000),
        Variant("alike", msg("Four, five and six alike"), ALIKE),
        points("straight", msg("1 to 6"), 1500, 0, 3000),
        points("pairs", msg("Three pairs"), 750, 0, 3000),
        points("quad", msg("Four alike and a pair"), 0, 0, 3000),
        points("triplets", msg("Two threes alike"), 0, 0, 3000),
        points("penalty", msg("Penalty for three farkles"), 0, 0, 2000),
    ],
    presets=[
        short(goal=4000, opening=0),
        Preset(
            msg("Every pattern"),
            {"ones": 300, "alike": "fixed", "pairs": 1500, "quad": 1500, "triplets": 2500},
        ),
        Preset(msg("With a penalty"), {"penalty": 1000}),
        known_as("Zilch", opening=0, least=300, pairs=1500, penalty=500),
    ],
    blurb=Blurb(
        msg("Thousands of points, and one throw can lose them all."), minutes=40, age=8, is_a_favourite=True
    ),
    card=[
        msg("A 1 is 100 and a 5 is 50. Three alike are 100 times the face, or {ones} for 1s."),
        Only(msg("That is doubled for each one more alike."), "alike", ["double"]),
        Only(msg("Four, five and six alike are 2, 3 and 4 times that."), "alike", ["add"]),
        Only(msg("Four, five and six alike are 1000, 2000 and 3000."), "alike", ["fixed"]),
        Only(msg("1 to 6 is {straight}."), "straight"),
        Only(msg("Three pairs are {pairs}."), "pairs"),
        Only(msg("Four alike and a pair are {quad}."), "quad"),
        Only(msg("Two threes alike are {triplets}."), "triplets"),
        msg("Keep dice that score and throw the rest, or all six if none is left. Or stop and bank."),
        msg("A throw with nothing to score loses the turn’s points."),
        Only(msg("The third such turn in a row costs {penalty}."), "penalty"),
    ],
    rulings=[
        msg("Dice score only with others of the same throw, and as much as they can."),
        Only(msg("No turn may be stopped for less than {least}."), "least"),
        Only(msg("Your first bank must be {opening} or more."), "opening"),
        msg("When somebody reaches {goal}, the others get one more turn each, and the most points win."),
    ],
    examples=[
        Example((1, 5, 2, 3, 4, 6), 1500),
        Example((4, 4, 4, 2, 3, 6), 400),
        Example((1, 5, 2, 3, 3, 6), 150),
        Example((2, 2, 3, 4, 6, 6), 0),
    ],
    strategy=Strategy("farkle"),
)
async def farkle(
    table: Table, goal: int, opening: int, least: int, penalty: int, alike: str, **worths: int
) -> Outcome:
    scoring = Scoring(alike, **worths)
    openings, farkles = dict.fromkeys(table.players, opening), Counter[Player]()

    table.goal = goal

    async def take_turn(player: Player) -> None:
        if banked := await press_luck(table, player, scoring, openings[player], least):
            table.award(player, banked, BANKED)
            openings[player] = farkles[player] = 0
        else:
            table.award(player, 0, msg("farkle: nothing that scores"))
            farkles[player] = (farkles[player] + 1) % 3
            if penalty and not farkles[player]:
                table.award(player, -penalty, msg("the third farkle in a row"))
        in_a_row = nmsg("{n} farkle", "{n} farkles in a row", farkles[player])
        player.note = in_a_row if penalty and farkles[player] else None

    for player in table.turns():
        await take_turn(player)
        if player.score >= goal:
            break
    table.note = msg("One last turn each")
    for other in table.others(player):
        await take_turn(other)
    return table.highest_wins()


@dataclass(frozen=True)
class Scoring:
    alike: str
    ones: int
    straight: int
    pairs: int
    quad: int
    triplets: int

    def keeps(self, throw: Dice) -> dict[Dice, int]:
        """Each way to keep dice that all score, and the most that it is worth."""
        keeps: dict[Dice, int] = {(): 0}
        for face in sorted(set(throw)):
            worths = {(face,) * count: self.best(face, count) for count in range(1, throw.count(face) + 1)}
            keeps |= {
                keep + more: keeps[keep] + worths[more] for keep in keeps for more in worths if worths[more]
            }
        if together := self.six_together(throw):
            whole = tuple(sorted(throw))
            keeps[whole] = max(together, keeps.get(whole, 0))
        del keeps[()]
        return keeps

    def six_together(self, throw: Dice) -> int:
        patterns = {(1,) * 6: self.straight, (2, 2, 2): self.pairs, (2, 4): self.quad, (3, 3): self.triplets}
        return patterns.get(tuple(sorted(map(throw.count, set(throw)))), 0)

    def best(self, face: int, count: int) -> int:
        """The most that `count` dice of one face score, however they are split, or 0 if not all can score."""
        splits = [self.group(face, count), count * {1: 100, 5: 50}.get(face, 0)]
        for size in range(3, count):
            if rest := self.best(face, count - size):
                splits.append(self.group(face, size) + rest)
        return max(splits)

    def group(self, face: int, size: int) -> int:
        three = self.ones if face == 1 else 100 * face
        if size <= 3:
            return three if size == 3 else 0
        return {"double": three << (size - 3), "add": three * (size - 2), "fixed": 1000 * (size - 3)}[
            self.alike
        ]


@lru_cache(maxsize=64)
def chance_of_a_farkle(scoring: Scoring, dice: int) -> float:
    return chance_that(lambda throw: not scoring.keeps(throw), dice)


async def press_luck(table: Table, player: Player, scoring: Scoring, opening: int, least: int) -> int:
    """Plays one turn, and returns the points that are banked, or 0 on a farkle."""

    def risk(in_hand: int, points: int, why_no_stop: Message) -> Risk:
        return Risk(lambda kept: chance_of_a_farkle(scoring, in_hand - len(kept) or 6), points, why_no_stop)

    too_few = (
        msg("Your first points must be at least {needed}", needed=opening)
        if opening > least
        else msg("You must have {needed} to stop", needed=least)
    )
    points = 0
    aside: Dice = ()
    while True:
        throw = await table.roll(
            player, aside=aside, risk=risk(6, points, MUST_THROW if points else THROW_FIRST)
        )
        keeps = scoring.keeps(throw)
        table.counted = best = max(keeps, key=keeps.__getitem__, default=())
        if not best:
            return 0
        at_best = points + keeps[best]
        or_stop = [stopping(at_best)] if at_best >= max(opening, least) else []
        keeping = Keeping(throw, list(keeps), msg("keep dice that all score"), afresh=table.dice)
        question = msg("Keep dice that score")
        move = await table.ask(player, question, keeping, *or_stop, risk=risk(len(throw), at_best, too_few))
        if not isinstance(move, Keep):
            return at_best
        points += keeps[move.dice]
        aside = aside + move.dice if len(move.dice) < len(throw) else ()
