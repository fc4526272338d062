"""What people do at the simulated table, filmed frame by frame. The benchmarks use it too."""

import cmath
import math
from dataclasses import replace

import numpy as np

from companion.rendering.cube import Cube, resting, rotation
from companion.rendering.rng import Rng
from companion.rendering.simulated_table.arm import FAMILY, Arm
from companion.rendering.simulated_table.toss import (
    IVORY,
    LANDED,
    MIDDLE,
    NEAR_SIDE,
    RELEASED,
    Toss,
    eased,
    free_place,
    moved,
    place_of,
)
from companion.rendering.simulated_table.tray import DIE_SIZE, HEIGHT, WIDTH
from companion.vision.tray.geometry import Spot
from tests.sensor import FPS, ZOOM, Sensor, among, without

SPOT = 830 + 130j
STOP_SPOT = Spot(SPOT.real * ZOOM, SPOT.imag * ZOOM, DIE_SIZE * ZOOM)
SIDELINE = [complex(x, y) for x in (120, 215) for y in (130, 230, 330, 430)]
FINGERTIP, OUT_OF_SIGHT = 275, 1100  # From the palm to a die.


class Tray:
    """Each gesture shows its frames to `viewer(picture, seconds)`. `dice` lie there, the oldest first."""

    def __init__(self, viewer, seed=0):
        self.viewer, self.rng, self.sensor = viewer, Rng(seed), Sensor()
        self.dice, self.cup, self.filmed = [], None, 0
        self.side, self.person = NEAR_SIDE, FAMILY[0]  # Whoever throws.
        self.handling = 0.8  # The seconds in which an arm comes, moves a die, and goes.
        self.letting_go = 0.2  # And those for which it stays on the die.

    @property
    def seconds(self):
        return self.filmed / FPS

    def film(self, seconds, dice_and_arm_at=lambda _: {}):
        for step in range(round(seconds * FPS)):
            self.filmed += 1
            scene = {"dice": self.dice, "cup": self.cup} | dice_and_arm_at((step + 1) / FPS)
            self.viewer(self.sensor.picture(self.filmed, **scene), self.seconds)

    def wait(self, seconds=0.4):
        self.film(seconds)

    def skip(self, seconds):
        self.filmed += round(seconds * FPS)

    def die(self, face, place=None, style=IVORY):
        place = free_place(self.rng, self.dice) if place is None else place
        return Cube(style, place.real, place.imag, DIE_SIZE, resting(style, face, self.rng.angle()))

    def lay(self, *faces):
        """Without a hand: for what is there before anybody looks."""
        for face in faces:
            self.dice.append(self.die(face))

    def throw(self, *faces, leave=(), styles=None, meddle=lambda seconds, dice: dice):
        """Gather all but the dice to `leave`, and throw. Returns the new dice."""
        spared = among(self.dice, leave)
        dice = list(zip(styles or [IVORY] * len(faces), faces, strict=True))
        toss = Toss(self.rng, dice, without(self.dice, spared), spared, self.side, self.person)

        def dice_and_arm_at(seconds):
            dice, arm = toss.dice_and_arm_at(seconds)
            return {"dice": meddle(seconds, list(dice)), "arm": arm}

        self.film(LANDED, dice_and_arm_at)
        self.dice = meddle(LANDED, list(toss.lying))
        return self.dice[len(spared) :]

    def drop(self, *faces, leave=(), lingers_at=None):
        """A fist gathers the dice, shakes, and opens just above the table. None is seen to roll."""
        arm, spared, before = self._arm(), among(self.dice, leave), self.dice
        over = self._near_the_middle()
        dropped = self._huddled(faces, over)
        far = MIDDLE - arm.heading * OUT_OF_SIGHT
        gathering = [place_of(cube) for cube in without(before, spared)]
        way = [far, *gathering, over + 20, over - 20, over + 20, over, lingers_at or far]

        def dice_and_arm_at(seconds):
            stage = seconds / 0.27
            taken = without(before, spared)[: int(stage)]
            lying = spared + dropped if stage >= len(way) - 2 else without(before, taken)
            return {"dice": lying, "arm": replace(arm, palm=along(way, stage / (len(way) - 1)))}

        self.film(0.27 * (len(way) - 1), dice_and_arm_at)
        self.dice = spared + dropped
        self.film(0.5, lambda _: {"arm": replace(arm, palm=way[-1])})

    def collect(self, leave=()):
        self.throw(leave=leave)

    def throw_and_strike(self, *faces, leave, styles=None, tips_to=None):
        """The first die that is left is sent skidding while the others roll."""
        struck, landing = leave[0], []

        def meddle(seconds, dice):
            if seconds <= RELEASED + 0.3:
                return dice
            if not landing:
                landing.append(self._clear_place_near(struck, 1.1, without(dice, [struck])))
            cube = struck if tips_to is None else replace(struck, orientation=resting(struck.style, tips_to))
            at = between(place_of(struck), landing[0], eased(seconds, (RELEASED + 0.3, LANDED - 0.1), (0, 1)))
            return [moved(cube, at) if each is struck else each for each in dice]

        return self.throw(*faces, leave=leave, styles=styles, meddle=meddle)

    def throw_one_leaning(self, *faces, leave=(), styles=None):
        """The last die comes to rest at a slant, against the rim."""

        def meddle(seconds, dice):
            if seconds < RELEASED:
                return dice
            share, cube = eased(seconds, (RELEASED, LANDED), (0, 1)), dice[-1]
            tilted = replace(cube, orientation=rotation(y=0.6 * share) @ cube.orientation)
            return [*dice[:-1], moved(tilted, between(place_of(cube), WIDTH - 82 + 400j, share))]

        return self.throw(*faces, leave=leave, styles=styles, meddle=meddle)

    def slide(self, cube, to):
        """With a fingertip. Returns the die in its new place."""
        return self._handle(cube, moved(cube, to), FINGERTIP)

    def slide_aside(self, cubes):
        return [self.slide(cube, self._clear_among(SIDELINE)) for cube in cubes]

    def flick(self, cube, by):
        """A finger pushes it, and it skids on by itself."""
        arm, dice, start = self._arm(), self.dice, place_of(cube)

        def dice_and_arm_at(seconds):
            tip = along(
                [start - arm.heading * OUT_OF_SIGHT, start, start - arm.heading * OUT_OF_SIGHT], seconds / 0.8
            )
            skidding = moved(cube, start + by * eased(seconds, (0.4, 0.8), (0, 1)))
            self.dice = [skidding if each is cube and seconds > 0.4 else each for each in dice]
            return {"dice": self.dice, "arm": replace(arm, palm=tip - arm.heading * (FINGERTIP - 40))}

        self.film(0.8, dice_and_arm_at)

    def nudge(self, cube):
        return self.slide(cube, self._clear_place_near(cube, 0.35, without(self.dice, [cube])))

    def turn(self, cube, face, to=None):
        return self._handle(cube, self.die(face, place_of(cube) if to is None else to, cube.style), reach=60)

    def place(self, face, at):
        """A die from outside the tray."""
        return self._handle(None, self.die(face, at), reach=60)

    def wave(self):
        """An arm reaches across for the biscuits."""
        arm, y = self._arm(), self.rng.uniform(150, 350)
        path = [MIDDLE - arm.heading * OUT_OF_SIGHT, 300 + 1j * y, 650 + 1j * y]
        self.film(1, lambda t: {"arm": replace(arm, palm=along([*path, path[0]], t))})

    def show_in_hand(self, *faces):
        arm, dice = self._arm(), [self.die(face) for face in faces]
        far, near = MIDDLE - arm.heading * OUT_OF_SIGHT, MIDDLE + 90j

        def dice_and_arm_at(seconds):
            palm = along([far, near, near, near, near, far], seconds / 1.6)
            places = [palm + arm.heading * offset for offset in (35 + 36j, 35 - 36j, -38)]
            return {"arm": replace(arm, palm=palm), "held": list(map(moved, dice, places))}

        self.film(1.6, dice_and_arm_at)

    def cast_shadow(self):
        self.film(0.8, lambda t: {"shade": -250 + (WIDTH + 500) * t / 0.8})

    def switch_lamp(self):
        self.sensor.light = 0.6 if self.sensor.light == 1 else 1

    def flicker(self):
        steady = self.sensor.light
        for _ in range(8):
            self.sensor.light = steady * self.rng.uniform(0.6, 1.1)
            self.film(1 / FPS)
        self.sensor.light = steady

    def bump(self):
        """The picture shakes, and every die hops most of its length."""
        before, hop = self.dice, cmath.rect(0.9 * DIE_SIZE, self.rng.angle())
        hop = min(hop, -hop, key=lambda way: abs(sum(place_of(cube) + way - MIDDLE for cube in before)))
        for share, shake in ((0.4, 5 + 2j), (0.8, -3 - 2j), (1, 0j)):
            self.sensor.shift = shake
            self.dice = [inside(moved(cube, place_of(cube) + share * hop)) for cube in before]
            self.film(1 / FPS)

    def far_from_the_dice(self):
        return max((MIDDLE - 260, MIDDLE + 260), key=lambda place: room_at(place, self.dice))

    def slam_cup(self, *faces, at=None):
        """The dice are under it, unseen."""
        self.cup = at or self._near_the_middle()
        self._carry_cup([OUT_OF_SIGHT, 0, 0], [OUT_OF_SIGHT, 0, OUT_OF_SIGHT])
        self.dice = self.dice + self._huddled(faces, self.cup)

    def lift_cup(self):
        self._carry_cup([0, 0, OUT_OF_SIGHT], [OUT_OF_SIGHT, 0, OUT_OF_SIGHT])
        self.cup = None

    def _near_the_middle(self):
        return MIDDLE + cmath.rect(self.rng.uniform(0, 2) * DIE_SIZE, self.rng.angle())

    def _huddled(self, faces, middle):
        turn = self.rng.angle()
        corners = (cmath.rect(0.95 * DIE_SIZE, turn + math.tau * k / len(faces)) for k in range(len(faces)))
        return [self.die(face, middle + at) for face, at in zip(faces, corners, strict=True)]

    def _carry_cup(self, cup_way, arm_way):
        arm = self._arm()

        def dice_and_arm_at(seconds):
            cup, palm = (self.cup - arm.heading * along(way, seconds / 0.8) for way in (cup_way, arm_way))
            return {"cup": cup, "arm": replace(arm, palm=palm - arm.heading * 60, grip=0.5)}

        self.film(0.8, dice_and_arm_at)

    def _handle(self, before, after, reach):
        """An arm comes, takes a die from one state to the other, and goes."""
        arm, dice = self._arm(), self.dice
        end = place_of(after)
        start = place_of(before) if before else end - arm.heading * OUT_OF_SIGHT / 2
        way = [start - arm.heading * OUT_OF_SIGHT, start, end, end - arm.heading * OUT_OF_SIGHT]

        def replaced(cube):
            return [cube if each is before else each for each in dice] if before else [*dice, cube]

        def dice_and_arm_at(seconds):
            seconds -= min(self.letting_go, max(0, seconds - 2 / 3 * self.handling))
            at, stage = along(way, seconds / self.handling), 3 * seconds / self.handling
            lying = dice if stage <= 1 else replaced(moved(after, at) if stage < 2 else after)
            return {"dice": lying, "arm": replace(arm, palm=at - arm.heading * reach)}

        self.film(self.handling + self.letting_go, dice_and_arm_at)
        self.dice = replaced(after)
        return after

    def _arm(self):
        heading = math.radians(self.side + 180) + self.rng.uniform(-0.4, 0.4)
        return Arm(self.person, 0j, cmath.rect(1, heading))

    def _clear_among(self, places):
        return max(places, key=lambda place: min(1.5 * DIE_SIZE, room_at(place, self.dice)))

    def _clear_place_near(self, cube, edges, others):
        ring = [
            place_of(inside(moved(cube, place_of(cube) + cmath.rect(edges * DIE_SIZE, turn))))
            for turn in range(6)
        ]
        return max(ring, key=lambda place: room_at(place, others))


def inside(cube):
    return replace(cube, x=min(max(cube.x, 90), WIDTH - 90), y=min(max(cube.y, 90), HEIGHT - 90))


def room_at(place, dice):
    return min((abs(place - place_of(cube)) for cube in dice), default=math.inf)


def between(start, end, share):
    return start + (end - start) * share


def along(places, share):
    moments = np.linspace(0, 1, len(places))
    return complex(*(eased(share, moments, part(places)) for part in (np.real, np.imag)))
