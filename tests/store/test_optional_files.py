"""Profiles and crops."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from companion.store import crops
from companion.store.crops import CropStore
from companion.store.faults import StoreFault
from companion.store.optional_files import Unreadable
from companion.store.profiles import default_profile, profile_file
from companion.vision.crops import Crop

RELEASED = Path(__file__).with_name("releases") / "eyes-1"
PIXELS = np.arange(12 * 12 * 3).reshape(12, 12, 3).astype(np.uint8)
POSE = np.array([[5, 0, 6], [0, 5, 5.5]], np.float32)


def test_the_first_formats_still_open():
    profile = profile_file(RELEASED, "camera").peek()
    assert (profile.corners[1], profile.stop, profile.die_share) == ((0.9, 0.1), (0.8, 0.8), 0.06)
    assert (profile.controls, len(profile.landmarks)) == ({"ExposureTime": 20000}, 64 * 64)
    crop = CropStore(RELEASED).file("000001-6.png").peek()
    assert (crop.mark, crop.pose.tolist(), crop.picture.tolist()) == ("6", POSE.tolist(), PIXELS.tolist())


def test_what_is_written_is_read(tmp_path):
    profile = replace(default_profile(), stop=(0.5, 0.5))
    profile_file(tmp_path, "camera").write(profile.encoded())
    assert profile_file(tmp_path, "camera").read() == profile
    [name] = CropStore(tmp_path).add([Crop(PIXELS, POSE, "L")])
    read, damaged = CropStore(tmp_path).read([name])
    assert (read[name].mark, read[name].picture.tolist(), damaged) == ("L", PIXELS.tolist(), 0)


def test_a_changed_byte_is_noticed_or_harmless(tmp_path):
    def contents_of(crop):
        return crop.picture.tobytes(), crop.edge

    sound, file = (CropStore(folder).file("000001-6.png") for folder in (RELEASED, tmp_path))
    rng = Random(1)
    file.path.parent.mkdir(exist_ok=True)
    for place in range(0, len(content := sound.path.read_bytes()), 5):
        file.path.write_bytes(content[:place] + rng.randbytes(1) + content[place + 1 :])
        try:
            assert contents_of(file.peek()) == contents_of(sound.peek())
        except Unreadable:
            continue


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff{",
        default_profile().encoded().replace(b'"format": 1', b'"format": 2'),
        replace(default_profile(), corners=((0, 0),) * 4).encoded(),
        replace(default_profile(), landmarks=b"short").encoded(),
    ],
    ids=["empty", "noise", "a later release", "no tray", "landmarks"],
)
def test_an_unreadable_profile_is_set_aside(tmp_path, content):
    (file := profile_file(tmp_path, "camera")).path.write_bytes(content)
    with pytest.raises(Unreadable):
        file.read()
    assert (tmp_path / "damaged-1" / file.name).read_bytes() == content
    assert file.read() is None


def test_a_damaged_file_that_cannot_be_set_aside_is_not_written_over(tmp_path, monkeypatch):
    def read_only(*_):
        raise PermissionError

    (file := profile_file(tmp_path, "camera")).path.write_bytes(b"noise")
    monkeypatch.setattr(Path, "replace", read_only)
    with pytest.raises(StoreFault):
        file.write(b"new")
    assert file.path.read_bytes() == b"noise"


def test_the_album_drops_its_oldest_and_removes_only_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(crops, "MOST_OF_A_MARK", 2)
    (other := tmp_path / "games.sqlite3").touch()
    album = CropStore(tmp_path)
    album.add(Crop(PIXELS, POSE, mark) for mark in "1666")
    album.remove(["../games.sqlite3", "000003-6.png"])
    assert (album.names(), other.exists()) == (["000001-1.png", "000004-6.png"], True)
