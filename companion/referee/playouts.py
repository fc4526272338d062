"""Games played at random: fair dice, and each offer as likely as any other."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from companion.referee.game import Setup
from companion.referee.moves import Roll
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee


@dataclass
class Tally:
    wins: list[float]  # By seat, with ties split.
    games: int = 0
    rolls: int = 0
    moves: int = 0

    def count(self, referee: Referee) -> None:
        assert referee.outcome
        for winner in referee.outcome.winners:
            self.wins[referee.table.seat_of(winner) - 1] += 1 / len(referee.outcome.winners)
        self.games += 1
        self.rolls += sum(type(call.move) is Roll for call in referee.calls)
        self.moves += len(referee.calls)

    @property
    def shares(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def mean_rolls(self) -> float:
        return self.rolls / self.games


def play_out(referee: Referee, chance: Random, until: Callable[[Prompt], bool] | None = None) -> Referee:
    while referee.prompt and not (until and until(referee.prompt)):
        referee.play(referee.prompt.sample(chance))
    return referee


def simulated(setup: Setup, games: int, chance: Random) -> Tally:
    tally = Tally([0.0] * len(setup.players))
    for _ in range(games):
        tally.count(play_out(Referee(setup), chance))
    return tally
