"""A Pi camera's lens. It focuses when asked and then stays: continuous focus would chase every hand."""

from typing import Any

METADATA_SECONDS = 1.5
LONGEST_SCAN = 150  # Frames.
USUAL_POSITION = 2.5  # One over the 40 cm at which the camera is meant to hang.

# libcamera's values of AfMode, AfTrigger and AfState.
MANUAL, WHEN_ASKED = 0, 1
START = 0
FOCUSED, FAILED = 2, 3


class Lens:
    def __init__(self, camera: Any) -> None:
        self.is_motorised = "AfMode" in camera.camera_controls
        self.position = USUAL_POSITION
        self._camera, self._looks_left = camera, 0

    def hold(self, position: float) -> None:
        """Fixes the focus. That also resets `AfState`, so the next scan does not seem over at its start."""
        self.position, self._looks_left = position, 0
        if self.is_motorised:
            self._camera.set_controls({"AfMode": MANUAL, "LensPosition": position})

    def scan(self) -> None:
        if self.is_motorised:
            self._camera.set_controls({"AfMode": WHEN_ASKED, "AfTrigger": START})
            self._looks_left = LONGEST_SCAN

    def is_scanning(self) -> bool:
        """Whether a focus scan goes on. At its end the focus is fixed: where it was, if the scan failed."""
        if self._looks_left:
            self._looks_left -= 1
            metadata = self._camera.capture_metadata(wait=METADATA_SECONDS)
            if metadata.get("AfState") == FOCUSED:
                self.hold(metadata["LensPosition"])
            elif metadata.get("AfState") == FAILED or not self._looks_left:
                self.hold(self.position)  # A failed scan, as on plain felt, ends anywhere.
        return self._looks_left > 0
