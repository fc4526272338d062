from companion.games.common.races import last_one_left
from companion.games.common.reasons import as_sum
from companion.referee import Kind, Names, Outcome, ScoreSheet, Table, game, msg


@game(
    id="abyss-2",
    names=Names("The Abyss (2)", "Avgrunden (2)", "Avgrunnen (2)"),
    kind=Kind.LUCK,
    dice=2,
    typical_throws=20,
    board=ScoreSheet(),
    card=[
        msg("The first player picks a number from 30 to 50, and each adds up their own throws."),
        msg("The first past that number wins, but whoever lands exactly on it is out."),
    ],
    rulings=[msg("The last player left wins.")],
)
async def abyss_2(table: Table) -> Outcome:
    abyss = await table.pick(table.in_seat(1), msg("Pick where the abyss is"), range(30, 51))
    table.note = msg("The abyss is at {number}", number=abyss)
    for player in table.turns():
        throw = await table.roll(player)
        table.award(player, sum(throw), as_sum(throw))
        if player.score > abyss:
            return Outcome([player], msg("first past {number}", number=abyss))
        if player.score == abyss:
            table.knock_out(player, msg("fell into the abyss"))
        if len(table.still_playing()) == 1:
            break
    return last_one_left(table)
