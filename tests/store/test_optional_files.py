"""Profiles, crops and taught models."""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from companion.store import crops
from companion.store.crops import CropStore
from companion.store.faults import StoreFault
from companion.store.learnt import Learnt, learnt_file
from companion.store.optional_files import Unreadable
from companion.store.profiles import default_profile, profile_file
from companion.vision.crops import Crop
from companion.vision.reader.network import Network
from companion.vision.reader.taught import Taught

RELEASED = Path(__file__).with_name("releases") / "eyes-1"
PIXELS = np.arange(12 * 12 * 3).reshape(12, 12, 3).astype(np.uint8)
POSE = np.array([[5, 0, 6], [0, 5, 5.5]], np.float32)
LAYERS = np.arange(6, dtype=np.float32).reshape(3, 2), np.ones((3, 4), np.float32)


def test_the_first_formats_still_open():
    profile = profile_file(RELEASED, "camera").peek()
    assert (profile.corners[1], profile.stop, profile.die_share) == ((0.9, 0.1), (0.8, 0.8), 0.06)
    assert (profile.controls, len(profile.landmarks)) == ({"ExposureTime": 20000}, 64 * 64)
    crop = CropStore(RELEASED).file("000001-6.png").peek()
    assert (crop.mark, crop.pose.tolist(), crop.picture.tolist()) == ("6", POSE.tolist(), PIXELS.tolist())
    stock, (finder, *_, judge) = learnt_file(RELEASED).peek()
    assert (stock, finder, judge.layers[0].tolist()) == ("0" * 64, None, LAYERS[0].tolist())


def test_what_is_written_is_read(tmp_path):
    profile = replace(default_profile(), stop=(0.5, 0.5))
    profile_file(tmp_path, "camera").write(profile.encoded())
    assert profile_file(tmp_path, "camera").read() == profile
    CropStore(tmp_path).add([Crop(PIXELS, POSE, "L")])
    [crop], damaged = CropStore(tmp_path).crops()
    assert (crop.mark, crop.picture.tolist(), damaged) == ("L", PIXELS.tolist(), 0)
    learnt_file(tmp_path).write(Learnt("abc", Taught(Network(LAYERS), judge=Network(LAYERS[:1]))).encoded())
    assert [network and len(network.layers) for network in learnt_file(tmp_path).read().taught] == [
        2,
        None,
        None,
        1,
    ]


@pytest.mark.parametrize(
    ("file_in", "contents_of"),
    [
        (learnt_file, lambda learnt: (learnt.stock, [each.tolist() for each in learnt.taught.judge.layers])),
        (
            lambda folder: CropStore(folder).file("000001-6.png"),
            lambda crop: (crop.picture.tobytes(), crop.edge),
        ),
    ],
    ids=["model", "crop"],
)
def test_a_changed_byte_is_noticed_or_harmless(tmp_path, file_in, contents_of):
    sound, file, chance = file_in(RELEASED), file_in(tmp_path), Random(1)
    file.path.parent.mkdir(exist_ok=True)
    for place in range(0, len(content := sound.path.read_bytes()), 5):
        file.path.write_bytes(content[:place] + chance.randbytes(1) + content[place + 1 :])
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

    (file := learnt_file(tmp_path)).path.write_bytes(b"noise")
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
