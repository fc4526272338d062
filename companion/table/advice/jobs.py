"""What the low-priority processes are asked to do."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.games import find_game
from companion.games.own.loading import OwnGame, Source, game_for_playouts
from companion.referee.game import Setup
from companion.referee.moves import Keep, Move
from companion.referee.notation import parse_move
from companion.referee.options import Setting
from companion.referee.referee import Referee
from companion.robots.cache import load, load_or_solve
from companion.robots.hints import Hint, hint_either_way, hint_from
from companion.robots.levels import Level
from companion.robots.review import Review, review_of
from companion.robots.robot import choice_of
from companion.robots.simulation import Wins, wins_from
from companion.robots.strategy import Position, strategy_for
from companion.store.records import with_final_hands
from companion.table.game.snapshot import Match

SECONDS_TO_THINK = 0.7
SECONDS_A_BATCH = 1  # Of playouts.


class Rules(NamedTuple):
    """A game and its options, in a form that can be sent to another process."""

    game: str
    options: Mapping[str, Setting]
    source: Source | None = None  # Of an own game.


class Played(NamedTuple):
    rules: Rules
    players: Sequence[str]
    moves: Sequence[str]
    final_hands: Sequence[int] = ()  # The numbers of the throws that may stand for a whole turn.

    @property
    def setup(self) -> Setup:
        name, options, source = self.rules
        return (game_for_playouts(source) if source else find_game(name)).set_up(self.players, options)

    def follows(self, earlier: "Played") -> bool:
        """Whether this is the same game as `earlier`, with the same moves or more."""
        so_far = self.rules, self.players, self.moves[: len(earlier.moves)]
        return so_far == (earlier.rules, earlier.players, earlier.moves)


def rules_of(match: Match) -> Rules:
    game = match.setup.game
    return Rules(game.id, match.setup.options, game.source if isinstance(game, OwnGame) else None)


def played_in(match: Match) -> Played:
    hands = enumerate(with_final_hands(match.record, match.moves), 1)
    final_hands = [number for number, (_, may_be_final) in hands if may_be_final]
    return Played(rules_of(match), match.setup.players, [move.text for move in match.moves], final_hands)


class RefereeCache:
    """Caches the referee of the last game asked about, so that only newer moves have to be played."""

    _last: tuple[Played, Referee] | None = None

    def referee_of(self, game: Played) -> Referee:
        last, self._last = self._last, None
        referee = last[1] if last and game.follows(last[0]) else Referee(game.setup)
        for move in game.moves[len(referee.calls) :]:
            referee.play(parse_move(move))
        self._last = game, referee
        return referee


_referees = RefereeCache()


def solve(game: Played, folder: Path) -> None:
    load_or_solve(strategy_for(game.setup), folder)


def is_ready(game: Played, folder: Path) -> bool:
    return load(strategy_for(game.setup), folder)


def choose(game: Played, folder: Path, level: Level, seed: int) -> tuple[Move, bool]:
    """A robot's move, and whether it played at its level. It is seeded, so Undo does not change it."""
    deadline = time.monotonic() + SECONDS_TO_THINK
    is_at_its_level = level is not Level.BEST or is_ready(game, folder)
    rng = Random(f"choice {seed} {len(game.moves)}")
    return choice_of(level, _referees.referee_of(game), rng, seed, deadline), is_at_its_level


def hint(game: Played, folder: Path) -> Hint | None:
    if not is_ready(game, folder):
        return None
    position = Position(_referees.referee_of(game), Random(0), deadline=time.monotonic() + SECONDS_TO_THINK)
    usual = _hint_in(position)
    if len(game.moves) not in game.final_hands:
        return usual
    calls = [call for call in position.referee.calls[:-1] if call.prompt.player is position.prompt.player]
    never_keeps = bool(calls) and not any(isinstance(call.move, Keep) for call in calls)
    return hint_either_way(usual, _hint_in(replace(position, is_final_hand=True)), never_keeps)


def _hint_in(position: Position) -> Hint:
    return hint_from(strategy_for(position.referee.setup).advise(position), position)


def review(game: Played, folder: Path) -> Review | None:
    return (
        review_of(_referees.referee_of(game), Random(0), game.final_hands) if is_ready(game, folder) else None
    )


def wins(game: Played, folder: Path, playouts: int) -> Wins | None:
    is_ready(game, folder)  # A solution is used if it is there, but none is made for this.
    return wins_from(_referees.referee_of(game), playouts, Random(), time.monotonic() + SECONDS_A_BATCH)
