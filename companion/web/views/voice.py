"""What a croupier would say: the dice, what they did, and what is to be done now. Each phrase is short."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from companion.messages import Message, msg, nmsg
from companion.referee.boards import Checklist, Tiles, Unit
from companion.referee.events import Event, Scored, Told, Transferred
from companion.referee.moves import Keep, Move, Roll
from companion.referee.offers import Choice
from companion.referee.prompts import Prompt
from companion.table.game.aims import stake_in
from companion.table.game.snapshot import Change, Match
from companion.web.views.log import Json, told
from companion.web.views.throw import sent_by
from companion.wording import Wording

LATEST_MOVES = 3  # The camera may play a keep, a stop and a throw at once.
BEST_BOXES = 3
FEW_BOXES = 4  # When no more are left, they are named before the first throw.

# As words, since a voice may take “6, 2” for a decimal and “2.” for “second”.
FACES: dict[int | str, Message] = {
    1: msg("one"),
    2: msg("two"),
    3: msg("three"),
    4: msg("four"),
    5: msg("five"),
    6: msg("six"),
    "L": msg("left"),
    "C": msg("centre"),
    "R": msg("right"),
    "W": msg("wild"),
    ".": msg("dot"),
}


def voice_view(match: Match, change: Change, words: Wording) -> Json:
    """The calls of the latest moves, what follows them, and the whole position for whoever has lost track."""

    def said(phrases: Iterable[Message | None]) -> list[str]:
        return [words(phrase) for phrase in phrases if phrase]

    numbers = range(1, len(match.moves) + 1)[-LATEST_MOVES:]
    is_mid_turn = change is Change.MOVE and bool(_last_of_this_turn(match))
    return {
        "calls": [
            {"number": n, "move": said([_move(match, n)]), "results": said(_results(match, n))}
            for n in numbers
        ],
        "next": said(_next(match, is_mid_turn, BEST_BOXES)),
        "position": said(_next(match, is_mid_turn=False, boxes=None)),
        "scores": said(_scores(match)),
    }


def _listed(items: Sequence[Message]) -> Message:
    *others, last = items
    return msg("{first}, {second}", first=_listed(others), second=last) if others else last


def _faces(faces: Iterable[int | str]) -> Message:
    return _listed([FACES[face] for face in faces])


def _move(match: Match, number: int) -> Message:
    call = match.calls[number - 1]
    match call.move:
        case Roll(faces):
            return _faces(faces)
        case Keep(dice) if dice:
            return msg("Keeping {dice}", dice=_faces(dice))
    return told(match.moves[number - 1], call.move, call.prompt)[0]


def _results(match: Match, number: int) -> Iterator[Message]:
    call, record = match.calls[number - 1], match.moves[number - 1]
    name, scores = call.prompt.player.name, record.state["scores"]
    ways = sent_by(call, match.table.board, list(scores)) if isinstance(call.move, Roll) else {}
    last_gains = {event.player: event for event in call.events if isinstance(event, Scored)}
    for _, group in groupby(call.events, _like_payments):
        match events := list(group):
            case [Transferred(giver, receiver, amount, unit)] if giver == name and receiver in ways.values():
                way = next(way for way in ways if ways[way] == receiver)
                yield _sending(str(way), unit.amount(amount), receiver or "")
            case [Transferred(amount=amount, unit=unit), _, *_]:
                payers = [each.giver or "" for each in events if isinstance(each, Transferred)]
                yield msg("{names} put {amount} each in the pot", names=payers, amount=unit.amount(amount))
            case [Scored(player, amount, unit) as gain]:
                if amount or isinstance(call.move, Roll):  # A pick has said that its box is struck out.
                    yield gain.sentence()
                if amount and gain is last_gains[player] and unit is Unit.POINTS and scores[player] != amount:
                    yield msg("{name} has {score}", name=player, score=scores[player])
            case [event] if not isinstance(event, Told):
                yield event.sentence()


def _like_payments(event: Event) -> object:
    """What is equal for like payments to the pot, such as antes, and for no other events."""
    return (event.amount, event.why) if isinstance(event, Transferred) and not event.receiver else object()


def _sending(way: str, amount: Message, receiver: str) -> Message:
    if way == "pot":
        return msg("{amount} to the pot", amount=amount)
    if way == "left":
        return msg("{amount} to the left, to {name}", amount=amount, name=receiver)
    return msg("{amount} to the right, to {name}", amount=amount, name=receiver)


def _next(match: Match, is_mid_turn: bool, boxes: int | None) -> Iterator[Message | None]:
    """What the awaited player must know, with the best `boxes` or all. Mid-turn, only what is new."""
    if not (prompt := match.prompt):
        yield from (match.outcome.verdict(), match.outcome.reason) if match.outcome else [msg("Game ended")]
        return
    yield None if is_mid_turn else msg("{name}!", name=prompt.player.name)
    last = _last_of_this_turn(match)
    just_called = len(last.dice) if is_mid_turn and isinstance(last, Roll) else 0
    if len(hand := _hand(match, prompt, last)) > just_called:
        yield msg("The dice are {dice}", dice=_faces(sorted(hand, reverse=True)))
    if isinstance(board := match.table.board, Checklist) and (picks := _boxes_among(prompt.choices, board)):
        yield from _boxes(picks, boxes)
    else:
        yield from _task(match, prompt, is_mid_turn, boxes is None)
    left = match.table.throws_left
    if left is not None and isinstance(last, Roll):
        yield nmsg("{n} throw left", "{n} throws left", left) if left else msg("No throws left")


def _hand(match: Match, prompt: Prompt, last: Move | None) -> Sequence[int]:
    """The dice that the player is to keep from or to score."""
    if prompt.keeping:
        return prompt.keeping.showing
    is_to_be_scored = isinstance(match.table.board, Checklist) and not prompt.throwing
    return (*match.calls[-1].prompt.aside, *last.dice) if is_to_be_scored and isinstance(last, Roll) else ()


def _last_of_this_turn(match: Match) -> Move | None:
    """The last move, if it was a part of the turn that goes on."""
    if not (match.calls and match.prompt):
        return None
    last, turn = match.calls[-1], (match.table.round, match.prompt.player.name)
    return last.move if (last.round, last.prompt.player.name) == turn and not last.prompt.any_time else None


def _boxes_among(choices: Sequence[Choice], board: Checklist) -> list[Choice]:
    picks = {f"pick {box}" for box in board.boxes}
    return [choice for choice in choices if choice.worth is not None and str(choice.move) in picks]


def _boxes(picks: Sequence[Choice], most: int | None) -> Iterator[Message]:
    """The boxes that score most, and the rest to strike out if that is all there is or all is asked for."""
    scoring = sorted((each for each in picks if each.worth), key=lambda each: -(each.worth or 0))
    for each in scoring[:most]:
        yield msg("{box} gives {points}", box=each.label, points=each.worth or 0)
    others = [each.label for each in picks if not each.worth]
    if others and (most is None or not scoring or len(picks) <= FEW_BOXES):
        yield msg("Nothing for {boxes}", boxes=others)


def _task(match: Match, prompt: Prompt, is_mid_turn: bool, is_whole: bool) -> Iterator[Message | None]:
    board, dice, stake = match.table.board, match.state()["dice"], stake_in(match)
    if stake and prompt.risk:
        yield msg("{points} at stake", points=stake)
        yield prompt.risk.why_no_stop if prompt.keeping and not prompt.may_end_the_turn else None
    elif stake and not prompt.player.note:
        yield msg("That is worth {points}", points=stake)
    if prompt.question:
        yield None if is_mid_turn and stake else prompt.question
    elif is_whole or dice != match.table.dice:
        yield nmsg("Throw {n} die", "Throw {n} dice", dice)
    if isinstance(board, Tiles) and (is_whole or not prompt.throwing):
        yield msg(
            "Still open: {tiles}", tiles=[n for n in range(1, board.count + 1) if not match.table.marks[n]]
        )
    if isinstance(board, Checklist) and board.upper and not is_mid_turn:
        empty = [label for box, label in board.boxes.items() if box not in prompt.player.marks]
        yield msg("Still empty: {boxes}", boxes=empty) if is_whole or len(empty) <= FEW_BOXES else None


def _scores(match: Match) -> Iterator[Message]:
    table = match.table
    for player in table.players if match.setup.game.has_an_end or table.board.ahead != "nobody" else ():
        yield msg("{name} has {score}", name=player.name, score=table.unit.amount(player.score))
    if table.pot.score:
        yield msg("The pot has {amount}", amount=table.unit.amount(table.pot.score))
