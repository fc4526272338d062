"""Stored games, standings and records, as the pages show them."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache

from babel.dates import format_date

from companion.games import all_to_play
from companion.messages import Message, msg, nmsg
from companion.referee.boards import Unit
from companion.referee.cards import house_rules
from companion.referee.game import Game
from companion.store.records import GameRecord, Rename, everyone_in, is_unfinished
from companion.table.game.characters import Characters
from companion.table.history.best_scores import Best, Contest, Feat
from companion.table.history.wins import Standing
from companion.web.context import language, name_of
from companion.web.views.log import Json
from companion.wording import Wording


def summary_view(number: int, record: GameRecord, characters: Characters, words: Wording) -> Json:
    game, cast = all_to_play().get(record.game), characters.in_game(record)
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
        "result": words(result_of(record)),
        "reason": record.reason and words(record.reason),
        "seats": [
            {"name": name, **cast[name], "score": scores.get(name)}  # None for those who left.
            for name in everyone_in(record)
        ],
    }


def standings_view(standings: Sequence[Standing], characters: Characters) -> list[Json]:
    chosen = characters.of(standing.name for standing in standings)
    return [{**standing._asdict(), **chosen[standing.name]} for standing in standings]


def feat_view(feat: Feat, words: Wording) -> Json:
    record = msg("A new record for {name}: {score}", name=feat.name, score=feat.score)
    own = msg("A personal best for {name}: {score}", name=feat.name, score=feat.score)
    return {"name": feat.name, "text": words(record if feat.is_a_record else own)}


def records_view(
    contests: Mapping[Contest, Sequence[Best]], characters: Characters, words: Wording
) -> list[Json]:
    """The best scores of each contest. The contests with the newest scores come first."""
    newest_first = sorted(contests.items(), key=lambda item: -max(best.number for best in item[1]))
    return [
        {
            "name": name_of(contest.game),
            "solo": contest.solo,
            "options": [words(option) for option in _house_rules(contest)],
            "low_is_best": contest.game.board.ahead == "fewest",
            "record": words(contest.game.board.unit.amount(bests[0].score)),
            "bests": _bests(bests, characters, words),
        }
        for contest, bests in newest_first
    ]


def _bests(bests: Sequence[Best], characters: Characters, words: Wording) -> list[Json]:
    chosen = characters.of(best.name for best in bests)
    return [
        {
            **best._asdict(),
            "score": words(best.score),
            "date": _date(best.date, language()),
            **chosen[best.name],
        }
        for best in bests
    ]


def _house_rules(contest: Contest) -> list[Message]:
    names = (option.name for option in contest.game.options)
    return house_rules(contest.game, dict(zip(names, contest.settings, strict=True)))


def _results(record: GameRecord, game: Game | None, words: Wording) -> Mapping[str, str]:
    scores = record.state["scores"]
    if record.rounds_won:
        return {
            name: words(Unit.ROUNDS.amount(won)) for name, won in zip(scores, record.rounds_won, strict=True)
        }
    is_unscored = game and not game.has_an_end and not any(scores.values())
    return {name: "" if is_unscored else words(score) for name, score in scores.items()}


def result_of(record: GameRecord) -> Message:
    if winners := record.state["winners"]:
        return nmsg("{names} won", "{names} won", len(winners), names=winners)
    if (game := all_to_play().get(record.game)) and not game.has_an_end:
        return msg("No winner")
    return msg("Ended early") if record.ended_early else msg("Not finished")


@lru_cache(maxsize=256)  # The games on a page share a few dates.
def _date(day: str, locale: str) -> str:
    return format_date(date.fromisoformat(day), locale=locale)


def merge_view(merge: Rename, words: Wording) -> Json:
    sentence = msg("“{old}” was merged into “{new}”.", old=merge.old, new=merge.new)
    return {"old": merge.old, "new": merge.new, "sentence": words(sentence)}
