"""Chooses the camera in use, and remembers the choice from one start to the next."""

from contextlib import suppress
from pathlib import Path

from companion.cameras.offer import Cameras
from companion.cameras.pushed import PushedCamera
from companion.messages import Refusal, msg
from companion.store.camera_choice import CameraChoice, camera_choice_file
from companion.store.faults import StoreFault
from companion.store.optional_files import Unreadable
from companion.table.camera.loop import CameraLoop
from companion.table.updates import Updates


class Chooser:
    def __init__(self, cameras: Cameras, loop: CameraLoop, updates: Updates, folder: Path | None) -> None:
        # Without a folder nothing is asked or remembered, as when a flag has chosen the first camera.
        self.cameras, self._loop, self._updates = cameras, loop, updates
        self._file = camera_choice_file(folder) if folder else None
        remembered = self._remembered()
        self.must_ask = bool(folder) and remembered not in cameras
        self.name = remembered if remembered in cameras else next(iter(cameras))
        loop.start(cameras[self.name])

    def choose(self, name: str) -> None:
        if name not in self.cameras:
            raise Refusal(msg("There is no such camera."))
        if self._file and (self.must_ask or name != self.name):
            with suppress(StoreFault):  # It is asked again at the next start.
                self._file.write(CameraChoice(1, name).encoded())
        self.name, self.must_ask = name, False
        if self.cameras[name] is not self._loop.camera:
            self._loop.use(self.cameras[name])
        self._updates.announce()

    def choose_the_phone(self) -> None:
        names = (name for name, camera in self.cameras.items() if isinstance(camera, PushedCamera))
        if (name := next(names, None)) is None:
            raise Refusal(msg("Dice Companion was started without a camera, so a phone cannot be one."))
        self.choose(name)

    def _remembered(self) -> str:
        with suppress(Unreadable):
            if self._file and (choice := self._file.read()):
                return choice.camera
        return ""
