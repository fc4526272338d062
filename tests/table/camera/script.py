"""A real croupier and table, told of throws by a script in place of a watcher."""

from itertools import count

from companion.games import find_game
from companion.table.game.company import company_for
from companion.vision.reader.reading import Die, Reading
from companion.vision.watcher.evidence import Arm, State
from companion.vision.watcher.throws import Fate, Throw
from tests.evening import Players

ARMS = {
    name: Arm(side, skin, skin)
    for name, side, skin in [("Ann", 90, (30, 20, 70)), ("Bo", 210, (60, 45, 90)), ("Cy", 330, (-5, -10, 40))]
}
FRAME_SECONDS = 0.1


class Script(Players):
    """It is also the watcher, the watcher's setup and its judge."""

    stop = picture = None
    state = State.READY

    def __init__(self, store):
        self.store, self.expected, self.seconds, self.judge = store, [], 0, self
        self._numbers, self._verdict = count(1), None
        self.restart()

    def watcher(self):
        return self

    def see(self, picture, seconds, wanted):
        verdict, self._verdict = self._verdict, None
        return verdict

    def unfinished(self):
        return None

    def forget(self, throw):
        pass

    def start(self, game, *moves, players=tuple(ARMS), robots=None, **options):
        setup = find_game(game).set_up(players, options)
        self.table.start(setup, company=company_for(setup, robots or {}))
        self.tap(*moves)
        self.wait(3)

    def wait(self, seconds=FRAME_SECONDS):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.seconds += FRAME_SECONDS
            self.croupier.see(None, self.seconds, self)

    def silence(self, seconds=3):
        """No frames come."""
        self.seconds += seconds
        self.croupier.keep_time()

    def roll(self, *faces, by=None, doubtful=False, leaning=(), kept=(), taken=(), number=None, **more):
        """Reports a throw, a second after whatever came before. Returns it."""
        self.wait(1)
        dice = tuple(
            Die(face, 50 * at, 0, 40, 1, doubtful, leaning=face in leaning) for at, face in enumerate(faces)
        )
        fates = [Fate(face, face) for face in kept] + [
            Fate(face, face, 0, was_seen_gone=True) for face in taken
        ]
        facts = {"arm": ARMS.get(by, by), "rolled_ago": 0.1, "is_legible": not (doubtful or leaning)} | more
        throw = Throw(number or next(self._numbers), Reading(dice, True), fates=tuple(fates), **facts)
        return self.report(throw)

    def report(self, throw):
        self._verdict = throw
        self.wait()
        return throw

    @property
    def movers(self):
        return [(move.player, text) for move, text in zip(self.table.match.moves, self.moves, strict=True)]
