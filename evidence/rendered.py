"""Recordings of the project's own simulated table, whose hands are quicker than those of a physical one."""

from random import Random

from companion.rendering.simulated_table.arm import FAMILY
from companion.rendering.simulated_table.toss import free_place, mark_on
from companion.vision.reader.reader import Reader
from companion.vision.watcher.tracking.motion import SeenFrame
from companion.vision.watcher.tracking.observer import Observer
from companion.vision.watcher.wanted import Wanted
from evidence.recording import ANY_KEEP, Label, Recording
from tests.gestures import Tray
from tests.sensor import FPS

THROWS = 16
DICE = {"pig": 1, "luck": 3, "yatzy": 5}
WAYS = ("toss", "drop", "cup")
SIDES = {"Ann": 90, "Bo": 200, "Cy": 330}
BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")


class RenderedGame(Tray):
    """Three players throw in one way, and fiddle with the dice between throws."""

    def __init__(self, game, way, seed):
        super().__init__(self._see, seed)
        self.recording = Recording({"game": game, "players": list(SIDES), "options": {}}, FPS, [])
        self._rng, self._way, self._observer = Random(seed), way, None
        self._wanted = Wanted(DICE[game], letters=False)
        self.lay(*self._faces(DICE[game]))
        self.wait(0.6)
        turn = 0
        while len(self.recording.throws) < THROWS:
            self._seat = turn % len(SIDES)
            self._turn(game, BOXES[turn // len(SIDES) % len(BOXES)])
            turn += 1

    def _see(self, picture, seconds):
        frame = SeenFrame(picture, seconds)
        if self._observer:
            self._observer.see(frame, self._wanted)
        else:
            self._observer = Observer(frame, Reader(), None)
        self.recording.frames.append(self._observer.evidence)

    def _turn(self, game, box):
        self._fiddle(may_turn=True)
        faces = self._throw(DICE[game])
        if game == "yatzy":
            self._fiddle(may_turn=False)
            kept = self._rng.sample(range(5), self._rng.randint(1, 4))
            keep = " ".join(map(str, ["keep", *sorted(faces[place] for place in kept)]))
            self._throw(5 - len(kept), [self.dice[place] for place in kept], [keep])
            self.recording.throws[-1].taps.append(f"pick {box}")
        elif game == "pig" and faces != [1]:
            self.recording.throws[-1].taps.append("stop")

    def _throw(self, count, leave=(), before=()):
        self._hand_to(self._seat)
        faces = self._faces(count)
        self._wanted = Wanted(count, ANY_KEEP if leave else None, letters=False)
        if self._way == "drop" and not leave:
            self.drop(*faces)
        elif self._way == "cup" and not leave:
            self.collect(), self.slam_cup(*faces), self.wait(self._rng.uniform(0.1, 0.6)), self.lift_cup()
        elif leave and self._rng.random() < 0.4:
            self.throw_and_strike(*faces, leave=leave)
        else:
            self.throw(*faces, leave=leave)
        rest = self.filmed - 1
        self.wait(self._rng.uniform(0.6, 1.2))
        moves = [*before, " ".join(map(str, ["roll", *sorted(faces)]))]
        self.recording.throws.append(Label(self._seat + 1, moves, [], rest, self.filmed - 1))
        return faces

    def _fiddle(self, may_turn):
        """Something that is no throw. Dice of a hand keep their faces."""
        rng, die = self._rng, self._rng.choice(self.dice)
        elsewhere = free_place(self.rng, self.dice)
        gestures = [
            lambda: self.nudge(die),
            lambda: self.slide(die, elsewhere),
            lambda: self.flick(die, elsewhere - complex(die.x, die.y)),
            lambda: self.turn(die, int(mark_on(die)), to=elsewhere),
            self.bump,
            self.wave,
        ]
        if may_turn:
            self._hand_to(rng.choice(range(len(SIDES))))
            gestures += [
                lambda: self.turn(die, *self._faces(1)),
                lambda: self.turn(die, *self._faces(1), to=elsewhere),
                lambda: (
                    self.collect(),
                    self.wait(rng.uniform(1, 3)),
                    self.place(*self._faces(1), elsewhere),
                ),
            ]
        self.handling, self.letting_go = rng.uniform(0.8, 2), rng.uniform(0.2, 0.6)
        rng.choice(gestures)()
        self.wait(rng.uniform(0.8, 1.5))

    def _hand_to(self, seat):
        self.side, self.person = list(SIDES.values())[seat], FAMILY[seat]

    def _faces(self, count):
        return self._rng.choices(range(1, 7), k=count)
