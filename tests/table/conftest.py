from contextlib import closing

import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.store.records import Source
from companion.store.store import Store
from companion.table.game.company import company_for
from companion.table.game.live import LiveTable
from tests.correcting import correction


class Evening:
    """A live table whose time is set by hand."""

    def __init__(self, store):
        self.store, self.seconds = store, 0.0
        self.restart()

    def restart(self):
        self.table = LiveTable(self.store, seconds=lambda: self.seconds)

    def start(self, game, *moves, players=("Ann", "Bo", "Cy"), simulated=False, company=None, **options):
        setup = find_game(game).set_up(players, options)
        self.table.start(setup, simulated=simulated, company=company_for(setup, **company or {"robots": {}}))
        self.play(*moves)

    def play(self, *moves):
        """One that begins with * is a robot's."""
        for move in moves:
            source = Source.ROBOT if move.startswith("*") else Source.TABLET
            self.table.play(parse_move(move.lstrip("*")), self.table.version, source)

    def play_at_random(self, rng, most=1000):
        while self.table.now.prompt and len(self.table.match.moves) < most:
            self.table.play(self.table.now.prompt.sample(rng), self.table.version)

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
