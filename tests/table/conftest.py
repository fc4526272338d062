from contextlib import closing

import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.store.store import Store
from companion.table.game.live import LiveTable
from tests.correcting import correction


class Evening:
    """A live table whose time is set by hand."""

    def __init__(self, store):
        self.store, self.seconds = store, 0.0
        self.restart()

    def restart(self):
        self.table = LiveTable(self.store, seconds=lambda: self.seconds)

    def start(self, game, *moves, players=("Ann", "Bo", "Cy"), simulated=False, **options):
        self.table.start(find_game(game).set_up(players, options), simulated=simulated)
        self.play(*moves)

    def play(self, *moves):
        for move in moves:
            self.table.play(parse_move(move), self.table.version)

    def play_at_random(self, chance, most=1000):
        while self.table.now.prompt and len(self.table.match.moves) < most:
            self.table.play(self.table.now.prompt.sample(chance), self.table.version)

    def correct(self, *named, **more):
        return self.table.correct(correction(self.table, *named, **more))

    def wait(self, seconds):
        self.seconds += seconds
        self.table.call_time()

    @property
    def moves(self):
        return [move.text for move in self.table.match.moves]

    @property
    def state(self):
        return self.table.match.state()


@pytest.fixture
def evening(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Evening(store)
