"""Things that happen at a table, drawn frame by frame and shown to the real watcher and reader."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.cameras.scenery.arm import FAMILY, Arm, draw_arm
from companion.cameras.scenery.toss import IVORY, moved, picture_of, place_of
from companion.cameras.scenery.tray import DIE_SIZE, LAMP
from companion.training.cube import Cube, draw_dice, resting
from companion.vision.arms import cover_of
from companion.vision.motion import NO_DRIFT, Glimpse
from companion.vision.reader import Reader
from companion.vision.reading import Reading
from companion.vision.wanted import Wanted
from companion.vision.watcher import State, Watcher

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
        return [(sorted(throw.reading.faces), throw.reading.sure) for throw in throws if throw]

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


def test_a_throw_is_reported_once():
    evening = Evening()
    assert evening.throw(DICE) + evening.rest(DICE, seconds=7) == [([1, 3, 5], True)]


def test_a_still_table_is_not_read_again():
    evening = Evening(DICE)
    evening.rest(DICE, seconds=7)
    assert (evening.reader.reads, evening.watcher.state) == (1, State.READY)


def test_the_same_faces_in_the_same_places_are_a_new_throw():
    evening = Evening(DICE)
    assert evening.reach(DICE, []) + evening.throw(DICE) == [([1, 3, 5], True)]


def test_a_die_thrown_back_to_its_place_before_the_table_rests_is_a_throw():
    assert Evening([FIVE], expected=1).throw([FIVE]) == [([5], True)]


@pytest.mark.parametrize("expected", [2, None])
def test_dice_that_lie_untouched_are_left_out(expected):
    evening = Evening(DICE, expected)
    evening.reach(DICE, [FIVE])
    assert evening.throw(ELSEWHERE, beside=[FIVE]) == [([2, 6], True)]


def test_too_many_dice_are_not_sure():
    assert Evening(expected=2).throw(DICE) == [([1, 3, 5], False)]


def test_too_few_dice_are_reported_after_two_seconds():
    evening = Evening(expected=4)
    assert evening.throw(DICE) + evening.rest(DICE, seconds=1.2) == []
    assert evening.rest(DICE, seconds=3) == [([1, 3, 5], False)]


def test_too_few_dice_are_reported_before_they_are_collected():
    evening = Evening(expected=4)
    assert evening.throw(DICE) == []
    assert evening.show(with_arm(DICE, 460 + 1j * y) for y in (900, 700, 500, 400)) == [([1, 3, 5], False)]


def test_dice_thrown_one_after_another_are_one_throw_when_the_count_is_known():
    evening = Evening()
    assert evening.throw([ONE]) + evening.throw([FIVE], beside=[ONE]) == []
    assert evening.throw(ELSEWHERE[1:], beside=[ONE, FIVE]) == [([1, 5, 6], True)]


def test_a_throw_is_not_sure_if_the_reader_overlooks_a_die():
    evening = Evening(expected=None)
    read = evening.reader.read
    evening.reader.read = lambda *args: Reading(tuple(die for die in read(*args).dice if die.face != 5), True)
    assert evening.throw(DICE) == [([1, 3], False)]


@pytest.mark.parametrize("linger", [0.1, 1.5])
def test_an_arm_that_hides_the_dice_for_a_while_is_no_throw(linger):
    assert Evening(DICE).reach(DICE, DICE, linger) == []


@pytest.mark.parametrize("palm", [409 + 534j, 452 + 495j])
def test_a_die_that_peeps_out_from_under_a_finger_is_no_throw(palm):
    evening = Evening(DICE, expected=1)
    assert evening.hold(with_arm(DICE, palm), 1.3) + evening.rest(DICE) == []


def test_a_thrown_die_with_a_finger_on_it_is_not_sure():
    evening = Evening(expected=1)
    evening.roll([FIVE])
    assert not any(sure for _, sure in evening.hold(with_arm([FIVE], 465 + 690j), 1.3))


@pytest.mark.parametrize("left", [[], [ONE], shifted([ONE, THREE], 20), shifted([ONE, THREE], -150)])
def test_collecting_dice_is_no_throw(left):
    assert Evening(DICE).reach(DICE, left) == []


def test_a_nudged_die_is_no_throw():
    assert Evening([FIVE], expected=1).reach([FIVE], shifted([FIVE], 25)) == []


def test_a_die_pushed_across_the_tray_is_no_throw():
    assert Evening([FIVE], expected=1).reach([FIVE], shifted([FIVE], 200)) == []


def test_dice_in_an_open_hand_are_no_throw_until_they_are_thrown():
    evening, held = Evening(expected=2), [die(2, 425, 370), die(6, 495, 400)]
    assert evening.hold(with_arm([], 460 + 400j)) + evening.hold(with_arm([], 460 + 400j, held), 2) == []
    assert evening.watcher.state is State.HAND
    assert evening.throw(ELSEWHERE) == [([2, 6], True)]


def test_a_hand_that_fidgets_at_the_side_does_not_hold_up_a_throw():
    evening = Evening()
    evening.roll(DICE)
    fidgeting = (with_arm(DICE, 780 + 700j + 9j * (frame % 5)) for frame in range(20))
    assert evening.show(fidgeting) == [([1, 3, 5], True)]


def test_dice_that_land_where_an_arm_was_at_the_start_are_a_throw():
    evening = Evening()
    evening.frame = 0
    assert evening.hold(with_arm([], 460 + 330j)) + evening.throw(DICE) == [([1, 3, 5], True)]


@pytest.mark.parametrize("light", [(0.5, 0.5, 0.5), (0.6, 0.8, 1.0), (0, 0, 0)])
def test_a_change_of_light_is_no_throw(light):
    evening, lit = Evening(DICE), (picture_of(DICE) * light).astype(np.uint8)
    assert evening.hold(lit, seconds=6) + evening.rest(DICE) == []


def test_no_part_of_a_colourful_tray_is_an_arm_under_a_brighter_lamp():
    dim = Glimpse(cv2.convertScaleAbs(picture_of(DICE), alpha=0.5))
    assert not cover_of(dim, Glimpse(picture_of(DICE)), NO_DRIFT).hidden.any()


def test_a_shadow_is_no_throw_and_does_not_hide_one():
    evening, shade = Evening(DICE, expected=2), np.interp(range(960), (400, 520), (1, 0.55))[:, None]
    assert evening.hold((picture_of(DICE) * shade).astype(np.uint8)) == []
    films = [picture_of(DICE + shifted(ELSEWHERE, 1j * gap)) * shade for gap in (200, 100, 30, 0)]
    *rolling, resting = (picture.astype(np.uint8) for picture in films)
    assert evening.show(rolling) + evening.hold(resting) == [([2, 6], True)]


@pytest.mark.parametrize("jolt", [(6, 3), (45, -30)])
def test_a_bumped_camera_is_no_throw(jolt):
    bump = np.array([[1, 0, jolt[0]], [0, 1, jolt[1]]], np.float32)
    bumped = cv2.warpAffine(picture_of(DICE), bump, (960, 720), borderMode=cv2.BORDER_REPLICATE)
    assert Evening(DICE).hold(bumped, seconds=2) == []


def test_dice_that_are_coming_to_rest_can_be_forgotten_and_the_next_throw_counts():
    evening = Evening(expected=None)
    evening.roll(DICE)
    evening.watcher.forget()
    assert evening.rest(DICE) == []
    assert evening.throw(ELSEWHERE, beside=DICE) == [([2, 6], True)]


def test_forgetting_at_a_still_table_does_not_swallow_the_next_throw():
    evening = Evening()
    evening.watcher.forget()
    assert evening.rest([], seconds=0.1) + evening.throw(DICE) == [([1, 3, 5], True)]


def test_a_black_tray_is_not_taken_for_darkness():
    evening, films = Evening(), [np.zeros((600, 800, 3), np.uint8) for _ in range(5)]
    for picture, gap in zip(films[1:], (200, 100, 30, 0), strict=True):
        draw_dice(picture, shifted(DICE, -gap), LAMP)
    assert evening.hold(films[0]) + evening.show(films) + evening.hold(films[-1]) == [([1, 3, 5], True)]


def test_other_dice_are_read_after_a_size_was_learnt():
    evening = Evening(expected=1, die_size=None)
    assert evening.throw([FIVE]) + evening.reach([FIVE], []) == [([5], True)]
    assert evening.throw([replace(THREE, size=0.45 * DIE_SIZE)]) == [([3], True)]


def test_a_camera_of_another_size_is_a_fresh_start():
    assert Evening().hold(picture_of(DICE)[:600, :800]) == []


def test_the_size_of_the_dice_is_learnt_from_a_sure_throw():
    evening = Evening(die_size=None)
    assert evening.throw(DICE) == [([1, 3, 5], True)]
    assert evening.watcher.die_size == pytest.approx(DIE_SIZE, rel=0.25)
