from collections import Counter
from itertools import count

from companion.games.common.options import short
from companion.games.common.reasons import between
from companion.referee import Blurb, Fields, Kind, Message, Names, Number, Outcome, Player, Table, game, msg

LINE: list[Message | str] = [*"123456", msg("net"), *"654321"]
FAR_SIDE = range(8, 14)  # Marks are counted from the hitter's end.


@game(
    id="table-tennis",
    names=Names("Table Tennis", "Bordtennis", "Bordtennis"),
    kind=Kind.LUCK,
    dice=2,
    players=(2, 2),
    adds_up=True,
    typical_throws=106,
    board=Fields("court", LINE, aim=msg("First to {goal}, and two ahead")),
    options=[Number("goal", msg("Play to"), 21, 5, 21)],
    presets=[short(goal=11)],
    blurb=Blurb(msg("A rally for two, with dice for bats."), minutes=15, age=6),
    card=[
        msg("Take turns to hit the ball as many marks as you throw."),
        msg("If it does not land on your opponent’s six marks, your opponent scores."),
        msg("The serve changes every five points, and every point once both are one short."),
        msg("The first to {goal} with a lead of two wins."),
    ],
    rulings=[msg("A serve starts on the server’s own 1.")],
)
async def table_tennis(table: Table, goal: int) -> Outcome:
    table.goal = goal
    for played in count():
        server = table.in_seat(1 + (played // 5 if played < 2 * (goal - 1) else played))
        scorer = await rally(table, server)
        if scorer.score >= max(goal, table.left_of(scorer).score + 2):
            break
    return table.highest_wins()


async def rally(table: Table, hitter: Player) -> Player:
    mark = 1
    while True:
        table.marks = Counter([mark if hitter is table.in_seat(1) else 14 - mark])
        table.need = between(range(max(2, FAR_SIDE[0] - mark), FAR_SIDE[-1] - mark + 1))
        mark += (total := table.add_up(await table.roll(hitter)))
        hitter = table.left_of(hitter)
        if mark not in FAR_SIDE:
            table.award(hitter, 1, msg("the ball fell short") if mark < 8 else msg("the ball went out"))
            return hitter
        table.announce(msg("{total} lands on the table", total=total))
        mark = 14 - mark
