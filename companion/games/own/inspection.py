"""Checks that what an own game says and does can be stored and shown. Its author had no type checker."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from gettext import NullTranslations
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, json
from msgspec.structs import astuple

from companion.messages import Message, Refusal, msg
from companion.referee.blurbs import Blurb, Example
from companion.referee.boards import Board
from companion.referee.cards import card_of
from companion.referee.events import BestAnswer, Event
from companion.referee.game import Game, Kind
from companion.referee.notation import parse_move
from companion.referee.options import Variant
from companion.referee.prompts import Prompt
from companion.referee.seats import MOST_PLAYERS
from companion.referee.table import Outcome, Table
from companion.wording import Wording

LARGEST_NUMBER = 2**53  # The page's scripts count no further.

Seats = Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]

_words = Wording(NullTranslations())


class Description(Struct):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]+([-_][a-z0-9]+)*\Z", max_length=40)]
    names: tuple[Name, Name, Name]
    kind: Kind
    dice: Annotated[int, Meta(ge=1, le=20)]
    typical_throws: int | None
    blurb: Blurb
    examples: list[Example]
    players: tuple[Seats, Seats]
    also_called: list[Name]


class Layout(Struct):
    """What the rules may write on the table and by each player, besides scores and words."""

    round: int
    last_round: int | None
    goal: int | None
    throws_left: int | None
    counted: list[int] | None
    marks: dict[int, int]
    players_marks: list[dict[str, int]]
    hands: list[list[int]]


class InspectedEvents(list[Event]):
    """A move's events. Each is checked as it is added, so that a fault is blamed on the line that made it."""

    def append(self, event: Event) -> None:
        if not isinstance(event, BestAnswer):  # Its sentence is slow, and none of the author's.
            _check_numbers(*(getattr(event, name, 0) for name in ("amount", "each", "pot")))
            _check_texts(event.sentence(), event.reason())
        super().append(event)


def check_description(game: Game) -> None:
    _check_types(Description, {name: getattr(game, name) for name in Description.__struct_fields__})
    game.names._asdict()  # A plain tuple has the right types, and no languages.
    _check_board(game.board)
    _check_texts(game.blurb.fun, game.advice_for_too_few, *(preset.name for preset in game.presets))
    _check_texts(*(each.means for each in game.examples if not isinstance(each.means, int)))
    for option in game.options:
        game.setting(option.name, option.default)
        _check_texts(option.label, *(option.choices.values() if isinstance(option, Variant) else ()))
    for preset in game.ways_to_play:
        card = card_of(game, preset.options)
        _check_texts(*card.rules, *card.rulings)


def check_table(table: Table) -> None:
    players = table.players
    _check_numbers(table.pot.score, *(player.score for player in players))
    _check_texts(table.note, table.need, *(player.note for player in players))
    _check_board(table.board)
    own = {"players_marks": [each.marks for each in players], "hands": [each.hand for each in players]}
    _check_types(Layout, {name: getattr(table, name, None) for name in Layout.__struct_fields__} | own)


def check_prompt(prompt: object, table: Table) -> None:
    if not (isinstance(prompt, Prompt) and prompt.player in table.players):
        raise Refusal(msg("The rules may only await the table, and ask one of its players."))
    if not prompt.offers or any(getattr(offer, "choices", None) == [] for offer in prompt.offers):
        raise Refusal(msg("{name} is asked, and has no move to make.", name=prompt.player.name))
    _check_numbers(*prompt.aside, *(choice.worth or 0 for choice in prompt.choices))
    _check_texts(prompt.question, *(offer.wording() for offer in prompt.offers))
    _check_texts(*(choice.label for choice in prompt.choices if not isinstance(choice.label, str)))
    for move in (*(offer.sample(Random(0)) for offer in prompt.offers), *(c.move for c in prompt.choices)):
        if parse_move(str(move)) != move:
            raise Refusal(
                msg("“{move}” cannot be a move. Use numbers, or words in small letters.", move=str(move))
            )
    if risk := prompt.risk:
        _check_numbers(risk.points)
        _check_texts(risk.label, risk.why_no_stop)
        for keep in prompt.keeping.keeps if prompt.keeping else [prompt.aside]:
            _check_types(float, risk.chance(keep))


def check_outcome(outcome: object, table: Table) -> None:
    if not (isinstance(outcome, Outcome) and outcome.reason and set(outcome.winners) & set(table.players)):
        raise Refusal(msg("The rules must return who won, as in “return table.highest_wins()”."))
    _check_texts(outcome.verdict(), outcome.reason)


def _check_board(board: Board) -> None:
    board.unit.amount(0)  # A plain string is stored alike, and has no words.
    _check_types(type(board), board)
    _check_texts(board.aim and replace(board.aim, params={**board.aim.params, "goal": 0}))
    _check_texts(*(label for label in _labels_in(astuple(board)) if label is not board.aim))


def _labels_in(part: object) -> Iterator[Message]:
    if isinstance(part, Message):
        yield part
    elif isinstance(part, Mapping | list | tuple):
        for each in part.values() if isinstance(part, Mapping) else part:
            yield from _labels_in(each)


def _check_numbers(*numbers: object) -> None:
    for number in numbers:
        if type(number) is not int or abs(number) > LARGEST_NUMBER:
            raise Refusal(msg("{value} is not a whole number that can be counted.", value=repr(number)[:40]))


def _check_texts(*texts: object) -> None:
    for text in texts:
        if text is None:
            continue
        if not isinstance(text, Message):
            raise Refusal(msg('Write a text as msg("…"), and not as {value}.', value=repr(text)[:40]))
        try:
            _check_types(Message, text)
            _words(text)
        except (Refusal, TypeError, LookupError, ValueError, AttributeError):
            cause = msg(
                "Each name in curly brackets in “{text}” needs a number or a text.", text=str(text.id)
            )
            raise Refusal(cause) from None


def _check_types(kind: Any, value: object) -> None:
    """Refuses a value that would not be read back as this type, once it had been stored."""
    try:
        json.decode(json.encode(value, enc_hook=_listed), type=kind)
    except ValidationError as error:
        raise Refusal(msg("A value is of the wrong kind: {cause}", cause=str(error))) from None


def _listed(value: object) -> list[int]:
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"{type(value).__name__} cannot be stored")
