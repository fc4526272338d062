"""Each camera's calibration profile, and frames corrected by it."""

from collections.abc import Mapping
from pathlib import Path

from companion.cameras.camera import Camera, Frame
from companion.cameras.controls import Controls
from companion.cameras.live import LiveCamera
from companion.messages import msg
from companion.store.optional_files import Unreadable
from companion.store.profiles import Profile, default_profile, profile_file
from companion.table.camera.calibrated_view import CalibratedView
from companion.table.notices import Notices
from companion.vision.reader.reading import Picture

MOVED = msg("The camera or the tray has moved. Put it back, or calibrate again.")
DAMAGED = msg("The camera’s calibration was damaged, so the whole picture is used. Calibrate again.")


class Profiles:
    def __init__(self, folder: Path, cameras: Mapping[str, Camera | None], notices: Notices) -> None:
        # A profile is saved under the name that its camera has in `cameras`.
        self.has_moved = False
        self._folder, self._notices = folder, notices
        self._names = {id(camera): name for name, camera in cameras.items()}
        self._profiles = {name: self._saved(name) for name in cameras}
        self._view: CalibratedView | None = None
        self._held: tuple[Camera, Profile | None] | None = None  # The controls that were last set.
        notices.withdraw(MOVED)  # If it is still true, the next frames bring the notice back.

    def of(self, camera: Camera | None) -> Profile | None:
        return self._profiles.get(self._names.get(id(camera), ""))

    def save(self, camera: Camera, profile: Profile | None) -> None:
        """Saves a camera's profile. None goes back to the default."""
        name = self._names[id(camera)]
        profile_file(self._folder, name).write(profile.encoded() if profile else None)
        self._profiles[name] = profile
        self._note_move(False)

    def reload(self) -> None:
        self._profiles = {name: self._saved(name) for name in self._profiles}
        self._note_move(False)

    def apply(self, camera: Camera, frame: Frame) -> CalibratedView | None:
        """Sets the camera's controls and returns its view, or None if it is uncalibrated or has moved."""
        profile = self.of(camera)
        if self._held != (camera, profile) and (controls := controls_of(camera)):
            controls.hold((profile or default_profile()).controls)
        self._held = camera, profile
        view = self._view_of(camera, frame.picture)
        view.check_for_a_move(frame.picture, frame.seconds)
        self._note_move(view.has_moved)
        return view if profile and not view.has_moved else None

    def release_controls(self) -> None:
        """Forgets which controls were set, since others may change them. `apply` sets them again."""
        self._held = None

    def corrected(self, camera: Camera, picture: Picture) -> Picture:
        """The straightened tray, or the whole picture if the tray has moved, as dice may lie outside."""
        view = self._view_of(camera, picture)
        return picture if view.has_moved else view.straightened(picture)

    def _saved(self, name: str) -> Profile | None:
        try:
            return profile_file(self._folder, name).read()
        except Unreadable:
            self._notices.add(DAMAGED)
            return None

    def _view_of(self, camera: Camera, picture: Picture) -> CalibratedView:
        profile, view = self.of(camera) or default_profile(), self._view
        if not (view and view.profile is profile and view.shape == picture.shape):
            view = self._view = CalibratedView(profile, picture.shape)
        return view

    def _note_move(self, has_moved: bool) -> None:
        if has_moved != self.has_moved:
            self.has_moved = has_moved
            (self._notices.add if has_moved else self._notices.withdraw)(MOVED)


def controls_of(camera: Camera) -> Controls | None:
    return camera.controls if isinstance(camera, LiveCamera) else None
