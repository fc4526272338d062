"""Dice and arms drawn frame by frame, and a watcher to show them to."""

from companion.rendering.cube import Cube, draw_dice, resting
from companion.rendering.simulated_table.arm import FAMILY, Arm, draw_arm
from companion.rendering.simulated_table.toss import IVORY, moved, picture_of, place_of
from companion.rendering.simulated_table.tray import DIE_SIZE, LAMP
from companion.vision.reader.reader import Reader
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher

FPS = 30


def die(face, x, y):
    return Cube(IVORY, x, y, DIE_SIZE, resting(IVORY, face, angle=x + y))


ONE, THREE, FIVE = DICE = [die(1, 400, 260), die(3, 540, 300), die(5, 440, 400)]
ELSEWHERE = [die(2, 720, 180), die(6, 760, 330)]


def shifted(dice, by):
    return [moved(cube, place_of(cube) + by) for cube in dice]


def with_arm(dice, palm, held=()):
    picture = picture_of(dice)
    draw_arm(picture, Arm(FAMILY[1], palm, heading=-1j))
    draw_dice(picture, held, LAMP)
    return picture


class CountingReader(Reader):
    reads = 0

    def read(self, *args, **kwargs):
        self.reads += 1
        return super().read(*args, **kwargs)


class Evening:
    """Each action returns the throws that it caused, as (faces, sure)."""

    def __init__(self, lying=(), expected=3, die_size=DIE_SIZE):
        self.reader, self.expected, self.frame = CountingReader(), expected, 0
        self.watcher = Watcher(self.reader, die_size)
        assert self.rest(lying) == []

    def show(self, pictures):
        throws = []
        for picture in pictures:
            throws.append(self.watcher.see(picture, self.frame / FPS, Wanted(self.expected)))
            self.frame += 1
        throws = [each for each in throws if isinstance(each, Throw) and not each.is_ruled_out]
        return [(sorted(throw.reading.faces), throw.reading.sure) for throw in throws]

    def hold(self, picture, seconds=0.7):
        return self.show([picture] * round(seconds * FPS))

    def rest(self, dice, seconds=0.7):
        return self.hold(picture_of(dice), seconds)

    def roll(self, dice, beside=()):
        return self.show(picture_of([*beside, *shifted(dice, -gap)]) for gap in (330, 270, 210, 130, 60, 20))

    def throw(self, dice, beside=()):
        return self.roll(dice, beside) + self.rest([*beside, *dice])

    def reach(self, before, after, linger=0.1):
        """An arm comes over the middle, stays a while, and goes."""
        way = [460 + 1j * y for y in (900, 700, 500, 320)]
        throws = self.show(with_arm(before, palm) for palm in way)
        throws += self.hold(with_arm(before, way[-1]), linger)
        return throws + self.show(with_arm(after, palm) for palm in reversed(way)) + self.rest(after)
