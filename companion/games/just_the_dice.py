from companion.games.common.patterns import alike
from companion.games.common.reasons import as_sum, so_many, verbatim
from companion.referee import (
    Blurb,
    Dice,
    Kind,
    Names,
    Number,
    Only,
    Outcome,
    Player,
    Table,
    Throws,
    Variant,
    game,
    msg,
)
from companion.referee.boards import MOST_POINTS
from companion.referee.moves import Add, Move, Pick, Roll, Stop
from companion.referee.offers import ENDING, Adding, AnyOffer, Choice, Choosing, Throwing
from companion.referee.prompts import Prompt

SCORES = {"no": msg("no"), "tap": msg("by tap"), "throw": msg("from each throw")}


@game(
    id="just-the-dice",
    names=Names("Just the dice", "Bara tärningarna", "Bare terningene"),
    also_called=["Ludo", "Fia", "Monopoly", "Monopol"],
    kind=Kind.LUCK,
    dice=2,
    players=(1, 12),
    adds_up=True,
    typical_throws=None,
    board=Throws(ahead="nobody", aim=None),
    options=[
        Number("dice", msg("Dice"), 2, 1, 6),
        Variant("score", msg("Keep score"), SCORES),
        Number("goal", msg("Play to"), 0, 0, 50_000, step=10),
    ],
    blurb=Blurb(msg("One to six dice, for any board game"), minutes=0, age=5),
    card=[
        msg("For Ludo, Monopoly or any other game. Each throw is shown large, with its sum."),
        msg("The turn passes on. One tap gives it back to whoever is to throw again."),
        Only(msg("With no score, there is no end and no winner."), "score", ["no"]),
        Only(msg("Each throw’s sum is added to your points."), "score", ["throw"]),
        Only(msg("Tap a player to add points, or to take some away."), "score", ["tap", "throw"]),
        Only(
            msg("Play to a goal, or leave it at 0 and end the game when you like."), "score", ["tap", "throw"]
        ),
        Only(msg("If you keep score, the first to {goal} wins."), "goal"),
    ],
)
async def just_the_dice(table: Table, dice: int, score: str, goal: int) -> Outcome:
    if keeps_score := score != "no":
        table.board, table.goal = Throws(aim=msg("First to {goal}") if goal else MOST_POINTS), goal or None
    player, last = table.players[0], None
    while not (table.goal and any(each.score >= goal for each in table.players)):
        match await move_of(table, player, dice, last, keeps_score):
            case Roll() as throw:
                table.marks[table.add_up(throw.dice)] += 1
                call_out(table, throw.dice)
                if score == "throw":
                    table.award(player, sum(throw.dice), as_sum(throw.dice))
                player, last = table.left_of(player), player
            case Pick() if last:
                table.tell(msg("{name} throws again", name=last.name))
                player, last = last, None
            case Add(points, seat):
                table.award(table.in_seat(seat), points, msg("by tap"))
            case Stop():
                table.tell(msg("Game ended"))
                break
    return table.highest_wins()


async def move_of(table: Table, player: Player, dice: int, last: Player | None, keeps_score: bool) -> Move:
    offers: list[AnyOffer] = [Throwing(dice)]
    if last and last is not player:
        offers.append(Choosing([Choice(Pick("again"), msg("{name} again", name=last.name))]))
    if keeps_score:
        return await Prompt(player, [*offers, ENDING], any_time=[Adding(len(table.players))])
    return await Prompt(player, offers)


def call_out(table: Table, throw: Dice) -> None:
    table.announce(verbatim(str(sum(throw))))
    if groups := [
        msg("double {face}", face=face) if throw.count(face) == 2 else so_many(throw, face)
        for face in alike(throw, 2)
    ]:
        table.announce(msg("{reasons}", reasons=groups))
