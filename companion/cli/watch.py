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
from companion.cli.taught import reader_for, taught_dice_option
from companion.messages import Message, Refusal, msg
from companion.vision.reader.network import Model
from companion.vision.watcher.drawing import Drawing
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.trace import LOGGER
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher

Report = tuple[int, Throw]  # The number of the frame at which the throw was reported, and the throw.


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
@taught_dice_option
@click.argument("video", type=click.Path(path_type=Path, readable=False))
def watch(
    as_json: bool,
    die_size: float | None,
    dice: int | None,
    trace: bool,
    draw: Path | None,
    data_dir: Path | None,
    video: Path,
) -> None:
    """Report each throw in a video or a zip of frames, once."""
    context, video_file = click.get_current_context(), VideoFile(video)
    if trace:
        handler = logging.StreamHandler()
        LOGGER.setLevel(logging.DEBUG)
        LOGGER.addHandler(handler)
        context.call_on_close(lambda: LOGGER.removeHandler(handler))
    if draw and draw.exists():
        raise Refusal(msg("{path} already exists.", path=str(draw)))
    drawing = context.with_resource(closing(Drawing(draw, _frame_rate(video_file)))) if draw else None
    cv2.setNumThreads(1)  # The pictures that it compares are too small to gain from threads.
    watcher, throws = Watcher(reader_for(Model.load(), data_dir), die_size), 0
    for frame, throw in throws_in(video_file, watcher, Wanted(dice), drawing):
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
    """Yields the final report of each throw. If the video is damaged, that is raised after the last."""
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

    yield from final_reports(reports())
    if damage:
        raise damage[0]


def final_reports(reports: Iterable[Report]) -> Iterator[Report]:
    """Yields sure reports at once. An unsure one waits, since later evidence may correct or withdraw it."""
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


def _frame_rate(video_file: VideoFile) -> float:
    """The frames a second at the start of the video."""
    with closing(video_file.unpaced_frames()) as frames:
        first, *others = (frame.seconds for frame in islice(frames, 10))
    return len(others) / (others[-1] - first) if others and others[-1] > first else 1
