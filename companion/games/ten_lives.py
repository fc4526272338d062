from companion.referee import Kind, Names, Outcome, Ring, Table, Unit, game, msg


@game(
    id="ten-lives",
    names=Names("Ten Lives", "10 liv", "10 liv"),
    kind=Kind.LUCK,
    dice=4,
    typical_throws=0,
    board=Ring(unit=Unit.LIVES),
    card=[
        msg(
            "All throw, and all but the highest lose a life. "
            "Whoever first loses ten loses, and the others win."
        )
    ],
)
async def ten_lives(table: Table) -> Outcome:
    table.deal(10)
    for _ in table.rounds():
        totals = {player: sum(await table.roll(player)) for player in table.around()}
        for player, total in totals.items():
            if total < (best := max(totals.values())):
                table.award(player, -1, msg("{total} against {best}", total=total, best=best))
        if dead := table.empty_handed():
            break
    return table.all_win_but(dead, msg("lives left at the end"))
