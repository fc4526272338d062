from companion.games.common.races import last_one_left
from companion.games.common.reasons import as_sum, into_the_abyss
from companion.referee import Blurb, Example, Kind, Names, Outcome, Race, Table, game, msg


@game(
    id="abyss-2",
    names=Names("The Abyss (2)", "Avgrunden (2)", "Avgrunnen (2)"),
    kind=Kind.LUCK,
    dice=2,
    adds_up=True,
    typical_throws=20,
    board=Race(aim=msg("First past the abyss")),
    blurb=Blurb(msg("Leap over the abyss, or land right in it."), minutes=5, age=7),
    card=[
        msg("The first player picks a number from 30 to 50, and each adds up their own throws."),
        msg("The first past that number wins, but whoever lands exactly on it is out."),
    ],
    rulings=[msg("The last player left wins.")],
    examples=[Example((4, 5), 9)],
)
async def abyss_2(table: Table) -> Outcome:
    abyss = await table.pick(table.in_seat(1), msg("Pick where the abyss is"), range(30, 51))
    table.goal = abyss + 1
    table.note = msg("The abyss is at {number}", number=abyss)
    for player in table.turns():
        if 2 <= abyss - player.score <= 12:
            table.need = into_the_abyss(abyss - player.score)
        throw = await table.roll(player)
        table.award(player, table.add_up(throw), as_sum(throw))
        if player.score > abyss:
            return Outcome([player], msg("first past {number}", number=abyss))
        if player.score == abyss:
            table.knock_out(player, msg("fell into the abyss"))
        if len(table.still_playing()) == 1:
            break
    return last_one_left(table)
