"""Costs and false alarms: `.venv/bin/python -m benchmarks.calibration [FOLDER_OF_LABELLED_PHOTOS]`."""

import json
import sys
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from companion.store.profiles import default_profile
from companion.table.camera.calibrated_view import CalibratedView
from companion.vision.picture_files import load_picture
from companion.vision.tray.advice import advice_on
from companion.vision.tray.geometry import Spot
from companion.vision.tray.landmarks import is_displaced, landmarks_of

FIXED_CAMERAS = ("kingjacker-pi", "burak-cctv", "koryakin-machine", "matteo-webcam")
SHIFTS = (0, 0.01, 0.04)
FRAMES = 300


def cost():
    picture = np.random.default_rng(1).integers(256, size=(960, 1280, 3), dtype=np.uint8)
    corners = (0.2, 0.15), (0.8, 0.15), (0.9, 0.85), (0.1, 0.85)
    for die_share in (0.05, 0.08):
        profile = replace(
            default_profile(), corners=corners, die_share=die_share, landmarks=landmarks_of(picture)
        )
        viewpoint, started = CalibratedView(profile, picture.shape), time.process_time()
        for number in range(FRAMES):
            viewpoint.keep_an_eye_on(picture, number / 30)
            height, width, _ = viewpoint.straightened(picture).shape
        ms = 1000 * (time.process_time() - started) / FRAMES
        print(f"1280x960 to {width}x{height}, dice of {viewpoint.die_size:.0f} px: {ms:.1f} ms a frame")


def on_photos(folder):
    """A camera's empty tray is the median of its photos."""
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    labels = [each for each in labels if each["group"] in ("overhead", "tiny") and each.get("centres")]
    for source in FIXED_CAMERAS:
        photos = [load_picture(folder / each["file"]) for each in labels if each["file"].startswith(source)][
            :20
        ]
        empty = landmarks_of(np.median(photos, axis=0).astype(np.uint8))
        for shift in SHIFTS:
            shifted = (np.roll(photo, round(shift * photo.shape[1]), axis=1) for photo in photos)
            moved = sum(is_displaced(empty, landmarks_of(photo)) for photo in shifted)
            print(f"{source}, shifted by {shift:.0%}: {moved} of {len(photos)} have moved")
    overhead = [each for each in labels if each["group"] == "overhead"]
    advised = Counter(
        advice.id
        for each in overhead
        for advice in advice_on(
            load_picture(folder / each["file"]),
            [Spot(x, y, each["die_px"] / 2) for _, x, y in each["centres"]],
        )
    )
    print(f"Advice on {len(overhead)} overhead photos:", dict(advised))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    on_photos(Path(sys.argv[1])) if sys.argv[1:] else cost()
