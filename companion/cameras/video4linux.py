"""The cameras that Linux lists. Nothing is opened, so it is safe to ask while one is in use."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LISTED = Path("/sys/class/video4linux")
RIBBON_RECEIVERS = ("unicam", "rp1-cfe")  # Up to the Pi 4, and from the Pi 5. Listed once a sensor answers.
WEBCAM_BUSES = ("usb", "pci", None)  # A program that poses as a camera is on none.


@dataclass(frozen=True)
class Node:
    """A /dev/videoN. A Pi has a dozen with no camera at all, for its codecs and its image processor."""

    number: int
    name: str
    bus: str | None
    place: int  # Its index among the nodes of its device.

    @property
    def is_a_webcam(self) -> bool:
        return self.bus in WEBCAM_BUSES and self.place % 2 == 0  # Every other one carries only metadata.

    @property
    def is_a_ribbon_camera(self) -> bool:
        return self.name.startswith(RIBBON_RECEIVERS)


def nodes() -> list[Node]:
    found = []
    for folder in LISTED.glob("video*"):
        with suppress(OSError, ValueError):  # It was unplugged just now.
            found.append(_node_in(folder))
    return sorted(found, key=lambda node: node.number)


def webcam_node(index: int) -> int | None:
    """The node to open: `index` if it is a webcam's, or else the nth webcam's. Never a ribbon camera's."""
    listed = nodes()
    webcams = [node.number for node in listed if node.is_a_webcam]
    if index not in webcams and index < len(webcams):
        return webcams[index]
    return None if any(node.number == index and node.is_a_ribbon_camera for node in listed) else index


def _node_in(folder: Path) -> Node:
    bus = folder / "device" / "subsystem"
    return Node(
        number=int(folder.name.removeprefix("video")),
        name=(folder / "name").read_text(errors="replace"),
        bus=bus.resolve().name if bus.exists() else None,
        place=int((folder / "index").read_text()),
    )
