from companion.games.common.reasons import threw
from companion.games.common.risks import going_over
from companion.games.common.roll_off import one_die_each, roll_off
from companion.referee import Blurb, Kind, Names, Number, Outcome, Player, Race, Table, game, msg


@game(
    id="thirty-six",
    names=Names("Thirty-six", "36", "36"),
    kind=Kind.NERVE,
    dice=1,
    typical_throws=9,
    board=Race(aim=msg("Nearest to {goal}, and not over"), exact=True, pot=True),
    options=[Number("stake", msg("Stake"), 1, 1, 100)],
    blurb=Blurb(msg("How near to 36 do you dare to go?"), minutes=5, age=7),
    card=[
        msg("All put a stake in the pot, and the lowest die starts."),
        msg("Each turn, add one throw to your total or stop for good. Over 36 is out."),
        msg("When all have stopped, the highest total takes the pot."),
    ],
    rulings=[msg("When all but one are out, that one wins at once.")],
)
async def thirty_six(table: Table, stake: int) -> Outcome:
    table.goal = 36
    table.deal(0, pot=stake * len(table.players))
    starter = await roll_off(table, await one_die_each(table, table.players), min)
    for player in table.turns(first=starter):
        await take_turn(table, player)
        safe = [player for player in table.players if player.score <= 36]
        if len(safe) == 1 or not table.still_playing():
            break
    outcome = table.highest_wins(safe)
    table.pay_out_pot(outcome.winners)
    return outcome


async def take_turn(table: Table, player: Player) -> None:
    if throw := await table.roll_or_stop(player, risk=going_over(36, player.score)):
        table.award(player, throw[0], threw(throw[0]))
    if player.score > 36:
        table.knock_out(player, msg("over 36"))
    elif player.score == 36 or not throw:
        table.finish(player, msg("{name} stays on {total}", name=player.name, total=player.score))
