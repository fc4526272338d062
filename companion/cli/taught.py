"""The reader of `read` and `watch`, which knows a family's own dice if it is given their data folder."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli.output import words
from companion.messages import msg
from companion.store.crops import CropStore
from companion.store.optional_files import Unreadable
from companion.vision.crops import Crop, named_face
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from companion.vision.reader.taught import Taught

taught_dice_option = click.option(
    "--data-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Know the dice that were taught in this data folder.",
)


def reader_for(model: Model, data_dir: Path | None) -> Reader:
    """A reader that has learnt the folder's crops. Nothing there is changed, so a server may be using it."""
    reader = Reader(model)
    if data_dir:
        reader.taught = Taught([named_face(crop, model) for crop in _crops_in(CropStore(data_dir))])
    return reader


def _crops_in(store: CropStore) -> Iterator[Crop]:
    for file in map(store.file, store.names()):
        try:
            if crop := file.peek():
                yield crop
        except Unreadable:
            click.echo(words(msg("{file} is damaged, and is left out.", file=str(file.path))), err=True)
