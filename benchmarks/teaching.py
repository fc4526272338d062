"""Does teaching help? `.venv/bin/python -m benchmarks.teaching [FOLDER_OF_LABELLED_PHOTOS]`."""

import json
import resource
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from companion.rendering.chance import Chance
from companion.table.setup.teaching import Teaching
from companion.training.checked_refit import checked_refit
from companion.training.effort import Effort
from companion.vision.crops import crop_of
from companion.vision.picture_files import load_picture
from companion.vision.reader.network import Model
from companion.vision.reader.poses import upright
from companion.vision.reader.reader import Reader
from companion.vision.tray.laid_dice import on_their_tops
from tests import odd_dice

STOCK = Model.load()
STYLES = {
    "a paw for the 6": odd_dice.PAW_FOR_SIX,
    "a shield for the 1": odd_dice.SHIELD_FOR_ONE,
    "numerals": odd_dice.NUMERALS,
}
THROWS, DICE = 100, 5
SOURCES = ("burak-cctv", "matteo-webcam", "byler-grey")


def tally(model, throws):
    reader, right, wrong, count = Reader(model), 0, 0, 0
    for picture, edge, faces in throws:
        reading = reader.read(picture, edge, len(faces))
        is_right = sorted(reading.faces, key=str) == sorted(faces)
        right, wrong, count = (
            right + (reading.sure and is_right),
            wrong + (reading.sure and not is_right),
            count + 1,
        )
    return f"{right} right, {count - right - wrong} asked, {wrong} wrong"


def report(name, crops, **tests):
    started = time.process_time()
    outcome = checked_refit(STOCK, STOCK, crops, Effort())
    print(f"{name}: {len(crops)} crops, {time.process_time() - started:.0f} s, {outcome.verdict.name}")
    print(f"  held back: {outcome.before} -> {outcome.after}")
    if outcome.taught:
        print("  taught:", *(name for name, network in outcome.taught._asdict().items() if network))
    for test, throws in tests.items():
        after = tally(outcome.taught.upon(STOCK), throws()) if outcome.taught else "not adopted"
        print(f"  {test}: {tally(STOCK, throws())} -> {after}", flush=True)


def on_renders():
    """As on the page: the empty tray, and one picture of five dice for each face."""
    for name, style in STYLES.items():
        chance = Chance(7)
        teaching, crops = Teaching(odd_dice.photo(style, [], chance), STOCK), []
        for face in range(1, 7):
            crops += teaching.crops_in(odd_dice.photo(style, [face] * DICE, chance), str(face))
        faces = chance.integers(1, 7, (THROWS, DICE)).tolist()
        report(name, crops, throws=[(odd_dice.photo(style, f, chance), odd_dice.EDGE, f) for f in faces].copy)


def on_photos(folder):
    """Every other photo of one camera is taught, as if each of its throws had been confirmed."""
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]

    def throws_in(photos):
        return lambda: (
            (load_picture(folder / each["file"]), each["die_px"], each["faces"]) for each in photos
        )

    for source in SOURCES:
        own = [each for each in labels if each["file"].startswith(source) and each.get("centres")]
        others = [
            each for each in labels if not each["file"].startswith(source) and each["group"] == "overhead"
        ]
        crops = []
        for each in own[::2]:
            picture, dice = load_picture(folder / each["file"]), np.array(each["centres"])
            poses = on_their_tops(picture, upright(dice[:, 1:], each["die_px"]), STOCK)
            crops += [
                crop_of(picture, pose, str(int(face))) for pose, face in zip(poses, dice[:, 0], strict=True)
            ]
        report(source, crops, own=throws_in(own[1::2]), others=throws_in(others))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    on_photos(Path(sys.argv[1])) if sys.argv[1:] else on_renders()
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
