from itertools import cycle

from companion.games.common.options import rounds, short
from companion.games.common.reasons import EACH_FACE
from companion.referee import Blurb, Checklist, Kind, Names, Outcome, Table, Unit, game, msg


@game(
    id="twenty-one-matches",
    names=Names("The 21 Matches", "De 21 tändstickorna", "De 21 fyrstikkene"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=182,
    board=Checklist(EACH_FACE, unit=Unit.ROUNDS, aim=msg("Cross off all six first")),
    options=[rounds(5)],
    presets=[short(rounds=1)],
    blurb=Blurb(msg("The last number is always the hardest to throw."), minutes=15, age=5),
    card=[msg("Cross off 1 to 6 as you throw them. The first to cross off all six wins the round.")],
    rulings=[msg("Every round is played, each started by the next player, and the most rounds won wins.")],
)
async def twenty_one_matches(table: Table, rounds: int) -> Outcome:
    for _ in table.rounds(rounds):
        table.wipe_marks()
        for player in cycle(table.around(table.opener())):
            face = await table.roll_one(player)
            if str(face) not in player.marks:
                player.marks[str(face)] = face
                table.announce(msg("{name} crosses off {number}", name=player.name, number=face))
            else:
                table.announce(msg("{name} already has {number}", name=player.name, number=face))
            if len(player.marks) == 6:
                table.award(player, 1, msg("crossed off all six"))
                break
    return table.highest_wins()
