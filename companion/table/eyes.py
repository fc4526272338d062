"""How each camera is best looked through: its calibration, and what has been learnt of the family's dice."""

from dataclasses import dataclass
from pathlib import Path

from companion.cameras.camera import Camera, Frame
from companion.table.live import LiveTable
from companion.vision.reader import Reader
from companion.vision.reading import Picture
from companion.vision.tray import Spot
from companion.vision.watcher import Throw


@dataclass(frozen=True, eq=False)
class Sight:
    """What a watcher is made from, in the pixels of the corrected picture. A new sight needs a new watcher."""

    reader: Reader
    die_size: float | None = None
    stop: Spot | None = None  # A die that is placed here says `stop`.


class Eyes:
    def __init__(self, table: LiveTable, folder: Path) -> None:
        self.sight = Sight(Reader())

    def look(self, camera: Camera, frame: Frame) -> Picture | None:
        """The corrected picture, or None while the camera is lent to calibration or teaching."""
        return frame.picture

    def played(self, throw: Throw) -> None:
        """This throw is the table's last move, die for die. If it is corrected, that is a lesson."""

    def asked(self, throw: Throw | None) -> None:
        """This throw awaits a tap, which will be a lesson. None withdraws the question."""

    def close(self) -> None:
        pass
