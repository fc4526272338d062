"""The last throw: what each die did, and the chips that it moved."""

from collections import Counter
from collections.abc import Iterator

from companion.referee.boards import Effect
from companion.referee.events import Transferred
from companion.referee.moves import Keep, Roll
from companion.referee.referee import Call
from companion.table.game.snapshot import Match
from companion.web.views.log import Json


def throw_view(match: Match) -> Json | None:
    """The last throw. After a keep it has only the kept dice, until the others have been thrown."""
    if not (calls := list(_since_the_throw(match))) or not isinstance(throw := calls[-1].move, Roll):
        return None
    number, thrower, prompt = len(match.calls) - len(calls) + 1, calls[-1].prompt.player.name, match.prompt
    is_open = prompt and prompt.player.name == thrower and isinstance(calls[0].move, Roll | Keep)
    view = {"number": number, "player": thrower, "throws_left": match.table.throws_left if is_open else None}
    if prompt and isinstance(calls[0].move, Keep):
        return {**view, "aside": prompt.aside, "dice": [], "to_come": match.state()["dice"]}
    return {**view, "aside": calls[-1].prompt.aside, "dice": _dice(match, number, throw), "to_come": 0}


def transfers_view(match: Match) -> list[Json]:
    """The latest transfers since the last throw, so that real chips can follow."""
    moved = next(filter(None, map(_moved, _since_the_throw(match))), Counter())
    return [{"giver": giver, "receiver": receiver, "amount": n} for (giver, receiver), n in moved.items()]


def _since_the_throw(match: Match) -> Iterator[Call]:
    """Yields the calls back to and including the last throw, the latest first."""
    for call in reversed(match.calls):
        yield call
        if isinstance(call.move, Roll):
            return


def _moved(call: Call) -> Counter[tuple[str | None, str | None]]:
    moved = Counter[tuple[str | None, str | None]]()
    for event in call.events:
        if isinstance(event, Transferred):
            moved[event.giver, event.receiver] += event.amount
    return moved


def _dice(match: Match, number: int, throw: Roll) -> list[Json]:
    call, names = match.calls[number - 1], list(match.moves[number - 1].state["scores"])
    faces, counted = match.setup.game.board.faces, match.table.counted
    giver, moved, uncounted = call.prompt.player.name, _moved(call), Counter(counted)
    seat = names.index(giver)
    receivers: dict[Effect | None, str | None] = {
        "left": names[(seat + 1) % len(names)],
        "pot": None,
        "right": names[seat - 1],
    }

    def deed(pips: int) -> Json:
        if counted is not None:
            uncounted[pips] -= 1
            return {"effect": "scores" if uncounted[pips] >= 0 else "idle"}
        if (effect := faces.get(pips)) not in receivers:
            return {"effect": effect or ("idle" if faces else None)}
        moved[giver, receivers[effect]] -= 1  # There may have been no chip left to send.
        return (
            {"effect": effect, "to": receivers[effect]}
            if moved[giver, receivers[effect]] >= 0
            else {"effect": "idle"}
        )

    return [{"face": face, **deed(pips)} for face, pips in zip(throw.faces, throw.dice, strict=True)]
