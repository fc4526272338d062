"""The controls of each kind of device."""

from typing import Any

import cv2

from companion.cameras.controls import Settings
from companion.cameras.lens import METADATA_SECONDS, Lens

FLICKERS_A_FRAME = 4  # A whole number, so that what bands are left stand still and do not look like motion.

# Each setting, the switch that makes it automatic, and that switch's values for on and off in Video4Linux.
WEBCAM_KNOBS = {
    "focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 1, 0),
    "exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1),
    "white": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 1, 0),
}


class PiKnobs:
    def __init__(self, camera: Any, flicker: int) -> None:
        """`camera` is a Picamera2, and `flicker` the period of the lamps' flicker in microseconds."""
        self._camera, self._flicker, self._lens = camera, flicker, Lens(camera)

    def focus(self) -> None:
        self._lens.scan()
        while self._lens.is_scanning():
            pass

    def is_focusing(self) -> bool:
        return self._lens.is_scanning()

    def settings(self) -> Settings:
        metadata = self._camera.capture_metadata(wait=METADATA_SECONDS)
        names = metadata.keys() & set(self._camera.camera_controls)
        found = {name: metadata[name] for name in names & {"ExposureTime", "AnalogueGain"}}
        if "ColourGains" in names:
            found["RedGain"], found["BlueGain"] = metadata["ColourGains"]
        if self._lens.is_motorised:
            found["LensPosition"] = self._lens.position
        return found

    def apply(self, settings: Settings) -> None:
        exposure, gain = settings.get("ExposureTime", 0), settings.get("AnalogueGain", 0)  # 0 is automatic.
        controls: dict[str, object] = {"AwbEnable": True, **self._without_bands(exposure, gain)}
        if {"RedGain", "BlueGain"} <= settings.keys():
            controls |= {"AwbEnable": False, "ColourGains": (settings["RedGain"], settings["BlueGain"])}
        self._camera.set_controls(supported(self._camera, **controls))
        if "LensPosition" in settings:
            self._lens.hold(settings["LensPosition"])
        else:
            self._lens.scan()

    def _without_bands(self, exposure: float, gain: float) -> Settings:
        """Exposure and gain that are as bright, and last a whole number of flickers if the gain allows."""
        least, most, _ = self._camera.camera_controls.get("AnalogueGain", (1, 1, 1))
        light, whole = exposure * gain, range(self._flicker, FLICKERS_A_FRAME * self._flicker, self._flicker)
        if possible := [time for time in whole if least <= light / time <= most]:
            nearest = min(possible, key=lambda time: abs(time - exposure))
            return {"ExposureTime": nearest, "AnalogueGain": light / nearest}
        return {"ExposureTime": round(exposure), "AnalogueGain": gain}


def supported(camera: Any, **controls: object) -> dict[str, object]:
    """Those of the controls that the camera has. picamera2 refuses any other."""
    return {name: value for name, value in controls.items() if name in camera.camera_controls}


class WebcamKnobs:
    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._fixed: set[str] = set()

    def is_focusing(self) -> bool:
        return False  # A webcam does not report it.

    def settings(self) -> Settings:
        get = self._capture.get
        return {name: get(knob) for name, (knob, switch, on, _) in WEBCAM_KNOBS.items() if get(switch) == on}

    def apply(self, settings: Settings) -> None:
        for name, (knob, switch, on, off) in WEBCAM_KNOBS.items():
            if name in settings:
                self._capture.set(switch, off)
                self._capture.set(knob, settings[name])
            elif name in self._fixed:
                self._capture.set(switch, on)
        self._fixed = set(settings)

    def close(self) -> None:
        """Makes the settings automatic again, or the webcam would keep them for the next program."""
        self.apply({})


class NoKnobs:
    def is_focusing(self) -> bool:
        return False

    def settings(self) -> Settings:
        return {}

    def apply(self, settings: Settings) -> None:
        pass
