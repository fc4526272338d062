from companion.games.common.races import FIRST_TO_THE_END, first_to, last_one_left
from companion.games.common.reasons import into_the_abyss
from companion.referee import FACES, Blurb, Kind, Names, Outcome, Table, Track, Unit, game, msg

ABYSS, FINISH = 13, 26


@game(
    id="abyss-1",
    names=Names("The Abyss (1)", "Avgrunden (1)", "Avgrunnen (1)"),
    kind=Kind.LUCK,
    dice=1,
    typical_throws=31,
    board=Track(range(1, FINISH + 1), hazards=[ABYSS], unit=Unit.STEPS, by_pips=True, aim=FIRST_TO_THE_END),
    blurb=Blurb(msg("Race along the path, and mind the hole in the middle."), minutes=10, age=5),
    card=[
        msg("Race to square 26, which must be reached exactly. Land on 13, the abyss, and you are out."),
        msg("Land on another player and you go back: from 1–12 to 0, from 14–24 to 12, from 25 to 14."),
    ],
    rulings=[msg("A piece that is sent back may share its square. The last player left wins.")],
)
async def abyss_1(table: Table) -> Outcome:
    for player in table.turns():
        if ABYSS - player.score in FACES:
            table.need = into_the_abyss(ABYSS - player.score)
        square = player.score + await table.roll_one(player)
        if square > FINISH:
            table.award(player, 0, msg("overshoots the finish"))
        elif square != ABYSS and any(other.score == square for other in table.others(player)):
            table.set_score(player, sent_back_from(square), msg("square {square} is taken", square=square))
        else:
            table.set_score(player, square, msg("to square {square}", square=square))
        if player.score == FINISH:
            return first_to(player, FINISH)
        if player.score == ABYSS:
            table.knock_out(player, msg("fell into the abyss"))
        if len(table.still_playing()) == 1:
            break
    return last_one_left(table)


def sent_back_from(square: int) -> int:
    return 0 if square <= 12 else 12 if square <= 24 else 14
