import cv2
import numpy as np
import pytest

from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.vision.reader.network import Model
from companion.vision.reader.poses import sizes
from companion.vision.tray import mat
from companion.vision.tray.advice import advice_on
from companion.vision.tray.geometry import MARGIN, WHOLE_PICTURE, Spot, Straightener, in_order, is_a_tray
from companion.vision.tray.laid_dice import laid_dice
from companion.vision.tray.landmarks import is_displaced, landmarks_of
from tests.odd_dice import EDGE, NUMERALS, photo, tilted

EMPTY = photo(Style(), [], Rng(1))
THROWN = photo(Style(), [1, 2, 3, 4, 5], Rng(2))


@pytest.mark.parametrize("degrees", [0, 20, 40])
def test_a_tray_seen_from_the_side_gets_its_shape_back(degrees):
    flat = cv2.circle(np.zeros((400, 600, 3), np.uint8), (150, 100), 50, (0, 0, 255), -1)
    picture, place_of = tilted(flat, degrees)
    view = Straightener(tuple(place_of(*corner) for corner in WHOLE_PICTURE), picture.shape)
    left, top, width, height = cv2.boundingRect(cv2.inRange(view(picture), (0, 0, 128), (20, 20, 255)))
    assert width / height == pytest.approx(1, abs=0.04)
    expected = (MARGIN + (1 - 2 * MARGIN) / 4) * np.array([view.width, view.height])
    assert (left + width / 2, top + height / 2) == pytest.approx(expected, abs=2)
    assert view.place_of(place_of(0.25, 0.25)) == pytest.approx(expected, abs=0.1)


def test_the_whole_picture_is_not_even_copied():
    assert Straightener(WHOLE_PICTURE, EMPTY.shape, die_share=0.3)(EMPTY) is EMPTY


def test_corners_may_be_given_in_any_order():
    assert in_order([(1, 1), (0, 0), (0, 1), (1, 0)]) == WHOLE_PICTURE


@pytest.mark.parametrize(
    "corners",
    [
        [(0.5, 0.5)] * 4,
        [(0, 0), (0.5, 0.5), (1, 1), (0, 1)],
        [(0, 0), (1, 0), (0.3, 0.3), (0, 1)],
        [(0, 0), (0.1, 0), (0.1, 0.1), (0, 0.1)],
        [(0, 0), (1, 0), (1, 0.05), (0, 0.05)],
    ],
    ids=["a point", "a triangle", "a dart", "tiny", "a sliver"],
)
def test_no_tray_looks_like(corners):
    assert not is_a_tray(in_order(corners))


def printed_mat(markers):
    paper = np.full((190 * 3, 260 * 3, 3), 240, np.uint8)
    for (left, top), code in list(mat.MARKERS.items())[:markers]:
        paper[3 * top :, 3 * left :][:60, :60][np.kron(mat.black_cells(code), np.ones((10, 10), bool))] = 30
    return paper


def test_the_mat_is_found_upside_down_and_with_a_corner_covered():
    picture, place_of = tilted(cv2.rotate(printed_mat(3), cv2.ROTATE_180), 25)
    *corners, stop = (place_of(1 - x / 260, 1 - y / 190) for x, y in (*mat.FIELD, mat.STOP))
    found = mat.find_mat(picture)
    assert np.allclose([*found.corners, found.stop], [*in_order(corners), stop], atol=0.01)


@pytest.mark.parametrize("degrees", [40, 100, 290])
def test_the_mat_is_found_askew_and_soft_in_uneven_light(degrees):
    picture, place_of = tilted(printed_mat(4), 20)
    turn = cv2.getRotationMatrix2D((400, 300), degrees, 0.75)
    askew = cv2.warpAffine(picture, turn, (800, 600), borderValue=(40, 50, 70))
    dim = cv2.GaussianBlur(askew, (0, 0), 1) * np.linspace(0.3, 1, 800)[:, None]
    x, y = place_of(mat.STOP[0] / 260, mat.STOP[1] / 190)
    stop = turn @ (800 * x, 600 * y, 1) / (800, 600)
    assert mat.find_mat(dim.astype(np.uint8)).stop == pytest.approx(stop, abs=0.01)


def test_a_tray_or_half_a_mat_is_no_mat():
    assert mat.find_mat(THROWN) is None
    assert mat.find_mat(tilted(printed_mat(2), 0)[0]) is None


def test_dice_an_arm_and_another_light_do_not_move_the_tray():
    busy = cv2.line(THROWN // 2, (300, 480), (320, 250), (60, 80, 110), 110)
    assert not is_displaced(landmarks_of(EMPTY), landmarks_of(busy))


@pytest.mark.parametrize(("right", "down", "degrees"), [(25, 0, 0), (0, 20, 0), (0, 0, 8)])
def test_a_shifted_or_turned_tray_is_noticed(right, down, degrees):
    move = cv2.getRotationMatrix2D((320, 240), degrees, 1) + np.array([[0, 0, right], [0, 0, down]])
    moved = cv2.warpAffine(THROWN, move, (640, 480), borderMode=cv2.BORDER_REPLICATE)
    assert is_displaced(landmarks_of(EMPTY), landmarks_of(moved))


@pytest.fixture(scope="module")
def dice():
    return [Spot(*pose[:, 2].tolist(), EDGE / 2) for pose in laid_dice(EMPTY, THROWN, Model.load())]


def test_a_good_picture_needs_no_advice(dice):
    assert advice_on(THROWN, dice) == []


@pytest.mark.parametrize(
    ("word", "spoil", "scale"),
    [
        ("dark", lambda picture: picture // 5, 1),
        ("glare", lambda picture: cv2.circle(picture.copy(), (60, 60), 45, (255, 255, 255), -1), 1),
        ("blurred", lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), 1),
        ("small", lambda picture: cv2.resize(picture, (320, 240), interpolation=cv2.INTER_AREA), 0.5),
    ],
)
def test_each_trouble_is_named_alone(dice, word, spoil, scale):
    [advice] = advice_on(
        spoil(THROWN), [Spot(die.x * scale, die.y * scale, die.radius * scale) for die in dice]
    )
    assert word in advice.id


def test_unknown_dice_are_found_and_an_arm_is_left_out():
    picture = photo(NUMERALS, [1, 2, 3], Rng(3))
    cv2.line(picture, (640, 300), (520, 280), (120, 150, 200), 50)
    poses = laid_dice(EMPTY, picture, Model.load())
    assert sorted(poses[:, 0, 2]) == pytest.approx([110, 215, 320], abs=20)
    assert sizes(poses) == pytest.approx([EDGE] * 3, rel=0.2)
