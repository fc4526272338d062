"""The last throw: what each die did, and the chips that it moved."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.referee.boards import Board, Effect
from companion.referee.events import Transferred
from companion.referee.moves import Keep, Roll
from companion.referee.referee import Call
from companion.table.game.payments import POT, Holder, Payments
from companion.table.game.snapshot import Match
from companion.web.views.log import Json


def throw_view(match: Match, payments: Payments) -> Json | None:
    """The last throw. After a keep it has only the kept dice, until the others have been thrown."""
    if not (calls := list(_since_the_throw(match))) or not isinstance(throw := calls[-1].move, Roll):
        return None
    number, thrower, prompt = len(match.calls) - len(calls) + 1, calls[-1].prompt.player.name, match.prompt
    is_open = prompt and prompt.player.name == thrower and isinstance(calls[0].move, Roll | Keep)
    view = {"number": number, "player": thrower, "throws_left": match.table.throws_left if is_open else None}
    if prompt and isinstance(calls[0].move, Keep):
        return {**view, "aside": prompt.aside, "dice": [], "to_come": match.state()["dice"]}
    dice = _dice(match, number, throw, is_being_paid=payments.move == number)
    was_uncovered = bool((offer := calls[-1].prompt.throwing) and offer.uncovered)
    return {**view, "aside": calls[-1].prompt.aside, "dice": dice, "to_come": 0, "uncovered": was_uncovered}


def payments_view(payments: Payments) -> Json:
    stages = [
        {
            "transfers": [transfer._asdict() for transfer in stage.transfers],
            "seats": [{"name": who, "score": held} for who, held in stage.holdings.items() if who is not POT],
            "pot": stage.holdings[POT],
            "round_winner": stage.round_winner,
        }
        for stage in payments.stages
    ]
    return {**payments._asdict(), "stages": stages}


def sent_by(call: Call, board: Board, names: Sequence[str]) -> dict[Effect | None, Holder]:
    """Who gets what a die sends each way, for the ways that this board's dice have."""
    seat = names.index(call.prompt.player.name)
    ways: dict[Effect | None, Holder] = {
        "left": names[(seat + 1) % len(names)],
        "pot": POT,
        "right": names[seat - 1],
    }
    return {way: receiver for way, receiver in ways.items() if way in board.faces.values()}


def _since_the_throw(match: Match) -> Iterator[Call]:
    """Yields the calls back to and including the last throw, the latest first."""
    for call in reversed(match.calls):
        yield call
        if isinstance(call.move, Roll):
            return


def _dice(match: Match, number: int, throw: Roll, is_being_paid: bool) -> list[Json]:
    """What each die did. It points at a player only while its own chip is the one to move."""
    call, board, counted = match.calls[number - 1], match.table.board, match.table.counted
    receivers = sent_by(call, board, list(match.moves[number - 1].state["scores"]))
    uncounted, sent = Counter(counted), Counter[Holder]()
    for event in call.events:
        if isinstance(event, Transferred) and event.giver == call.prompt.player.name:
            sent[event.receiver] += event.amount

    def deed(face: int | str, pips: int) -> Json:
        if counted is not None:
            uncounted[pips] -= 1
            return {"effect": "scores" if uncounted[pips] >= 0 else "idle"}
        if (effect := None if face == "." else board.faces.get(pips)) not in receivers:
            return {"effect": effect or ("idle" if board.faces else None)}
        if not is_being_paid:
            return {"effect": "idle"}
        sent[receivers[effect]] -= 1  # There may have been no chip left to send.
        return (
            {"effect": effect, "to": receivers[effect]}
            if sent[receivers[effect]] >= 0
            else {"effect": "idle"}
        )

    return [{"face": face, **deed(face, pips)} for face, pips in zip(throw.faces, throw.dice, strict=True)]
