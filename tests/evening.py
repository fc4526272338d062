"""A game at the simulated table, through the real reader, watcher, croupier and referee, with no thread."""

from dataclasses import replace

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.rendering.simulated_table.tray import DIE_SIZE
from companion.table.camera.croupier import Croupier, WatcherSetup
from companion.table.game.live import LiveTable
from companion.table.updates import Updates
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Reading
from tests.gestures import STOP_SPOT, Tray
from tests.sensor import ZOOM


class Spectacles(Reader):
    """The real reader, counted, and made to `see` a face as flawed, or not at all, when a test says so."""

    def __init__(self):
        super().__init__()
        self.reads, self.flaws = 0, {}

    def see(self, face, **flaws):
        self.flaws[face] = flaws

    def read(self, picture, die_size=None, *hints):
        self.reads += 1
        reading = super().read(picture, die_size or DIE_SIZE * ZOOM, *hints)
        seen = [die for die in reading.dice if self.flaws.get(die.face) != {}]
        dice = tuple(replace(die, **self.flaws.get(die.face, {})) for die in seen)
        return Reading(dice, reading.sure and dice == reading.dice)


class Players:
    """The taps that are made at a table, and what its page shows."""

    def restart(self):
        self.table = LiveTable(self.store, seconds=lambda: self.seconds)
        self.croupier = Croupier(
            self.table, Updates(), lambda throw, _: self.expected.append(throw), seconds=lambda: self.seconds
        )

    def tap(self, *moves):
        for move in map(parse_move, moves):
            self.croupier.check_typed(move)
            self.table.play(move, self.table.version)

    def answer(self, option):
        self.croupier.answer(self.croupier.last_throw.throw.number, option)

    def dismiss(self):
        self.answer(None)

    def name(self, player):
        self.croupier.name_the_thrower(self.croupier.last_throw.throw.number, player)

    def undo(self):
        self.table.undo(self.table.version)

    @property
    def moves(self):
        return [in_order(move.text) for move in self.table.match.moves]

    @property
    def question(self):
        return self.croupier.last_throw and self.croupier.last_throw.question

    @property
    def asked(self):
        return self.question.text.id if self.question else ""

    @property
    def guess(self):
        return sorted(self.croupier.last_throw.throw.reading.faces)


class Evening(Tray, Players):
    def __init__(self, store, reader=None, seed=0):
        super().__init__(lambda picture, seconds: self.croupier.see(picture, seconds, self.setup), seed)
        self.setup = WatcherSetup(reader or Reader(), stop=STOP_SPOT)  # The size of the dice must be learnt.
        self.store, self.expected = store, []
        self.restart()

    def start(self, game, *moves, players=("Ann", "Bo", "Cy"), **options):
        self.table.start(find_game(game).set_up(players, options))
        self.tap(*moves)
        self.wait(0.6)

    def roll(self, *faces, **how):
        """A throw, and the moment that it takes to be read."""
        dice = self.throw(*faces, **how)
        self.wait()
        return dice


def in_order(move):
    verb, *details = move.split()
    return " ".join([verb, *(sorted(details) if verb == "roll" else details)])
