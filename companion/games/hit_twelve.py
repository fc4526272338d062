from companion.games.common.reasons import threw
from companion.games.common.roll_off import one_die_each, roll_off
from companion.referee import Blurb, Kind, Names, Only, Outcome, Player, Race, Table, Variant, game, msg

TIEBREAK = Variant(
    "tiebreak",
    msg("If several hit 12"),
    {"replay": msg("they play again"), "high": msg("the highest single die wins")},
)


@game(
    id="hit-twelve",
    names=Names("Hit Twelve", "Slå till 12", "Kast til 12"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=36,
    board=Race(aim=msg("Be alone on {goal}"), exact=True, ahead="nobody"),
    options=[TIEBREAK],
    blurb=Blurb(msg("Three throws to hit the bullseye."), minutes=5, age=6),
    card=[
        msg("Throw three times and add up. The only player on exactly 12 wins."),
        msg("If nobody has 12, the round is played again."),
        Only(msg("If several do, only they go on."), "tiebreak", ["replay"]),
        Only(msg("If several do, they throw once more, and the highest wins."), "tiebreak", ["high"]),
    ],
)
async def hit_twelve(table: Table, tiebreak: str) -> Outcome:
    table.goal = 12
    for _ in table.rounds():
        hitters = await play_round(table)
        if len(hitters) == 1:
            break
        if not hitters:
            table.exclaim(msg("Nobody hit 12"))
        if hitters and tiebreak == "high":
            winner = await roll_off(table, await one_die_each(table, hitters), max)
            return Outcome([winner], msg("hit 12 and won the roll-off"))
        for player in table.still_playing():
            if hitters and player not in hitters:
                table.knock_out(player, msg("missed 12"))
    return Outcome(hitters, msg("alone on 12"))


async def play_round(table: Table) -> list[Player]:
    for player in table.holders():
        table.set_score(player, 0, msg("a new round"))
    for player in table.around():
        for _ in table.throws(3):
            face = await table.roll_one(player)
            table.award(player, face, threw(face))
    return [player for player in table.players if player.score == 12]
