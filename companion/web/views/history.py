"""Stored games, standings and records, as the pages show them."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from babel.dates import format_date

from companion.games import all_to_play
from companion.messages import Message, msg, nmsg
from companion.referee.boards import Ring, Unit
from companion.referee.cards import house_rules
from companion.referee.game import Game
from companion.store.records import GameRecord, everyone_in, is_unfinished
from companion.store.store import Store
from companion.table.game.best_scores import Best, Contest
from companion.table.game.colours import Colours
from companion.table.game.wins import Standing
from companion.web.context import language, name_of
from companion.web.views.log import Json, move_view
from companion.web.views.table import board_view
from companion.wording import Wording

MOVES_A_PAGE = 200


def summary_view(number: int, record: GameRecord, colours: Colours, words: Wording) -> Json:
    game, everyone = all_to_play().get(record.game), everyone_in(record)
    scores = _results(record, game, words)
    return {
        "number": number,
        "game": record.game,
        "name": name_of(game) if game else record.game,
        "date": _date(record.date, language()),
        "simulated": record.simulated,
        "left_out": record.left_out,
        "deleted": record.deleted,
        "unfinished": is_unfinished(record),
        "winners": record.state["winners"],
        "result": words(_result(record, game)),
        "reason": record.reason and words(record.reason),
        "seats": [
            {"name": name, "colour": colour, "score": scores.get(name)}  # None for those who left.
            for name, colour in colours.of(everyone).items()
        ],
    }


def steps_view(
    store: Store, number: int, record: GameRecord, near: int, colours: Colours, words: Wording
) -> Json:
    """A page of moves around the given one. The first state is that after `first` moves."""
    count = store.count_moves(number)
    first = max(0, min(near, count) - MOVES_A_PAGE // 2)
    moves = store.moves(number, first, MOVES_A_PAGE)
    before = store.moves(number, first - 1, 1)[0].state if first else record.opening
    board = all_to_play()[record.game].board if record.game in all_to_play() else Ring()
    return {
        "number": number,
        "moves": count,
        "first": first,
        "board": board_view(Ring(unit=board.unit, pot=board.pot), words),
        "states": [
            {**state, "seats": _seats(state["scores"], colours)}
            for state in (before, *(move.state for move in moves))
        ],
        "log": [move_view(place, move, words) for place, move in enumerate(moves, first + 1)],
    }


def standings_view(standings: Sequence[Standing], colours: Colours) -> list[Json]:
    chosen = colours.of(standing.name for standing in standings)
    return [{**standing._asdict(), "colour": chosen[standing.name]} for standing in standings]


def records_view(contests: Mapping[Contest, Sequence[Best]], colours: Colours, words: Wording) -> list[Json]:
    """Those with the newest scores come first."""
    newest_first = sorted(contests.items(), key=lambda item: -max(best.number for best in item[1]))
    return [
        {
            "name": name_of(contest.game),
            "solo": contest.solo,
            "options": [words(option) for option in _house_rules(contest)],
            "low_is_best": contest.game.board.ahead == "fewest",
            "record": words(contest.game.board.unit.amount(bests[0].score)),
            "bests": _bests(bests, colours),
        }
        for contest, bests in newest_first
    ]


def _bests(bests: Sequence[Best], colours: Colours) -> list[Json]:
    chosen = colours.of(best.name for best in bests)
    return [
        {**best._asdict(), "date": _date(best.date, language()), "colour": chosen[best.name]}
        for best in bests
    ]


def _house_rules(contest: Contest) -> list[Message]:
    names = (option.name for option in contest.game.options)
    return house_rules(contest.game, dict(zip(names, contest.settings, strict=True)))


def _results(record: GameRecord, game: Game | None, words: Wording) -> Mapping[str, int | str]:
    scores = record.state["scores"]
    if record.rounds_won:
        return {
            name: words(Unit.ROUNDS.amount(won)) for name, won in zip(scores, record.rounds_won, strict=True)
        }
    return dict.fromkeys(scores, "") if game and not game.has_an_end else scores


def _seats(scores: Mapping[str, int], colours: Colours) -> list[Json]:
    return [
        {"name": name, "score": scores[name], "colour": colour, "playing": True}
        for name, colour in colours.of(scores).items()
    ]


def _result(record: GameRecord, game: Game | None) -> Message:
    if game and not game.has_an_end:
        return msg("No winner")
    if winners := record.state["winners"]:
        return nmsg("{names} won", "{names} won", len(winners), names=winners)
    return msg("Ended early") if record.ended_early else msg("Not finished")


@lru_cache(maxsize=256)  # The games on a page share a few dates.
def _date(day: str, locale: str) -> str:
    return format_date(date.fromisoformat(day), locale=locale)
