from companion.games.common.options import rounds, short
from companion.games.common.patterns import in_sequence
from companion.games.common.races import MOST_POINTS
from companion.games.common.reasons import EACH_FACE, FACE_BOXES, ONE_TO_SIX, so_many
from companion.referee import Blurb, Checklist, Dice, Kind, Names, Outcome, Player, Table, game, msg
from companion.referee.moves import Move, Pass, Pick
from companion.referee.offers import PASSING, Choice, Choosing


@game(
    id="ladder",
    names=Names("The Ladder", "Stegen", "Stigen"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=84,
    board=Checklist({**FACE_BOXES, "run": msg("1 to 6")}, rest=msg("Earlier rounds")),
    options=[rounds(3)],
    presets=[short(rounds=1)],
    blurb=Blurb(msg("Seven throws, and each face may be counted only once."), minutes=20, age=7),
    card=[
        msg("Throw seven times a turn. After each, pick an unused face and score how many dice show it."),
        msg("A throw of 1 to 6 earns 10 more."),
        MOST_POINTS,
    ],
    rulings=[msg("One throw of the seven is passed. The seventh goes to whatever is left.")],
)
async def ladder(table: Table, rounds: int) -> Outcome:
    for player in table.turns(rounds):
        if player is table.in_seat(1):
            table.wipe_marks()
        unused: list[Move] = [*(Pick(face) for face in EACH_FACE), Pass()]
        while unused:
            throw = await table.roll(player)
            table.throws_left = len(unused) - 1
            if in_sequence(throw):
                player.marks["run"] = player.marks.get("run", 0) + 10
                table.award(player, 10, ONE_TO_SIX)
            move = await choose(table, player, throw, unused) if len(unused) > 1 else unused[0]
            unused.remove(move)
            if isinstance(move, Pick):
                player.marks[move.choice] = throw.count(int(move.choice))
                table.award(player, player.marks[move.choice], so_many(throw, int(move.choice)))
    return table.highest_wins()


async def choose(table: Table, player: Player, throw: Dice, unused: list[Move]) -> Move:
    faces = [
        Choice(pick, pick.choice, throw.count(int(pick.choice))) for pick in unused if isinstance(pick, Pick)
    ]
    or_pass = [PASSING] if Pass() in unused else []
    return await table.ask(player, msg("Pick a face to count"), Choosing(faces, blind=True), *or_pass)
