"""A calibration session: aim, mark the tray, record it empty, throw a few times."""

from enum import StrEnum, auto
from statistics import median

from msgspec.structs import replace

from companion.cameras.controls import Controls
from companion.messages import Message, Refusal, msg
from companion.store.profiles import Profile, default_profile
from companion.table.camera.calibrated_view import CalibratedView
from companion.vision.reader.network import Model
from companion.vision.reader.poses import sizes
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Face, Picture
from companion.vision.tray.advice import advice_on
from companion.vision.tray.geometry import Corners, Point, Spot, in_order, is_a_tray, is_within
from companion.vision.tray.laid_dice import check_empty, differs, laid_dice
from companion.vision.tray.landmarks import landmarks_of

MOST_TRIALS = 10


class Stage(StrEnum):
    AIMING = auto()
    MARKED = auto()
    SETTLING = auto()
    THROWING = auto()


Trial = dict[Spot, Face | None]  # A throw. A die that the reader is unsure of has no face.


class Calibration:
    def __init__(self, controls: Controls | None, model: Model) -> None:
        self.stage = Stage.AIMING
        self.advice: list[Message] = []
        self.trials: list[Trial] = []
        self.lying: Trial = {}
        self._controls, self._model = controls, model
        self._empty: Picture | None = None
        self._previous: Picture | None = None
        self._examined: Picture | None = None
        self.aim()

    @property
    def holds_controls(self) -> bool:
        return bool(self._draft.controls)

    def view(self, picture: Picture) -> CalibratedView:
        return CalibratedView(self._draft, picture.shape)

    def aim(self) -> None:
        self._draft = default_profile()
        self._go_to(Stage.AIMING)

    def mark(self, corners: Corners, stop: Point | None) -> None:
        if not is_a_tray(corners := in_order(corners)):
            raise Refusal(msg("That does not look like a tray. Put one ring on each of its corners."))
        if stop and not is_within(corners, stop):
            raise Refusal(msg("The stop spot must be inside the tray."))
        self._draft = replace(default_profile(), corners=corners, stop=stop)
        self._go_to(Stage.MARKED)

    def record_empty(self, picture: Picture) -> None:
        if self.stage is Stage.AIMING:
            raise Refusal(msg("Mark the tray first."))
        check_empty(self.view(picture).straightened(picture), self._model)
        self._go_to(Stage.SETTLING)

    def see(self, picture: Picture) -> None:
        """Takes a few pictures a second, and examines each new one that has come to rest."""
        tray = self.view(picture).straightened(picture)
        previous, self._previous = self._previous, tray
        is_still = previous is not None and not differs(previous, tray)
        if self.stage is Stage.SETTLING and is_still and not (self._controls and self._controls.is_settling):
            held = dict(self._controls.held) if self._controls else {}
            self._draft = replace(self._draft, controls=held, landmarks=landmarks_of(tray))
            self.stage, self._empty, self._examined, self.advice = Stage.THROWING, tray, tray, advice_on(tray)
        if self.stage is not Stage.THROWING:
            self.advice = advice_on(tray)
        elif not is_still:
            self.lying = {}
        elif self._examined is None or differs(self._examined, tray):
            self._examine(tray)

    def profile(self) -> Profile:
        if self.stage is not Stage.THROWING or self._empty is None:
            raise Refusal(msg("Record the empty tray first."))
        edges = [2 * die.radius for trial in self.trials for die in trial]
        return replace(self._draft, die_share=median(edges) / self._empty.shape[1] if edges else None)

    def _go_to(self, stage: Stage) -> None:
        """Starts a stage afresh. The camera focuses again, since it may have been moved."""
        self.stage, self.trials, self.lying, self._previous = stage, [], {}, None
        if self._controls:
            (self._controls.settle if stage is Stage.SETTLING else self._controls.make_automatic)()

    def _examine(self, tray: Picture) -> None:
        self._examined = tray
        if self._empty is None or tray.shape != self._empty.shape or not differs(self._empty, tray):
            return
        dice = self._dice_in(tray, self._empty)
        self.advice = advice_on(tray, list(dice))
        if not dice:
            self.advice.append(msg("No dice can be made out. If there are some, move the camera closer."))
            return
        if None in dice.values() and not self.advice:
            self.advice.append(msg("A die was hard to read. If that goes on, use “Teach my dice”."))
        self.lying = dice
        self.trials = [*self.trials, dice][-MOST_TRIALS:]

    def _dice_in(self, tray: Picture, empty: Picture) -> Trial:
        """The dice in the tray. If none can be read, they are found against the empty tray and measured."""
        read = Reader(self._model).read(tray).dice
        if any(not die.doubtful for die in read):
            return {Spot(die.x, die.y, die.size / 2): None if die.doubtful else die.face for die in read}
        poses = laid_dice(empty, tray, self._model)
        places = zip(poses[:, :, 2].tolist(), sizes(poses).tolist(), strict=True)
        return {Spot(x, y, edge / 2): None for (x, y), edge in places}
