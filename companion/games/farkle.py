from companion.games.common.options import goal
from companion.games.common.patterns import alike
from companion.games.common.reasons import BANKED
from companion.referee import Dice, Kind, Message, Names, Outcome, Player, ScoreSheet, Table, game, msg
from companion.referee.moves import Keep
from companion.referee.offers import Keeping, stopping

OPENING = 500


@game(
    id="farkle",
    names=Names("Farkle", "Farkle (10 000)", "Farkle (10 000)"),
    also_called=["10 000"],
    kind=Kind.NERVE,
    dice=6,
    typical_throws=200,
    board=ScoreSheet(),
    options=[goal(10_000, 500, 50_000)],
    card=[
        msg("A 1 is 100 and a 5 is 50. 1 to 6 is 1500, and three pairs are 750."),
        msg("Three alike are 100 times the face, or 1000 for 1s, doubled for each one more."),
        msg("Keep dice that score and throw the rest, or all six if none is left. Or stop and bank."),
        msg("A throw with nothing to score loses the turn’s points."),
    ],
    rulings=[
        msg("Dice score only with others of the same throw. Your first bank must be 500 or more."),
        msg("When somebody reaches the goal, the others get one more turn each, and the most points win."),
    ],
)
async def farkle(table: Table, goal: int) -> Outcome:
    for player in table.turns():
        await take_turn(table, player)
        if player.score >= goal:
            break
    table.note = msg("One last turn each")
    for other in table.others(player):
        await take_turn(table, other)
    return table.highest_wins()


async def take_turn(table: Table, player: Player) -> None:
    table.award(player, *await press_luck(table, player))
    player.note = None


async def press_luck(table: Table, player: Player) -> tuple[int, Message]:
    points = 0
    aside: Dice = ()
    while best := worth(throw := await table.roll(player, aside=aside)):
        may_stop = player.score > 0 or points + best >= OPENING
        or_stop = [stopping(points + best)] if may_stop else []
        keeps = Keeping(throw, scoring_keeps(throw), msg("keep dice that all score"), afresh=table.dice)
        move = await table.ask(player, msg("Keep dice that score"), keeps, *or_stop)
        if not isinstance(move, Keep):
            return points + best, BANKED
        points += worth(move.dice)
        player.note = msg("{points} kept this turn", points=points)
        aside = aside + move.dice if len(move.dice) < len(throw) else ()
    return 0, msg("farkle: nothing that scores")


def scoring_keeps(throw: Dice) -> list[Dice]:
    keeps: list[Dice] = [()]
    for face in sorted(set(throw)):
        counts = [count for count in range(1, throw.count(face) + 1) if points_for(face, count)]
        keeps += [keep + (face,) * count for keep in keeps for count in counts]
    if six_together(throw) and tuple(sorted(throw)) not in keeps:
        keeps.append(tuple(sorted(throw)))
    return keeps[1:]


def worth(dice: Dice) -> int:
    return max(six_together(dice), sum(points_for(face, dice.count(face)) for face in set(dice)))


def six_together(dice: Dice) -> int:
    if len(dice) < 6:
        return 0
    return 1500 if len(set(dice)) == 6 else 750 if len(alike(dice, 2)) == 3 else 0


def points_for(face: int, count: int) -> int:
    if count >= 3:
        return (1000 if face == 1 else 100 * face) << (count - 3)
    return count * {1: 100, 5: 50}.get(face, 0)
