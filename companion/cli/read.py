import time
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

import click
import cv2
import msgspec

from companion.cli.options import die_size_option
from companion.cli.output import json_flag, print_json, words, words_as_data
from companion.cli.taught import reader_for, taught_dice_option
from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.text import decoded
from companion.vision.annotation import annotated
from companion.vision.picture_files import load_photo
from companion.vision.reader.network import SHIPPED_MODEL, Model
from companion.vision.reader.reading import Die, Picture, Reading, Suspect

Seen = TypeVar("Seen", Die, Suspect)


class Job(msgspec.Struct):
    file: str
    die_size: Annotated[float, msgspec.Meta(gt=0, le=100_000)] | None = None
    dice: Annotated[int, msgspec.Meta(ge=0)] | None = None


@click.command()
@click.argument("images", nargs=-1)
@json_flag
@die_size_option
@click.option("--dice", type=click.IntRange(0), metavar="N", help="How many dice there should be.")
@click.option("--letters/--pips", default=None, help="The kind of dice. By default the picture decides.")
@click.option(
    "--jobs", type=click.File("rb"), help='Lines of {"file", "die_size", "dice"}, in place of IMAGES.'
)
@click.option(
    "--annotate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Draw what was seen into this folder.",
)
@click.option(
    "--model", type=click.Path(path_type=Path), default=SHIPPED_MODEL, help="A model made by `train`."
)
@taught_dice_option
def read(
    images: tuple[str, ...],
    as_json: bool,
    die_size: float | None,
    dice: int | None,
    letters: bool | None,
    jobs: BinaryIO | None,
    annotate: Path | None,
    model: Path,
    data_dir: Path | None,
) -> None:
    """Read the dice in JPEG, PNG or WebP pictures."""
    if bool(images) == bool(jobs):
        raise click.UsageError(words(msg("Give either pictures or --jobs.")))
    reader, refused = reader_for(Model.load(model), data_dir), False
    for name, job in _jobs_in(jobs) if jobs else ((image, Job(image)) for image in images):
        try:
            if isinstance(job, Refusal):
                raise job
            picture, scale = load_photo(Path(job.file))
            edge = job.die_size or die_size
            started = time.perf_counter()
            expected = dice if job.dice is None else job.dice
            reading = reader.read(picture, edge and edge / scale, expected, letters)
            ms = 1000 * (time.perf_counter() - started)
            if annotate:
                _save(annotated(picture, reading), annotate, Path(name).stem)
        except Refusal as refusal:
            refused = True
            _print_refusal(name, refusal, as_json)
        else:
            _print_reading(name, _enlarged(reading, scale), expected, ms, as_json)
    raise click.exceptions.Exit(int(refused))


def _jobs_in(file: BinaryIO) -> Iterator[tuple[str, Job | Refusal]]:
    try:
        lines = StringIO(decoded(file.read()), newline=None)
    except UnicodeDecodeError as error:
        raise Refusal(msg("{file} is not a text file.", file=file.name)) from error
    for number, line in enumerate(lines, start=1):
        try:
            if text := line.strip():
                job = msgspec.json.decode(text, type=Job, strict=False)
                yield job.file, job
        except (msgspec.DecodeError, RecursionError) as error:
            yield file.name, Refusal(msg("Line {line} is not a job: {cause}", line=number, cause=str(error)))


def _enlarged(reading: Reading, scale: float) -> Reading:
    """The reading in the file's own pixels, where the picture was decoded smaller."""

    def enlarged(seen: Seen) -> Seen:
        return replace(seen, x=seen.x * scale, y=seen.y * scale, size=seen.size * scale)

    dice, suspects = tuple(map(enlarged, reading.dice)), tuple(map(enlarged, reading.suspects))
    return replace(reading, dice=dice, suspects=suspects)


def _save(picture: Picture, folder: Path, stem: str) -> None:
    """Saves the picture under an unused name, so that no original or earlier result is overwritten."""
    paths = (folder / f"{stem}-read{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(path for path in paths if not path.exists()).write_bytes(
            cv2.imencode(".jpg", picture)[1].tobytes()
        )
    except OSError as error:
        raise Refusal(
            msg("Cannot write in {folder}: {cause}.", folder=str(folder), cause=str(error.strerror))
        ) from error


def _print_reading(name: str, reading: Reading, expected: int | None, ms: float, as_json: bool) -> None:
    if as_json:
        seen = {
            "dice": [_as_json(die) for die in reading.dice if not die.unknown],
            "unknown": [_place_of(die) for die in reading.dice if die.unknown],
            "suspects": list(map(_place_of, reading.suspects)),
        }
        print_json({"file": name, **seen, "sure": reading.sure, "ms": round(ms, 1)})
    elif reading.dice:
        click.echo(f"{name}: {' '.join(map(str, reading.dice))} ({words(_verdict(reading, expected))})")
    else:
        nothing = words(msg("no dice"))  # Before Python 3.12, a text inside an f-string is not extracted.
        click.echo(f"{name}: {nothing}")


def _verdict(reading: Reading, expected: int | None) -> Message:
    """Whether the reading is sure, and why not if no question mark shows that."""
    if reading.suspects:
        x, y = round(reading.suspects[0].x), round(reading.suspects[0].y)
        return msg("not sure: there may be another die at x {x}, y {y}", x=str(x), y=str(y))
    if expected is not None and expected != len(reading.dice):
        return nmsg("not sure: {n} die was expected", "not sure: {n} dice were expected", expected)
    return msg("sure") if reading.sure else msg("not sure")


def _print_refusal(name: str, refusal: Refusal, as_json: bool) -> None:
    if as_json:
        print_json({"file": name, "error": words_as_data(refusal.message)})
    else:
        click.echo(f"{name}: {words(refusal.message)}", err=True)


def _as_json(die: Die) -> dict[str, object]:
    flags = {flag: True for flag in ("doubtful", "leaning", "odd") if getattr(die, flag)}
    rivals = {"rivals": die.rivals} if die.rivals else {}
    return {"face": die.face, **_place_of(die), **flags, **rivals}


def _place_of(die: Die | Suspect) -> dict[str, float]:
    return {
        "x": round(die.x),
        "y": round(die.y),
        "size": round(die.size),
        "confidence": round(die.confidence, 4),
    }
