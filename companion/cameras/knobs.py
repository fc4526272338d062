"""The controls of each kind of device."""

from dataclasses import dataclass
from typing import Any

import cv2

from companion.cameras.controls import Settings

METADATA_SECONDS = 1.5
MANUAL_FOCUS, FOCUS_WHEN_ASKED, START_FOCUSING = 0, 1, 0

# Each setting, the switch that makes it automatic, and that switch's values for on and off in Video4Linux.
WEBCAM_KNOBS = {
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 1, 0),
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1),
    "white": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 1, 0),
}


@dataclass(frozen=True)
class PiKnobs:
    camera: Any  # A Picamera2.

    def settings(self) -> Settings:
        try:
            metadata = self.camera.capture_metadata(wait=METADATA_SECONDS)
        except TimeoutError:  # The next capture says that the camera has frozen.
            return {}
        names = metadata.keys() & set(self.camera.camera_controls)
        found = {name: metadata[name] for name in names & {"ExposureTime", "AnalogueGain", "LensPosition"}}
        if "ColourGains" in names:
            found["RedGain"], found["BlueGain"] = metadata["ColourGains"]
        return found

    def turn_to(self, settings: Settings) -> None:
        controls: dict[str, object] = {  # To picamera2, 0 is automatic.
            "ExposureTime": round(settings.get("ExposureTime", 0)),
            "AnalogueGain": settings.get("AnalogueGain", 0),
            "AwbEnable": True,
        }
        if {"RedGain", "BlueGain"} <= settings.keys():
            controls |= {"AwbEnable": False, "ColourGains": (settings["RedGain"], settings["BlueGain"])}
        if "LensPosition" in settings:
            controls |= {"AfMode": MANUAL_FOCUS, "LensPosition": settings["LensPosition"]}
        else:
            controls |= {"AfMode": FOCUS_WHEN_ASKED, "AfTrigger": START_FOCUSING}
        offered = self.camera.camera_controls
        self.camera.set_controls({name: value for name, value in controls.items() if name in offered})


class WebcamKnobs:
    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._turned: set[str] = set()

    def settings(self) -> Settings:
        get = self._capture.get
        return {name: get(knob) for name, (knob, switch, on, _) in WEBCAM_KNOBS.items() if get(switch) == on}

    def turn_to(self, settings: Settings) -> None:
        for name, (knob, switch, on, off) in WEBCAM_KNOBS.items():
            if name in settings:
                self._capture.set(switch, off)
                self._capture.set(knob, settings[name])
            elif name in self._turned:
                self._capture.set(switch, on)
        self._turned = set(settings)

    def close(self) -> None:
        """A webcam keeps its settings for the next program."""
        self.turn_to({})


class NoKnobs:
    def settings(self) -> Settings:
        return {}

    def turn_to(self, settings: Settings) -> None:
        pass
