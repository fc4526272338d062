from companion.games.common.reasons import against, has, to_beat
from companion.referee import Blurb, Kind, Names, Outcome, Player, Ring, Table, Unit, game, msg


@game(
    id="ten-lives",
    names=Names("Ten Lives", "10 liv", "10 liv"),
    kind=Kind.LUCK,
    dice=4,
    adds_up=True,
    typical_throws=46,
    board=Ring(unit=Unit.LIVES, aim=msg("Do not run out of lives")),
    blurb=Blurb(msg("Only the highest throw keeps its life."), minutes=10, age=6),
    card=[
        msg("You have ten lives. Each round all throw, and all but the highest lose one."),
        msg("Whoever first has none loses, and the others win."),
    ],
)
async def ten_lives(table: Table) -> Outcome:
    table.deal(10)
    for _ in table.rounds():
        table.wipe_notes()
        totals = dict[Player, int]()
        for player in table.around():
            table.need = to_beat(max(totals.values())) if totals else None
            player.hand = await table.roll(player)
            totals[player] = table.add_up(player.hand)
            player.note = has(totals[player])
        for player, total in totals.items():
            if total < (best := max(totals.values())):
                table.award(player, -1, against(total, best))
        if dead := table.empty_handed():
            break
    return table.all_win_but(dead, msg("lives left at the end"))
