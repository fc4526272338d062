import json
import subprocess

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cameras.video import VideoFile
from companion.cli import main
from tests.gestures import Tray
from tests.rig import COMMAND
from tests.sensor import FPS
from tests.videos import claim_size, damage, write_video


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *map(str, arguments)])


def throws_in(*arguments):
    result = watch("--json", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("nocreative-1.mp4", []),
        ("imciechan-1.mp4", ["--dice", 3]),
        ("unr-tirada-2.mp4", ["--dice", 5, "--die-size", 60]),
    ],
)
def test_real_throws_are_reported_right_and_once_while_they_lie_there(shared, name, flags):
    labels = map(json.loads, (shared / "videos/labels.jsonl").read_text().splitlines())
    rolls = next(label["rolls"] for label in labels if label["file"] == name)
    throws = throws_in(*flags, shared / "videos" / name)
    assert [sorted(throw["faces"]) for throw in throws] == [roll["faces"] for roll in rolls]
    for throw, roll in zip(throws, rolls, strict=True):
        assert throw.keys() == {"frame", "faces", "sure"}
        assert roll["rest_frame"] <= throw["frame"] <= roll["until_frame"]


def test_the_trace_says_why_a_throw_was_taken_and_leaves_the_json_alone(shared):
    command = [*COMMAND, "watch", "--json", "--trace", "--die-size", "36", shared / "videos/imciechan-1.mp4"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert f"frame {json.loads(done.stdout)['frame']}: " in done.stderr
    assert all(
        words in done.stderr
        for words in ("frame 0: ", ": rolling", "is new: its place", "% roll ", "% no throw", "(+")
    )


def test_a_throw_of_the_wrong_number_of_dice_is_marked(shared):
    assert "(not sure)" in watch("--dice", 2, "--die-size", 36, shared / "videos/imciechan-1.mp4").output


@pytest.mark.parametrize("size", [(2, 2), (64, 48), (2000, 4)])
def test_a_video_without_dice_says_so_whatever_its_shape(tmp_path, size):
    writer = cv2.VideoWriter(str(tmp_path / "noise.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 30, size)
    for picture in np.random.default_rng(0).integers(0, 256, (3, size[1], size[0], 3), np.uint8).repeat(6, 0):
        writer.write(picture)
    writer.release()
    assert watch(tmp_path / "noise.avi").output == "No throw was seen.\n"
    assert throws_in(tmp_path / "noise.avi") == []


@pytest.mark.parametrize(("name", "cause"), [("missing.mp4", "no video file"), ("empty.mp4", "not a video")])
def test_a_bad_file_is_refused_by_name(tmp_path, name, cause):
    (tmp_path / "empty.mp4").touch()
    result = watch(tmp_path / name)
    assert result.exit_code == 1
    assert name in result.output
    assert cause in result.output


def test_damage_is_named_and_the_throw_after_it_has_its_own_frame(tmp_path):
    pictures = []
    tray = Tray(lambda picture, _: pictures.append(picture))
    tray.wait(3), tray.throw(2, 5), tray.wait(0.6)
    video = write_video(tmp_path / "throw.avi", pictures, FPS)
    [throw] = throws_in("--die-size", 36, video)
    damage(video, 0.1, 0.25)
    done = subprocess.run([*COMMAND, "watch", "--json", "--die-size", "36", video], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)) == (1, throw)
    assert b"throw.avi is damaged" in done.stderr


def test_a_vast_video_is_refused(tmp_path):
    video = write_video(tmp_path / "vast.avi", [np.zeros((48, 64, 3), np.uint8)] * 2)
    claim_size(video, 16000, 8000)
    result = watch(video)
    assert result.exit_code == 1
    assert "16000×8000 is too large" in result.output


@pytest.mark.parametrize("flags", [["--dice", 0], ["--die-size", 0], ["--die-size", "nan"]])
def test_an_impossible_number_is_a_usage_error(flags):
    assert watch(*flags, "any.mp4").exit_code == 2


@pytest.fixture
def film(tmp_path):
    """A die is slid aside, and then three are thrown, the last of them long after the others."""
    pictures = []
    tray = Tray(lambda picture, _: pictures.append(picture))
    tray.lay(1, 4, 5), tray.wait(0.6), tray.slide_aside(tray.dice[:1]), tray.wait(1)
    tray.throw(2, 3), tray.wait(2.5), tray.throw(6, leave=tray.dice), tray.wait()
    return write_video(tmp_path / "film.avi", pictures, FPS)


def test_a_throw_in_parts_is_reported_once_and_dice_that_were_moved_are_not(film):
    assert [(sorted(each["faces"]), each["sure"]) for each in throws_in("--dice", 3, film)] == [
        ([2, 3, 6], True)
    ]


@pytest.mark.parametrize("name", ["drawn.mp4", "drawn.AVI"])
def test_arms_and_tracks_are_drawn_into_a_video_of_the_same_length(film, tmp_path, name):
    assert len(throws_in("--dice", 3, "--draw", tmp_path / name, film)) == 1
    plain, drawn = (list(VideoFile(path).unpaced_frames()) for path in (film, tmp_path / name))
    assert drawn[-1].seconds == pytest.approx(plain[-1].seconds, abs=0.01)
    below_the_words = np.s_[plain[0].picture.shape[0] // 4 :]
    changed = [
        (cv2.absdiff(a.picture, b.picture)[below_the_words].max(axis=2) > 40).mean()
        for a, b in zip(plain, drawn, strict=True)
    ]
    assert changed[0] < 0.001 < changed[-1] < 0.05 < max(changed)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("film.avi", "already exists"), ("drawn.gif", "must end in"), ("no/drawn.avi", "cannot be written")],
)
def test_a_drawing_that_cannot_be_made_is_refused_and_harms_nothing(film, tmp_path, name, cause):
    before = film.read_bytes()
    result = watch("--draw", tmp_path / name, film)
    assert (result.exit_code, cause in result.output, film.read_bytes()) == (1, True, before)
