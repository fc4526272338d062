from companion.games.common.options import short
from companion.games.common.races import FIRST_WITH_NONE, first_with_none
from companion.games.common.reasons import missed
from companion.referee import FACES, Blurb, Kind, Names, Number, Outcome, Ring, Table, Unit, game, msg, nmsg


@game(
    id="trump",
    names=Names("Trump", "Trumf", "Trumf"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=100,
    board=Ring(unit=Unit.MATCHES, pot=True, ahead="fewest", aim=FIRST_WITH_NONE),
    options=[Number("matches", msg("Matches to start with"), 9, 3, 12, step=3)],
    presets=[short(matches=3)],
    blurb=Blurb(msg("Hit the trump and throw again. Three in a row win."), minutes=10, age=5),
    card=[
        msg("Lay out {matches} matches, as many crosses as singles. The first player picks the trump."),
        msg("A trump puts a match in the pot, and you throw again. A second in a row puts in two."),
        msg("Three trumps in a row win, and so does holding no matches."),
    ],
)
async def trump(table: Table, matches: int) -> Outcome:
    table.deal(matches)
    for player in table.players:
        player.marks["crosses"] = matches // 3
    face = await table.pick(table.in_seat(1), msg("Pick the trump"), FACES)
    table.note = msg("Trump is {face}", face=face)
    for player in table.turns():
        streak = 0
        while player.score and await table.roll_one(player) == face:
            streak += 1
            if streak == 3:
                return Outcome([player], msg("three trumps in a row"))
            table.transfer(player, table.pot, streak, nmsg("a trump", "{n} trumps in a row", streak))
            crosses = player.marks["crosses"] - (streak == 2)
            player.marks["crosses"] = max(0, min(crosses, player.score // 2))
        if player.score == 0:
            break
        table.announce(missed(player.name))
    return first_with_none(player)
