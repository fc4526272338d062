"""Is a logo learnt from three answers? `.venv/bin/python -m benchmarks.teaching [PHOTO_FOLDER...]`."""

import json
import sys
import time
from collections import Counter, defaultdict
from math import dist
from pathlib import Path
from random import Random

import cv2
import numpy as np

from companion.rendering.rng import Rng
from companion.table.setup.teaching import Teaching
from companion.vision.crops import crop_of, named_face
from companion.vision.picture_files import load_picture
from companion.vision.reader.network import Model
from companion.vision.reader.poses import upright
from companion.vision.reader.reader import Reader
from companion.vision.reader.taught import Taught
from companion.vision.tray.laid_dice import on_their_tops
from tests import odd_dice

MODEL = Model.load()
STYLES = {"a paw for the 6": (odd_dice.PAW_FOR_SIX, 6), "a shield for the 1": (odd_dice.SHIELD_FOR_ONE, 1)}
ANSWERS, DRAWS, THROWS, DICE = 3, 20, 100, 5


def reader_taught(crops):
    reader = Reader(MODEL)
    reader.taught = Taught([named_face(crop, MODEL) for crop in crops])
    return reader


def verdict(is_right, is_sure):
    return "wrong" if is_sure and not is_right else "right" if is_sure else "asked"


def on_renders():
    for name, (style, face) in STYLES.items():
        rng = Rng(7)
        teaching = Teaching(odd_dice.photo(style, [], rng), MODEL)
        crops = teaching.crops_in(odd_dice.photo(style, [face] * ANSWERS, rng), str(face))
        throws = [(f, odd_dice.photo(style, f, rng)) for f in rng.integers(1, 7, (THROWS, DICE)).tolist()]
        for state, reader in (("stock", Reader(MODEL)), ("taught", reader_taught(crops))):
            readings = ((faces, reader.read(picture, odd_dice.EDGE, DICE)) for faces, picture in throws)
            print(name, state, dict(Counter(verdict(r.faces == faces, r.sure) for faces, r in readings)))


def verdicts(reader, photo):
    """Of each labelled die."""
    dice = reader.read(photo["picture"], photo["die_px"], len(photo["faces"])).dice
    for face, *place in photo["centres"]:
        die = next((die for die in dice if dist(place, (die.x, die.y)) < 0.6 * photo["die_px"]), None)
        yield verdict(die.face == face, not die.doubtful) if die else "missed"


def answer(photo, centre):
    face, *place = centre
    [pose] = on_their_tops(photo["picture"], upright(np.array([place]), photo["die_px"]), MODEL)
    return crop_of(photo["picture"], pose, str(face))


def on_a_logo(logo, photos, others):
    """Three of its faces are drawn at random, and the photos that hold none of them are read."""
    stock = {photo["file"]: list(verdicts(Reader(MODEL), photo)) for photo in photos + others}
    faces = [(photo, centre) for photo in photos for centre in photo["centres"] if centre[0] == logo]
    tallies, worse, seconds = defaultdict(Counter), 0, 0
    for draw in range(DRAWS):
        answered, started = Random(draw).sample(faces, ANSWERS), time.process_time()
        reader = reader_taught(answer(*each) for each in answered)
        seconds += time.process_time() - started
        unseen = [photo for photo in photos if not any(photo is taught for taught, _ in answered)]
        for photo in unseen + others[draw::DRAWS]:
            outcomes = zip(photo["centres"], stock[photo["file"]], verdicts(reader, photo), strict=True)
            for (face, *_), before, after in outcomes:
                kind = "logos" if photo["group"] == "logo" and face == logo else "pips"
                tallies[kind, "stock"][before] += 1
                tallies[kind, "taught"][after] += 1
                worse += kind == "pips" and after not in (before, "right")
    print(f"a logo for the {logo}: {len(faces)} faces, {1000 * seconds / DRAWS / ANSWERS:.0f} ms an answer")
    for name, tally in sorted(tallies.items()):
        print(" ", *name, dict(tally), f"{tally['right'] / tally.total():.1%} right")
    print("  pip dice that read worse:", worse)


def on_photos(folders):
    photos = [
        label | {"picture": load_picture(folder / label["file"])}
        for folder in folders
        for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
        if label["centres"]
    ]
    others = [photo for photo in photos if photo["group"] != "logo"]
    for logo in (1, 6):
        on_a_logo(logo, [photo for photo in photos if f"logo-is-{logo}" in photo["tags"]], others)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    on_photos(map(Path, sys.argv[1:])) if sys.argv[1:] else on_renders()
