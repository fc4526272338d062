"""Each player's best score in each game. Only games that were played alike are compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.games import all_games
from companion.games.common.races import ALL_SHUT, first_with_none
from companion.messages import Message
from companion.referee.boards import Unit
from companion.referee.game import Game
from companion.referee.options import Setting
from companion.store.records import GameRecord, everyone_in, has_a_result_that_counts, people_in

# Every winner ends on the last step, with all the parts or chips, or with the only dice.
_NOTHING_TO_BEAT = (Unit.STEPS, Unit.PARTS, Unit.CHIPS, Unit.DICE)


class Contest(NamedTuple):
    game: Game
    settings: tuple[Setting, ...]  # One for each of the game's options.
    solo: bool


class Best(NamedTuple):
    name: str
    score: int
    number: int
    date: str


class Feat(NamedTuple):
    name: str
    score: Message
    is_a_record: bool  # If not, it is a personal best.


def best_scores(games: Iterable[tuple[int, GameRecord]]) -> dict[Contest, list[Best]]:
    """Each player's best score by contest, best first. Of two equal scores, the earlier one wins."""
    scores = defaultdict[Contest, list[Best]](list)
    worth_showing = set()
    for number, record in games:
        game = all_games().get(record.game)
        if (
            game
            and _has_scores_to_beat(game)
            and has_a_result_that_counts(record)
            and record.reason != ALL_SHUT  # That ends a game early, while all its scores are still low.
            and game.allows(record.options)
            and (people := people_in(record))
        ):
            settings = tuple(record.options.get(option.name, option.default) for option in game.options)
            contest = Contest(game, settings, solo=len(everyone_in(record)) == 1)
            seats = (seat for seat in record.state["scores"].items() if seat[0] in people)
            scores[contest] += [Best(*seat, number, record.date) for seat in seats]
            if record.reason != first_with_none().reason:  # In a race to 0, no record can be beaten.
                worth_showing.add(contest)
    return {contest: _best_of_each(scores[contest], contest.game) for contest in worth_showing}


def bests_beaten(number: int, record: GameRecord, games: Iterable[tuple[int, GameRecord]]) -> list[Feat]:
    """The scores of this game that beat the record, or their player's own best. A first score beats none."""
    others = best_scores(each for each in games if each[0] != number and each[1].game == record.game)
    feats = []
    for contest, bests in best_scores([(number, record)]).items():
        sign, earlier = _sign_of(contest.game), others.get(contest, [])
        own = {best.name.casefold(): best.score for best in earlier}
        for name, score, *_ in bests:
            is_a_record = bool(earlier) and score == bests[0].score and sign * score < sign * earlier[0].score
            if is_a_record or sign * score < sign * own.get(name.casefold(), score):
                feats.append(Feat(name, contest.game.board.unit.amount(score), is_a_record))
    return feats


def _sign_of(game: Game) -> int:
    """The factor that makes the best score the lowest."""
    return 1 if game.board.ahead == "fewest" else -1


def _has_scores_to_beat(game: Game) -> bool:
    return game.board.ahead != "nobody" and game.board.unit not in _NOTHING_TO_BEAT


def _best_of_each(scores: Sequence[Best], game: Game) -> list[Best]:
    sign = _sign_of(game)
    players: dict[str, Best] = {}
    for best in sorted(scores, key=lambda best: (sign * best.score, best.number)):
        players.setdefault(best.name.casefold(), best)
    return list(players.values())
