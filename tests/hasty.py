"""What a hasty family does to a game."""

from companion.referee.moves import Join, Leave, Roll, Sit
from tests.correcting import correction


def hasty_change(table, rng):
    """A move, an undo, a redo, a correction, or somebody who comes or goes. It may be refused."""
    match, luck = table.match, rng.random()
    throws = [number for number, call in enumerate(match.calls, 1) if isinstance(call.move, Roll)]
    if luck < 0.12 or not match.prompt:
        table.undo(table.version)
    elif luck < 0.17:
        table.redo(table.version)
    elif luck < 0.3 and throws:
        number = rng.choice(throws[-4:])
        faces = match.calls[number - 1].prompt.throwing.sample(rng)
        table.correct(correction(table, number, str(faces), drops_the_rest=True, may_drop=len(match.moves)))
    elif luck < 0.45 and match.prompt.any_time:
        seats, name = len(match.table.players), rng.choice(["Ann", "Di", "Ed", "Flo", "Gus"])
        moves = [Join(name), Sit(rng.randint(1, seats + 1), name), *[Leave(rng.randint(1, seats))] * 2]
        table.play(rng.choice(moves), table.version)
    elif match.prompt.any_time:  # Dice that favour the pot, so that rounds end.
        table.play(Roll(tuple(rng.choices([1, 4, 5, 5, 5, 6], k=match.prompt.throwing.count))), table.version)
    else:
        table.play(match.prompt.sample(rng), table.version)
