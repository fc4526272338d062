"""The labelled crops of the family's dice: a PNG file each, with its mark and pose in a text chunk."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct, json
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.store.faults import faults
from companion.store.files import set_aside
from companion.store.optional_files import OptionalFile, Unreadable
from companion.vision.crops import NAMES, Crop

FOLDER = "dice"
MOST_OF_A_MARK = 40  # Beyond this the oldest go.
NAME = rf"[0-9]{{6,}}-[{NAMES}]\.png"
NETWORKS = "learnt.npz"  # What an earlier release fitted to the crops. It suits only that release's model.
_CHUNK = "dice-companion"

Row = tuple[float, float, float]


class Label(Struct, frozen=True):
    format: Literal[1]
    mark: str
    pose: tuple[Row, Row]


class CropStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._last_number = self._highest_number()

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Blocks the adding of crops while the files are replaced."""
        with self._lock:
            yield
            self._last_number = max(self._last_number, self._highest_number())

    def names(self) -> list[str]:
        """The crops' file names, oldest first."""
        return sorted(
            path.name for path in (self._folder / FOLDER).glob("*.png") if re.fullmatch(NAME, path.name)
        )

    def by_mark(self) -> dict[str, list[str]]:
        names = self.names()
        return {mark: [name for name in names if name.endswith(f"{mark}.png")] for mark in NAMES}

    def add(self, crops: Iterable[Crop]) -> list[str]:
        added = []
        with self._lock:
            for crop in crops:
                self._last_number += 1
                added.append(f"{self._last_number:06}-{crop.mark}.png")
                self.file(added[-1]).write(_encoded(crop))
            self.remove(name for names in self.by_mark().values() for name in names[:-MOST_OF_A_MARK])
        return added

    def remove(self, names: Iterable[str]) -> None:
        for name in set(names).intersection(self.names()):
            self.file(name).write(None)

    def read(self, names: Iterable[str]) -> tuple[dict[str, Crop], int]:
        """The readable crops by name, and the number of damaged ones, which are set aside."""
        crops, damaged = {}, 0
        for name in names:
            try:
                crops[name] = self.file(name).read()
            except Unreadable:
                damaged += 1
        return {name: crop for name, crop in crops.items() if crop}, damaged

    def file(self, name: str) -> OptionalFile[Crop]:
        return OptionalFile(self._folder, f"{FOLDER}/{name}", _decoded)

    def _highest_number(self) -> int:
        return max((int(name.partition("-")[0]) for name in self.names()), default=0)


def retire_networks(folder: Path) -> bool:
    """Sets aside the networks that an earlier release fitted. Returns whether there were any."""
    if were_there := (folder / NETWORKS).exists():
        with faults():
            set_aside(folder, folder / NETWORKS, reason="replaced")
    return were_there


def _encoded(crop: Crop) -> bytes:
    label, buffer = PngInfo(), BytesIO()
    label.add_text(_CHUNK, json.encode(Label(1, crop.mark, crop.pose.tolist())).decode())
    Image.fromarray(crop.picture[..., ::-1]).save(buffer, "PNG", pnginfo=label)
    return buffer.getvalue()


def _decoded(content: bytes) -> Crop:
    Image.open(BytesIO(content), formats=["PNG"]).verify()  # Decoding alone skips the pixels' checksum.
    image = Image.open(BytesIO(content), formats=["PNG"])
    label = json.decode(image.info[_CHUNK], type=Label)
    crop = Crop(
        np.asarray(image.convert("RGB"))[..., ::-1].copy(), np.array(label.pose, np.float32), label.mark
    )
    if label.mark not in set(NAMES) or not 1 < crop.edge < image.width:
        raise ValueError(label)
    return crop
