"""Things that happen at a table, drawn frame by frame and shown to the real watcher and reader."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.rendering.cube import draw_dice, rotation
from companion.rendering.simulated_table.arm import FAMILY, Arm, draw_arm
from companion.rendering.simulated_table.toss import picture_of
from companion.rendering.simulated_table.tray import DIE_SIZE, LAMP
from companion.vision.reader.reading import Reading
from companion.vision.watcher.evidence import State
from companion.vision.watcher.tracking.background import Background
from companion.vision.watcher.tracking.motion import SeenFrame, nowhere
from tests.vision.watcher.films import DICE, ELSEWHERE, FIVE, ONE, THREE, Evening, die, shifted, with_arm


def test_a_throw_is_reported_once():
    evening = Evening()
    assert evening.throw(DICE) + evening.rest(DICE, seconds=7) == [([1, 3, 5], True)]


def test_a_still_table_is_not_read_again():
    evening = Evening(DICE)
    reads = evening.reader.reads
    evening.rest(DICE, seconds=7)
    assert (evening.reader.reads, evening.watcher.state) == (reads, State.READY)


def test_the_same_faces_in_the_same_places_are_a_new_throw():
    evening = Evening(DICE)
    again = [replace(cube, orientation=rotation(z=0.6) @ cube.orientation) for cube in DICE]
    assert evening.reach(DICE, []) + evening.throw(again) == [([1, 3, 5], True)]


def test_a_die_thrown_back_to_its_place_before_the_table_rests_is_a_throw():
    evening = Evening([FIVE], expected=1)
    assert evening.show(picture_of(shifted([FIVE], 400 - 20 * step)) for step in range(12)) == []
    assert evening.throw([replace(FIVE, orientation=rotation(z=0.6) @ FIVE.orientation)]) == [([5], True)]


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


def test_too_few_dice_are_reported_although_they_are_collected_at_once():
    evening = Evening(expected=4)
    assert evening.throw(DICE) == []
    assert evening.reach(DICE, []) + evening.rest([], 0.3) == [([1, 3, 5], False)]


def test_dice_thrown_one_after_another_are_one_throw_when_the_count_is_known():
    evening = Evening()
    assert evening.throw([ONE]) + evening.throw([FIVE], beside=[ONE]) == []
    assert evening.throw(ELSEWHERE[1:], beside=[ONE, FIVE]) == [([1, 5, 6], True)]


def test_an_arm_that_hides_the_last_of_them_does_not_end_the_wait_for_the_next():
    evening, (first, last) = Evening(expected=4), ELSEWHERE
    assert evening.roll([first]) + evening.rest([first], 1.5) == []
    assert evening.roll([THREE], beside=[first]) + evening.rest([first, THREE], 0.3) == []
    assert evening.reach([first, THREE], [first, THREE], linger=0.3) == []
    assert evening.throw([last, die(4, 600, 480)], beside=[first, THREE]) == [([2, 3, 4, 6], True)]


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
    dim, bright = (SeenFrame(cv2.convertScaleAbs(picture_of(DICE), alpha=light), 0) for light in (0.5, 1))
    assert not Background(dim).compare(bright, nowhere(dim.thumbnail), DIE_SIZE, []).cover.hidden.any()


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


def test_a_part_of_a_throw_can_be_forgotten_and_the_next_throw_counts():
    evening = Evening(expected=5)
    assert evening.throw(DICE) == []
    evening.watcher.judge.forget()
    evening.expected = 2
    assert evening.rest(DICE, seconds=3) == []
    assert evening.throw(ELSEWHERE, beside=DICE) == [([2, 6], True)]


def test_forgetting_at_a_still_table_does_not_swallow_the_next_throw():
    evening = Evening()
    evening.watcher.judge.forget()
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


def test_the_size_of_the_dice_is_learnt_from_a_throw():
    evening = Evening(die_size=None)
    assert evening.throw(DICE) == [([1, 3, 5], True)]
    assert evening.watcher.die_size == pytest.approx(DIE_SIZE, rel=0.25)


def test_the_size_is_searched_for_once_in_a_throw_and_learnt_from_dice_that_were_put_down():
    evening, sizes = Evening(die_size=None), []
    read = evening.reader.read
    evening.reader.read = lambda picture, size, *hints: sizes.append(size) or read(picture, size, *hints)
    evening.reach([], DICE, linger=0)
    assert sizes.count(None) == 1
    assert evening.watcher.die_size == pytest.approx(DIE_SIZE, rel=0.25)


def test_the_cloth_that_a_die_covered_does_not_unlearn_the_size():
    evening, weave = Evening(expected=1, die_size=None), np.indices((720, 960)).sum(axis=0) // 12 % 2
    cloth = np.dstack([90 + 70 * weave] * 3).astype(np.uint8)
    films = [cloth.copy() for _ in range(4)]
    for picture, gap in zip(films, (200, 100, 30, 0), strict=True):
        draw_dice(picture, shifted([ONE], -gap), LAMP)
    assert evening.hold(cloth, 7) + evening.show(films) + evening.hold(films[-1]) == [([1], True)]
    evening.hold(cloth)
    assert evening.watcher.die_size


def test_an_arm_that_has_lain_long_on_a_chequered_cloth_leaves_no_shape_behind():
    evening, squares = Evening(expected=1), (np.indices((720, 960)) // 40 % 2).sum(axis=0)
    cloth = np.dstack([225 - 90 * squares, 225 - 90 * squares, 225 - 20 * squares]).astype(np.uint8)
    resting, films = cloth.copy(), [cloth.copy() for _ in range(4)]
    draw_arm(resting, Arm(FAMILY[1], 440 + 380j, heading=-1j))
    for picture, gap in zip(films, (200, 100, 30, 0), strict=True):
        draw_dice(picture, shifted([FIVE], -gap), LAMP)
    assert evening.hold(cloth, 7) + evening.hold(resting, 7) + evening.hold(cloth) == []
    assert evening.show(films) + evening.hold(films[-1]) == [([5], True)]


def test_the_reader_is_told_the_count_once_that_many_dice_have_landed():
    evening, counts = Evening(), []
    read = evening.reader.read
    evening.reader.read = lambda picture, size, count, *more: (
        counts.append(count) or read(picture, size, count, *more)
    )
    assert evening.throw(DICE) == [([1, 3, 5], True)]
    assert (counts[0], counts[-1]) == (None, 3)


def test_the_faint_shadow_of_an_arm_is_not_taken_for_an_arm_once_it_has_gone():
    evening, shade = Evening(), np.interp(range(960), (150, 300), (0.85, 1))[:, None]
    evening.hold((with_arm([], 700 + 400j) * shade).astype(np.uint8))
    evening.rest([], seconds=0.2)
    assert evening.watcher.state is State.READY


def test_a_slow_motion_film_is_watched_at_no_more_than_100_frames_a_second(monkeypatch):
    monkeypatch.setattr("tests.vision.watcher.films.FPS", 240)
    evening, looks = Evening(), []
    see = evening.watcher.observer.see
    monkeypatch.setattr(evening.watcher.observer, "see", lambda *seen: looks.append(1) or see(*seen))
    rolling = (picture_of(shifted(DICE, -gap)) for gap in range(288, 0, -6))
    assert evening.show(rolling) + evening.rest(DICE, seconds=0.8) == [([1, 3, 5], True)]
    assert len(looks) == 80
