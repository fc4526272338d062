"""How each camera is best looked through: its calibration, and what has been learnt of the family's dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from companion.cameras.camera import Camera, Frame
from companion.cameras.controls import Controls
from companion.cameras.live import LiveCamera
from companion.messages import msg
from companion.store.album import Album
from companion.store.profiles import Profile, default_profile, profile_file
from companion.store.shelf import Unreadable
from companion.table.learning import Learning
from companion.table.live import LiveTable
from companion.table.loan import Loan
from companion.table.tutor import Tutor
from companion.table.viewpoint import Viewpoint
from companion.vision.reader import Reader
from companion.vision.reading import Picture
from companion.vision.tray import Spot
from companion.vision.watcher import Throw

MOVED = msg("The camera or the tray has moved. Put it back, or calibrate again.")
DAMAGED = msg("The camera’s calibration was damaged, so the whole picture is used. Calibrate again.")


@dataclass(frozen=True, eq=False)
class Sight:
    """What a watcher is made from, in the corrected picture's pixels. A new sight needs a new watcher."""

    reader: Reader
    die_size: float | None = None
    stop: Spot | None = None  # A die that is placed here says `stop`.


class Eyes:
    def __init__(
        self, table: LiveTable, folder: Path, cameras: Mapping[str, Camera | None] | None = None
    ) -> None:
        """A profile is kept under the name that its camera has in `cameras`."""
        self.album = Album(folder)
        self.learning = Learning(table, folder, self.album)
        self.loan = Loan()
        self.sight = Sight(self.learning.reader)
        self.is_lent = self.has_moved = False
        self._table, self._folder = table, folder
        self._names = {id(camera): name for name, camera in (cameras or {}).items()}
        self._profiles = {name: self._saved_profile(name) for name in self._names.values()}
        self._tutor = Tutor(table, self.album)
        self._viewpoint: Viewpoint | None = None
        self._sighted: tuple[Reader, Viewpoint | None] = self.sight.reader, None
        self._held: tuple[Camera, Profile | None] | None = None  # The controls that were last set.

    def look(self, camera: Camera, frame: Frame) -> Picture | None:
        """The corrected picture, or None while the camera is lent to calibration or teaching."""
        if self.loan.takes(camera, frame.picture) != self.is_lent:
            self.is_lent, self._held = not self.is_lent, None
            self._table.announce()
        if self.is_lent:
            return None
        self._hold_controls(camera)
        viewpoint = self._viewpoint_on(camera, frame.picture)
        viewpoint.keep_an_eye_on(frame.picture, frame.seconds)
        self._note_move(viewpoint.has_moved)
        self._see_from(viewpoint if self.profile_of(camera) and not viewpoint.has_moved else None)
        return self.corrected(camera, frame.picture)

    def corrected(self, camera: Camera, picture: Picture) -> Picture:
        """A tray that has moved may have dice outside its old corners, so then the whole picture is used."""
        viewpoint = self._viewpoint_on(camera, picture)
        return picture if viewpoint.has_moved else viewpoint.straightened(picture)

    def profile_of(self, camera: Camera | None) -> Profile | None:
        return self._profiles.get(self._names.get(id(camera), ""))

    def calibrate(self, camera: Camera, profile: Profile | None) -> None:
        """None is back to the default."""
        name = self._names[id(camera)]
        profile_file(self._folder, name).write(profile.encoded() if profile else None)
        self._profiles[name] = profile
        self._note_move(False)

    def played(self, throw: Throw) -> None:
        """This throw is the table's last move, die for die. If it is corrected, that is a lesson."""
        self._tutor.played(throw)

    def asked(self, throw: Throw | None) -> None:
        """This throw awaits a tap, which will be a lesson. None withdraws the question."""
        self._tutor.asked(throw)

    def keep_lessons(self) -> None:
        self._tutor.keep_lessons(self.learning.model)

    def close(self) -> None:
        self.learning.close()

    def _saved_profile(self, name: str) -> Profile | None:
        try:
            return profile_file(self._folder, name).read()
        except Unreadable:
            self._table.notices.append(DAMAGED)
            return None

    def _viewpoint_on(self, camera: Camera, picture: Picture) -> Viewpoint:
        profile, viewpoint = self.profile_of(camera) or default_profile(), self._viewpoint
        if not (viewpoint and viewpoint.profile is profile and viewpoint.shape == picture.shape):
            viewpoint = self._viewpoint = Viewpoint(profile, picture.shape)
        return viewpoint

    def _hold_controls(self, camera: Camera) -> None:
        profile = self.profile_of(camera)
        if self._held != (camera, profile) and (controls := controls_of(camera)):
            controls.hold((profile or default_profile()).controls)
        self._held = camera, profile

    def _see_from(self, viewpoint: Viewpoint | None) -> None:
        reader = self.learning.reader
        if (reader, viewpoint) != self._sighted:
            self._sighted = reader, viewpoint
            self.sight = Sight(reader, viewpoint.die_size, viewpoint.stop) if viewpoint else Sight(reader)

    def _note_move(self, has_moved: bool) -> None:
        if has_moved == self.has_moved:
            return
        with self._table.lock:
            others = [notice for notice in self._table.notices if notice is not MOVED]
            self.has_moved, self._table.notices[:] = has_moved, [*others, MOVED] if has_moved else others
            self._table.announce()


def controls_of(camera: Camera) -> Controls | None:
    return camera.controls if isinstance(camera, LiveCamera) else None
