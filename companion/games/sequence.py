from itertools import takewhile

from companion.games.common.options import goal, short
from companion.games.common.races import first_to
from companion.games.common.reasons import NOTHING, so_many
from companion.referee import FACES, Blurb, Example, Kind, Names, Outcome, Race, Table, game, msg


@game(
    id="sequence",
    names=Names("Sequence", "Sekvens-spelet", "Sekvensspillet"),
    kind=Kind.LUCK,
    dice=6,
    typical_throws=94,
    board=Race(),
    options=[goal(20, 5, 30)],
    presets=[short(goal=10)],
    blurb=Blurb(msg("Build runs from 1, and beware of three 1s."), minutes=15, age=6),
    card=[
        msg("A run from 1 scores: 1 point up to 2, 2 points up to 3, and so on. The first to {goal} wins."),
        msg("Three or more 1s take all your points instead."),
    ],
    examples=[Example((1, 2, 3, 4, 6, 6), 3)],
)
async def sequence(table: Table, goal: int) -> Outcome:
    table.note = msg("Make a run from 1")
    table.goal = goal
    for player in table.turns():
        throw = await table.roll(player)
        top = len(list(takewhile(throw.__contains__, FACES)))
        table.counted = tuple(FACES[:top]) if top >= 2 and throw.count(1) < 3 else ()
        if throw.count(1) >= 3:
            table.set_score(player, 0, so_many(throw, 1))
        elif top >= 2:
            table.award(player, top - 1, msg("a run from 1 to {top}", top=top))
        else:
            table.award(player, *NOTHING)
        if player.score >= goal:
            break
    return first_to(player, goal)
