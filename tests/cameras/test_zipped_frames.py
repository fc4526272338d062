from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from companion.cameras.choice import camera_named
from companion.cameras.video import Damaged
from companion.messages import Refusal
from tests.sender import jpeg_of

FRAMES = {f"{number:06}.jpg": jpeg_of(np.full((8, 8, 3), 50 * number, np.uint8)) for number in range(5)}
LABELS = {"labels.json": '{"fps": 10, "throws": []}'}


@pytest.fixture
def film(tmp_path):
    def film(members):
        with ZipFile(tmp_path / "film.ZIP", "w", ZIP_DEFLATED) as file:
            for name, content in reversed(members.items()):
                file.writestr(name, content)
        return camera_named(file.filename)

    return film


@pytest.mark.parametrize("folder", ["", "film (1)/"])
def test_frames_come_in_order_at_the_films_rate(film, folder):
    members = {folder + name: content for name, content in (FRAMES | LABELS).items()}
    frames = film(members | {"__MACOSX/._labels.json": "junk"}).unpaced_frames()
    assert [(frame.picture.max(), frame.seconds) for frame in frames] == [(50 * n, n / 10) for n in range(5)]


def test_frames_have_their_own_times_if_the_labels_give_them(film):
    frames = film(FRAMES | {"labels.json": '{"fps": 10, "seconds": [0, 0.1, 0.3, 4, 4.1]}'}).unpaced_frames()
    assert [frame.seconds for frame in frames] == [0, 0.1, 0.3, 4, 4.1]


def test_frames_that_are_missing_or_damaged_are_passed_over_and_told_of(film):
    members, numbers = FRAMES | LABELS | {"000002.jpg": "junk"}, []
    del members["000001.jpg"]
    with pytest.raises(Damaged, match="throws may be missing"):
        numbers.extend(number for number, _ in film(members).numbered_frames())
    assert numbers == [0, 3, 4]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (FRAMES, "no labels.json"),
        (LABELS, "no frames"),
        (FRAMES | {"labels.json": "{"}, "labels.json cannot be read"),
        (FRAMES | {"labels.json": '{"fps": 0}'}, "fps"),
        (LABELS | {"000000.jpg": bytes(3_000_000)}, "too large"),
        (LABELS | {"000000.jpg": "junk"}, "not a video"),
    ],
)
def test_a_bad_film_is_refused_at_once(film, members, cause):
    with pytest.raises(Refusal, match=cause):
        film(members)


def test_half_a_download_is_refused(film):
    path = film(FRAMES | LABELS).path
    path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(Refusal, match="not a zip"):
        camera_named(str(path))
