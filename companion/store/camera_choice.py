"""Which camera the family has chosen. The choice belongs to this machine, so a copy leaves it out."""

from pathlib import Path
from typing import Literal

from msgspec import Struct, json

from companion.store.optional_files import OptionalFile


class CameraChoice(Struct, frozen=True):
    format: Literal[1]
    camera: str

    def encoded(self) -> bytes:
        return json.encode(self)


def camera_choice_file(folder: Path) -> OptionalFile[CameraChoice]:
    return OptionalFile(folder, "camera.json", json.Decoder(CameraChoice).decode)
