"""Moves and their events, in words."""

from typing import Any

from companion.games import all_games
from companion.messages import Message, msg
from companion.referee.boards import BettingLayout, Board, Checklist
from companion.referee.expressions import typeset
from companion.referee.moves import (
    Add,
    Believe,
    Bet,
    Challenge,
    Cover,
    Join,
    Keep,
    Leave,
    Move,
    Pass,
    Pick,
    Roll,
    Say,
    Sit,
    Solve,
    Stop,
)
from companion.referee.notation import parse_move
from companion.referee.offers import Choice
from companion.referee.prompts import Prompt
from companion.store.records import EventRecord, MoveRecord, Source
from companion.table.game.snapshot import Match
from companion.wording import Wording

Json = dict[str, Any]

THROWS_ON_SCREEN = 3
NEAREST_CHOICES = 20  # On either side. Only bids are ever more.


def event_view(event: EventRecord, words: Wording) -> Json:
    return {
        "kind": event.kind,
        "sentence": words(event.sentence),
        "reason": event.reason and words(event.reason),
        "player": event.player,
        "giver": event.giver,
        "receiver": event.receiver,
        "amount": event.amount,
    }


def choice_view(choice: Choice, words: Wording) -> Json:
    view = {"move": str(choice.move), "label": words(choice.label), "worth": choice.worth}
    return view | {
        name: each for name, each in {"dice": choice.dice, "player": choice.player}.items() if each
    }


def move_view(number: int, record: MoveRecord, words: Wording, prompt: Prompt | None = None) -> Json:
    move = parse_move(record.text)
    throwing = prompt.throwing if prompt and isinstance(move, Roll) else None
    sentence, events = told(record, move, prompt)
    return {
        "number": number,
        "version": record.version,
        "text": record.text,
        "source": record.source,
        "player": record.player,
        "mover": sentence.params.get("name", record.player),  # Anybody may join, leave or challenge.
        "sentence": words(sentence),
        "faces": move.faces if isinstance(move, Roll) else None,
        "aside": prompt.aside if prompt else [],
        "letters": bool(throwing and throwing.letters),
        "wild": bool(throwing and throwing.wild),
        "uncovered": bool(throwing and throwing.uncovered),
        "odd_last": bool(throwing and throwing.odd_last),
        "other_choices": [choice_view(choice, words) for choice in _other_choices(move, prompt)],
        "events": [event_view(event, words) for event in events],
    }


def log_view(match: Match, first: int, words: Wording, last: int | None = None) -> list[Json]:
    """The moves from `first` to `last`, numbered from 1."""
    numbers = range(max(first, 1), min(last or len(match.moves), len(match.moves)) + 1)
    return [move_view(n, match.moves[n - 1], words, match.calls[n - 1].prompt) for n in numbers]


def recent_view(match: Match, words: Wording) -> list[Json]:
    first, throws = len(match.moves) + 1, 0
    while first > 1 and throws < THROWS_ON_SCREEN and len(match.moves) - first < 40:
        first -= 1
        throws += isinstance(match.calls[first - 1].move, Roll)
    return log_view(match, first, words)


def _choices(prompt: Prompt | None) -> list[Choice]:
    return prompt.choices if prompt else []


def _other_choices(move: Move, prompt: Prompt | None) -> list[Choice]:
    """The choices of the same kind that lie nearest to the one that was made."""
    alike = [each for each in _choices(prompt) if type(each.move) is type(move)]
    first = next((max(0, at - NEAREST_CHOICES) for at, each in enumerate(alike) if each.move == move), 0)
    return [each for each in alike[first:] if each.move != move][: 2 * NEAREST_CHOICES]


def _label(move: Move, prompt: Prompt | None) -> Message | str | None:
    return next((choice.label for choice in _choices(prompt) if choice.move == move), None)


def told(record: MoveRecord, move: Move, prompt: Prompt | None) -> tuple[Message, list[EventRecord]]:
    """A move's sentence and events. An event that only restates the move is spoken but not shown twice."""
    plainly = _sentence(record, move, _label(move, prompt))
    if prompt and prompt.throwing and prompt.throwing.uncovered:
        plainly = msg("{name} lifts the cup", name=record.player)
    first = record.events[0] if record.events else None
    if first is None or (first.kind != "told" and first.sentence != plainly):
        return plainly, list(record.events)
    sentence = plainly if record.source is Source.CLOCK else first.sentence
    return sentence, [EventRecord("told", sentence), *record.events[1:]]


def _board(record: MoveRecord) -> Board | None:
    game = all_games().get(record.state["game"] or "")
    return game.board if game else None


def _field(record: MoveRecord, field: str) -> Message | str:
    return board.fields.get(field, field) if isinstance(board := _board(record), BettingLayout) else field


def _picking(record: MoveRecord, choice: str, label: Message | str | None) -> Message:
    board = _board(record)
    box = board.boxes.get(choice) if isinstance(board, Checklist) else None
    if box and record.events and not record.events[0].amount:
        return msg("{name} strikes out {box}", name=record.player, box=box)
    return msg("{name} picks {choice}", name=record.player, choice=label or box or choice)


def _sentence(record: MoveRecord, move: Move, label: Message | str | None) -> Message:
    name = record.player
    match move:
        case Keep(()):
            return msg("{name} keeps none", name=name)
        case Keep(dice):
            return msg("{name} keeps {dice}", name=name, dice=dice)
        case Stop():
            return msg("Time is up") if record.source is Source.CLOCK else msg("{name} stops", name=name)
        case Pick(choice):
            return _picking(record, choice, label)
        case Bet(stake, ""):
            return msg("{name} bets {stake}", name=name, stake=stake)
        case Bet(stake, field):
            return msg("{name} bets {stake} on {field}", name=name, stake=stake, field=_field(record, field))
        case Pass():
            return msg("{name} passes", name=name)
        case Cover(seats):
            names = list(record.state["scores"])
            return msg("{name} covers {names}", name=name, names=[names[seat - 1] for seat in seats])
        case Say(claim):
            return msg("{name} says {claim}", name=name, claim=claim)
        case Believe():
            return msg("{name} believes it", name=name)
        case Challenge(seat):
            return msg("{name} challenges", name=list(record.state["scores"])[seat - 1] if seat else name)
        case Solve(expression):
            return msg("{name} answers {sum}", name=name, sum=typeset(expression))
        case Add(seat=seat):
            return msg("Points for {name}", name=list(record.state["scores"])[seat - 1])
        case Join(name=joiner) | Sit(name=joiner):
            return msg("{name} joins the table", name=joiner)
        case Leave(seat):
            return msg("Seat {seat} leaves the table", seat=seat)
    return msg("{name} throws", name=name)
