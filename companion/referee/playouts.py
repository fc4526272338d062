"""Games played at random: fair dice, and each offer as likely as any other."""

from random import Random

from companion.referee.game import Setup
from companion.referee.moves import Roll
from companion.referee.referee import Referee


class Tally:
    def __init__(self, seats: int) -> None:
        self.wins, self.scores = [0.0] * seats, [0] * seats  # Ties are split.
        self.games = self.rolls = self.moves = 0

    def count(self, referee: Referee) -> None:
        assert referee.outcome
        for winner in referee.outcome.winners:
            self.wins[referee.table.seat_of(winner) - 1] += 1 / len(referee.outcome.winners)
        for seat, player in enumerate(referee.table.players):
            self.scores[seat] += player.score
        self.games += 1
        self.rolls += sum(type(call.move) is Roll for call in referee.calls)
        self.moves += len(referee.calls)

    @property
    def shares(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def mean_scores(self) -> list[float]:
        return [score / self.games for score in self.scores]

    @property
    def mean_rolls(self) -> float:
        return self.rolls / self.games


def play_out(referee: Referee, rng: Random) -> Referee:
    while referee.prompt:
        referee.play(referee.prompt.sample(rng))
    return referee


def simulated(setup: Setup, games: int, rng: Random) -> Tally:
    tally = Tally(len(setup.players))
    for _ in range(games):
        tally.count(play_out(Referee(setup), rng))
    return tally
