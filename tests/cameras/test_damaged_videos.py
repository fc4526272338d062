import os
import struct

import numpy as np
import pytest

from companion.cameras.capture import FFMPEG_OPTIONS
from companion.cameras.choice import camera_named
from companion.cameras.video import Damaged, VideoFile
from companion.messages import Refusal
from tests.videos import claim_size, damage, write_video


@pytest.fixture(scope="module")
def pictures():
    """Noise, so that all take as much room, with each one's number in a corner."""
    pictures = np.random.default_rng(0).integers(0, 256, (60, 48, 64, 3), np.uint8)
    pictures[:, :16, :16] = 4 * np.arange(60).reshape(-1, 1, 1, 1)
    return pictures


def play(path):
    frames = {}
    with pytest.raises(Damaged, match="damaged or cut short"):
        frames.update(VideoFile(path).numbered_frames())
    return frames


@pytest.mark.parametrize("name", ["film.avi", "film.mov", "film.mkv"])
def test_a_video_is_read_past_damage_and_its_frames_keep_their_places(tmp_path, pictures, name):
    damage(write_video(tmp_path / name, pictures), 0.3, 0.6)
    frames = play(tmp_path / name)
    lost = sorted(set(range(60)) - set(frames))
    assert 10 < len(lost) < 25
    for number in range(lost[-1] + 1, 60):
        assert frames[number].picture[:8, :8].mean() == pytest.approx(4 * number, abs=3)
        assert frames[number].seconds == pytest.approx(number / 30)


@pytest.mark.parametrize("name", ["film.avi", "film.mkv"])
def test_a_video_that_is_cut_short_is_said_to_be(tmp_path, pictures, name):
    whole = write_video(tmp_path / name, pictures).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) // 2])
    frames = play(tmp_path / name)
    assert 20 < len(frames) < 35


def test_a_clip_that_was_trimmed_without_loss_is_not_damaged(tmp_path, pictures):
    path = write_video(tmp_path / "film.mp4", pictures, codec="mp4v")
    data = bytearray(path.read_bytes())
    [ticks] = struct.unpack_from(">I", data, data.rindex(b"mdhd") + 16)
    struct.pack_into(">II", data, data.rindex(b"elst") + 12, 1000, ticks)  # A second, from a second in.
    path.write_bytes(data)
    assert len(list(VideoFile(path).unpaced_frames())) == 30


def test_a_vast_video_is_refused_as_a_camera(tmp_path, pictures):
    claim_size(write_video(tmp_path / "vast.avi", pictures[:2]), 16000, 8000)
    with pytest.raises(Refusal, match="too large"):
        camera_named(str(tmp_path / "vast.avi"))


def test_the_users_options_for_streams_are_left_as_they_were(tmp_path, pictures, monkeypatch):
    monkeypatch.setenv(FFMPEG_OPTIONS, "rtsp_transport;udp")
    camera_named(str(write_video(tmp_path / "film.avi", pictures[:2])))
    assert os.environ[FFMPEG_OPTIONS] == "rtsp_transport;udp"


def test_a_pause_in_an_mp4_is_no_damage(tmp_path, pictures):
    path = write_video(tmp_path / "film.mp4", pictures, codec="mp4v")
    data = bytearray(path.read_bytes())
    times = data.rindex(b"stts")
    [ticks] = struct.unpack_from(">I", data, times + 16)
    data[times + 8 : times + 20] = struct.pack(">7I", 3, 20, ticks, 1, 13 * ticks, 39, ticks)
    for box in (b"stts", b"stbl", b"minf", b"mdia", b"trak", b"moov"):
        size_at = data.rindex(box, 0, times + 4) - 4
        struct.pack_into(">I", data, size_at, struct.unpack_from(">I", data, size_at)[0] + 16)
    struct.pack_into(">I", data, data.rindex(b"elst") + 12, 2400)
    path.write_bytes(data)
    assert [number for number, _ in VideoFile(path).numbered_frames()] == list(range(60))


def test_an_mkv_that_lasts_longer_than_its_pictures_is_not_damaged_unless_it_ends_in_zeros(
    tmp_path, pictures
):
    path = write_video(tmp_path / "film.mkv", pictures)
    data = bytearray(path.read_bytes())
    struct.pack_into(">d", data, data.index(b"\x44\x89\x88") + 3, 3000)  # As when its sound goes on.
    path.write_bytes(data)
    assert len(list(VideoFile(path).unpaced_frames())) == 60
    damage(path, 0.6, 1)
    assert len(play(path)) < 45
