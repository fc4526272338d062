from companion.games.common.options import purse, short
from companion.games.common.races import last_one_left
from companion.games.common.reasons import against, has
from companion.games.common.risks import going_over
from companion.referee import Blurb, Kind, Names, Outcome, Player, Ring, Table, game, msg

FATE = 15
TWICE = msg("Throw twice before you can stop")
WHY_NO_STOP = {0: TWICE, 1: TWICE, 3: msg("A third throw needs a fourth")}  # By the throws so far.


@game(
    id="fate",
    names=Names("The Fateful Number", "Ödestalet", "Skjebnetallet"),
    kind=Kind.NERVE,
    dice=1,
    typical_throws=74,
    board=Ring(pot=True, aim=msg("Be the last with points")),
    options=[purse(20)],
    presets=[short(purse=10)],
    blurb=Blurb(msg("Creep up on 15. A third throw forces a fourth."), minutes=20, age=8),
    card=[
        msg("Get as near 15 as you dare. Throw twice; if you throw a third time you must throw a fourth."),
        msg("Over 15 pays 5 to the pot. The others pay 1 for each pip below the best."),
        msg("Without points you are out, and the last one left wins."),
    ],
    rulings=[
        msg("Going over costs only the 5, and the pot is never won."),
        msg("If the last players run out in the same round, they share the win."),
    ],
)
async def fate(table: Table, purse: int) -> Outcome:
    table.deal(purse)
    for _ in table.rounds():
        totals = dict[Player, int]()
        for player in table.around(table.opener()):
            totals[player] = await take_turn(table, player, best_of(totals))
        best = best_of(totals)
        for player, total in totals.items():
            table.transfer(player, table.pot, best - total, against(total, best))
        if not table.holders():
            return Outcome(list(totals), msg("the last to run out"))
        for player in totals:
            player.note = None
            if player.score == 0:
                table.knock_out(player, msg("no points left"))
        if len(table.still_playing()) == 1:
            break
    return last_one_left(table)


def best_of(totals: dict[Player, int]) -> int:
    return max((total for total in totals.values() if total <= FATE), default=0)


async def take_turn(table: Table, player: Player, best: int) -> int:
    total = throws = 0
    while total < FATE or (total == FATE and throws == 3):
        table.need = (
            msg("The best so far is {total}", total=best) if best else msg("Get near 15, but not over")
        )
        risk = going_over(FATE, total, WHY_NO_STOP.get(throws))
        asking = table.roll(player, risk=risk) if risk.why_no_stop else table.roll_or_stop(player, risk=risk)
        if not (throw := await asking):
            break
        total, throws = total + sum(throw), throws + 1
        player.note = has(total)
    if total > FATE:
        table.transfer(player, table.pot, 5, msg("over 15"))
    return total
