"""`watch`: the throws in a video."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import click
import cv2

from companion.cameras.video import Damaged, VideoFile
from companion.cli.options import die_size_option
from companion.cli.output import json_flag, print_json, words
from companion.messages import Message, Refusal, msg
from companion.vision.reader.reader import Reader
from companion.vision.watcher.drawing import Drawing
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.trace import LOGGER
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher

Report = tuple[int, Throw]  # With the number of the frame that brought it.


@click.command()
@json_flag
@die_size_option
@click.option("--dice", type=click.IntRange(min=1), metavar="N", help="How many dice a throw should have.")
@click.option("--trace", is_flag=True, help="Say on standard error what was made of each frame.")
@click.option(
    "--draw",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Draw the arms, tracks and verdicts into this new .mp4 or .avi.",
)
@click.argument("video", type=click.Path(path_type=Path, readable=False))
def watch(
    as_json: bool, die_size: float | None, dice: int | None, trace: bool, draw: Path | None, video: Path
) -> None:
    """Report each throw in a video or a zip of frames, once."""
    context, film = click.get_current_context(), VideoFile(video)
    if trace:
        handler = logging.StreamHandler()
        LOGGER.setLevel(logging.DEBUG)
        LOGGER.addHandler(handler)
        context.call_on_close(lambda: LOGGER.removeHandler(handler))
    if draw and draw.exists():
        raise Refusal(msg("{path} already exists.", path=str(draw)))
    drawing = context.with_resource(closing(Drawing(draw, _pace_of(film)))) if draw else None
    cv2.setNumThreads(1)  # The pictures that it compares are too small to share out.
    throws = 0
    for frame, throw in throws_in(film, Watcher(Reader(), die_size), Wanted(dice), drawing):
        throws += 1
        if as_json:
            print_json({"frame": frame, "faces": throw.reading.faces, "sure": throw.reading.sure})
        else:
            click.echo(words(described(frame, throw)))
    if not throws and not as_json:
        click.echo(words(msg("No throw was seen.")))


def throws_in(
    video: VideoFile, watcher: Watcher, wanted: Wanted, drawing: Drawing | None = None
) -> Iterator[Report]:
    """The last word on each throw. The damage of a film is raised once all its throws have been given."""
    damage: list[Damaged] = []

    def reports() -> Iterator[Report]:
        number = 0
        try:
            for number, frame in video.numbered_frames():
                verdict = watcher.see(frame.picture, frame.seconds, wanted)
                if drawing:
                    drawing.add(frame.picture, number, watcher, verdict)
                if isinstance(verdict, Throw):
                    yield number, verdict
        except Damaged as error:
            damage.append(error)
        if throw := watcher.unfinished():
            yield number, throw

    yield from last_words(reports())
    if damage:
        raise damage[0]


def last_words(reports: Iterable[Report]) -> Iterator[Report]:
    """A report that is not sure is held back, since later evidence may mend it or rule it out."""
    held: list[Report] = []
    for frame, throw in reports:
        yield from (each for each in held if each[1].number != throw.number)
        held = [] if throw.reading.sure or throw.is_unlikely else [(frame, throw)]
        if throw.reading.sure:
            yield frame, throw
    yield from held


def described(frame: int, throw: Throw) -> Message:
    faces = " ".join(map(str, throw.reading.faces))
    if throw.reading.sure:
        return msg("Frame {frame}: {faces}", frame=frame, faces=faces)
    return msg("Frame {frame}: {faces} (not sure)", frame=frame, faces=faces)


def _pace_of(film: VideoFile) -> float:
    """The frames a second at the film's start."""
    with closing(film.unpaced_frames()) as frames:
        first, *others = (frame.seconds for frame in islice(frames, 10))
    return len(others) / (others[-1] - first) if others and others[-1] > first else 1
