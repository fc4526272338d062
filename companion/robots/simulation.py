"""Whole games, played by robots."""

from collections.abc import Sequence
from random import Random

from companion.referee.game import Setup
from companion.referee.playouts import Tally
from companion.referee.referee import Referee
from companion.robots.advice import THROW
from companion.robots.choices import must_throw
from companion.robots.levels import Level
from companion.robots.robot import choice_of, thrown
from companion.robots.strategy import Position, strategy_for


def played_by(levels: Sequence[Level], setup: Setup, chance: Random) -> Referee:
    """The robots draw their choices apart from the dice."""
    referee, cup_seed, choices = Referee(setup), chance.getrandbits(64), Random(chance.getrandbits(64))
    while prompt := referee.prompt:
        level = levels[referee.table.seat_of(prompt.player) - 1]
        if level is Level.RANDOM:
            referee.play(prompt.sample(chance))
        else:
            choice = choice_of(level, referee, choices, cup_seed)
            referee.play(thrown(choice, prompt, referee.calls, chance, cup_seed))
    return referee


def tally_of(levels: Sequence[Level], setup: Setup, games: int, chance: Random) -> Tally:
    tally = Tally(len(levels))
    for _ in range(games):
        tally.count(played_by(levels, setup, chance))
    return tally


def wins_from(so_far: Referee, playouts: int, chance: Random) -> dict[str, float]:
    """How many of them each would win, if everybody played sensibly from here on."""
    wins = dict.fromkeys(so_far.state()["scores"], 0.0)
    if chances := strategy_for(so_far.setup).chances(so_far):
        return {name: playouts * share for name, share in zip(wins, chances, strict=True)}
    for _ in range(playouts):
        winners = _finished(Referee(so_far.setup, so_far.moves), chance).state()["winners"]
        for name in winners:
            wins[name] += 1 / len(winners)
    return wins


def _finished(referee: Referee, chance: Random) -> Referee:
    strategy, position = strategy_for(referee.setup), Position(referee, chance)
    while prompt := referee.prompt:
        choice = THROW if must_throw(prompt) else strategy.quick_move(position)
        referee.play(prompt.throwing.sample(chance) if prompt.throwing and choice == THROW else choice)
    return referee
