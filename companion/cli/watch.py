"""`watch`: the throws in a video."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from companion.cameras.video import Damaged, VideoFile
from companion.cli.options import die_size_option
from companion.cli.output import json_flag, print_json, words
from companion.messages import Message, msg
from companion.vision.reader.reader import Reader
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.trace import LOGGER
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher


@click.command()
@json_flag
@die_size_option
@click.option("--dice", type=click.IntRange(min=1), metavar="N", help="How many dice a throw should have.")
@click.option("--trace", is_flag=True, help="Say on standard error what was made of each frame.")
@click.argument("video", type=click.Path(path_type=Path, readable=False))
def watch(as_json: bool, die_size: float | None, dice: int | None, trace: bool, video: Path) -> None:
    """Report each throw in a video or a zip of frames, once."""
    if trace:
        handler = logging.StreamHandler()
        LOGGER.setLevel(logging.DEBUG)
        LOGGER.addHandler(handler)
        click.get_current_context().call_on_close(lambda: LOGGER.removeHandler(handler))
    throws = 0
    for throw in throws_in(VideoFile(video), Watcher(Reader(), die_size), Wanted(dice)):
        throws += 1
        if as_json:
            print_json({"frame": throw.frame, "faces": throw.reading.faces, "sure": throw.reading.sure})
        else:
            click.echo(words(described(throw)))
    if not throws and not as_json:
        click.echo(words(msg("No throw was seen.")))


def throws_in(video: VideoFile, watcher: Watcher, wanted: Wanted) -> Iterator[Throw]:
    """The watcher counts only the frames that it sees, so each throw is given the film's own number."""
    number, damage = 0, None
    try:
        for number, frame in video.numbered_frames():
            if throw := watcher.see(frame.picture, frame.seconds, wanted):
                yield replace(throw, frame=number)
    except Damaged as error:
        damage = error
    if throw := watcher.unfinished():
        yield replace(throw, frame=number)
    if damage:
        raise damage


def described(throw: Throw) -> Message:
    faces = " ".join(map(str, throw.reading.faces))
    if throw.reading.sure:
        return msg("Frame {frame}: {faces}", frame=throw.frame, faces=faces)
    return msg("Frame {frame}: {faces} (not sure)", frame=throw.frame, faces=faces)
