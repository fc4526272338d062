"""How games say why a score changed, and what their boxes are called."""

from collections.abc import Callable

from companion.referee import FACES, Dice, Message, Player, Unit, msg, nmsg

Scoring = Callable[[Dice], tuple[int, Message]]  # The points of some dice, and why.

NOTHING = (0, msg("nothing that scores"))
BANKED = msg("banks the turn")
ONE_TO_SIX = msg("all of 1 to 6")

EACH_FACE = {str(face): str(face) for face in FACES}
FACE_NAMES = {
    1: msg("Ones"),
    2: msg("Twos"),
    3: msg("Threes"),
    4: msg("Fours"),
    5: msg("Fives"),
    6: msg("Sixes"),
}
FACE_BOXES = {str(face): name for face, name in FACE_NAMES.items()}


def threw(*numbers: int) -> Message:
    return msg("threw {numbers}", numbers=numbers)


def made(*numbers: int) -> Message:
    return msg("made {numbers}", numbers=numbers)


def has(total: int) -> Message:
    return msg("has {total}", total=total)


def against(total: int, best: int) -> Message:
    return msg("{total} against {best}", total=total, best=best)


def into_the_abyss(total: int) -> Message:
    return msg("{total} leads into the abyss", total=total)


def throw_for(total: int) -> Message:
    return msg("Throw {total}", total=total)


def between(totals: range) -> Message:
    return msg("Throw {low} to {high}", low=totals[0], high=totals[-1])


def keeps_all(player: Player, unit: Unit) -> Message:
    return msg("{name} keeps {amount}", name=player.name, amount=unit.amount(player.score))


def to_beat(total: int) -> Message:
    return msg("To beat: {total}", total=total)


def missed(name: str) -> Message:
    return msg("{name} misses", name=name)


def so_many(dice: Dice, face: int) -> Message:
    if face not in dice:
        return msg("no {face}", face=face)
    return nmsg("one {face}", "{n} dice show {face}", dice.count(face), face=face)


def as_sum(dice: Dice) -> Message:
    return verbatim(" + ".join(map(str, dice))) if dice else NOTHING[1]


def times(pips: int, factor: int) -> Message:
    return verbatim(f"{pips} × {factor}")


def verbatim(formula: str) -> Message:
    return msg("{formula}", formula=formula)


def by_face(dice: Dice, points_for: Callable[[int, int], int]) -> tuple[int, Message]:
    """Adds up what each face is worth, given how many dice show it."""
    scoring = {face: points for face in FACES if (points := points_for(face, dice.count(face)))}
    if not scoring:
        return NOTHING
    return sum(scoring.values()), msg("{reasons}", reasons=[so_many(dice, face) for face in scoring])
