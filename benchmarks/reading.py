"""The reader's accuracy and speed: `.venv/bin/python -m benchmarks.reading FOLDER_OF_LABELLED_PHOTOS`."""

import json
import sys
import time
from collections import Counter, defaultdict
from itertools import pairwise
from math import dist
from pathlib import Path
from statistics import mean, median

import cv2
from threadpoolctl import threadpool_limits

from benchmarks import mishaps, printed_throws
from companion.rendering.rng import Rng
from companion.rendering.styles import NUMBERED, WITH_A_W, WITH_A_WILD
from companion.vision.picture_files import load_picture
from companion.vision.reader.marks import plain_mark
from companion.vision.reader.reader import Reader
from tests.pictures import EDGE, FONTS

BANDS = (0, 0.5, 0.85, 0.95, 0.99, 1.01)

read = Reader().read


def judged(reading, faces):
    right = sorted(str(die.face) for die in reading.dice if not die.unknown) == sorted(map(str, faces))
    sure = int(reading.sure)
    return Counter(photos=1, right=int(right), hands_free=sure * right, sure_but_wrong=sure * (not right))


def accuracy(photos):
    by_source, dice = defaultdict(Counter), []
    for label, picture in photos:
        reading = read(picture, label["die_px"], len(label["faces"]))
        by_source[label["group"], label["file"].split("/")[0]].update(judged(reading, label["faces"]))
        for die in reading.dice if label["centres"] else ():
            there = [
                face for face, *at in label["centres"] if dist(at, (die.x, die.y)) < 0.6 * label["die_px"]
            ]
            dice.append((die.confidence, die.face in there))
    for (group, source), tally in sorted(by_source.items()):
        print(group, source, dict(tally))
    for low, high in pairwise(BANDS):
        if band := [die for die in dice if low <= die[0] < high]:
            confidence, right = map(mean, zip(*band, strict=True))
            print(f"confidence from {low}: {len(band)} dice, mean {confidence:.2%}, right {right:.2%}")


def lettered(name, throws, letters=True):
    tally, times = Counter(), []
    for picture, die_size, marks in throws:
        faces = ["." if letters and mark in "1." else plain_mark(mark) for mark in marks]
        reading, spent = timed(read, picture, die_size, len(faces), letters)
        tally.update(judged(reading, faces))
        times.append(spent)
    print(f"renders of three {name}, in {len(FONTS)} fonts:", dict(tally), f"mean {mean(times):.1f} ms")


def leaning_and_glare():
    leaning = [read(picture, EDGE, 3) for picture in mishaps.leaning_dice()]
    print(f"of {len(leaning)} dice that lean by 34°, read as flat:", sum(each.sure for each in leaning))
    in_glare = (judged(read(picture, EDGE, 3), faces) for picture, faces in mishaps.dice_in_glare())
    print("throws with a die in glare:", dict(sum(in_glare, Counter())))


def timed(function, *arguments):
    started = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - started)


def milliseconds(function, *arguments):
    return timed(function, *arguments)[1]


def speed(photos):
    detector, times = cv2.SimpleBlobDetector_create(), defaultdict(list)
    for label, picture in photos:
        times["baseline, SimpleBlobDetector"].append(milliseconds(detector.detect, picture))
        times["calibrated"].append(milliseconds(read, picture, label["die_px"], len(label["faces"])))
        times["blind"].append(milliseconds(read, picture))
    for seed in range(10):
        specks = Rng(seed).integers(0, 255, (160, 213, 3), "uint8")
        busy = cv2.resize(specks, (1280, 960), interpolation=cv2.INTER_CUBIC)
        times["calibrated, 1280x960 of pip-sized noise"].append(milliseconds(read, busy, 40, 3))
        times["baseline on that noise"].append(milliseconds(detector.detect, busy))
    for name, all_ms in times.items():
        print(f"{name}: mean {mean(all_ms):.1f} ms, median {median(all_ms):.1f}, most {max(all_ms):.0f}")
    for name, other in (("calibrated", "baseline, SimpleBlobDetector"), ("blind", "calibrated")):
        of_means, of_medians = (middle(times[name]) / middle(times[other]) for middle in (mean, median))
        print(f"{name} over {other}: {of_means:.2f} by the means, {of_medians:.2f} by the medians")


folder = Path(sys.argv[1])
labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
photos = [(label, load_picture(folder / label["file"])) for label in labels if label["faces"]]
cv2.setNumThreads(1)
with threadpool_limits(1):
    accuracy(photos)
    lettered("letter dice", printed_throws.throws())
    lettered("letter dice with a W", printed_throws.throws(WITH_A_W))
    lettered("letter dice with WILD", printed_throws.throws(WITH_A_WILD))
    lettered("numeral dice", printed_throws.throws(NUMBERED), letters=False)
    leaning_and_glare()
    speed([(label, picture) for label, picture in photos if label["group"] == "overhead"])
