"""Finished parts of a training, kept on disk so that one that is stopped can go on."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Checkpoints:
    """A folder of named results. Those that were made for another `plan` are discarded."""

    def __init__(self, folder: Path, plan: object) -> None:
        self._folder = folder
        if self.load("plan") != plan:
            self._clear()
            folder.mkdir(exist_ok=True)
            self.save("plan", plan)

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """The result of that name, which is made and saved unless it has been."""
        if (result := self.load(name)) is None:
            self.save(name, result := make())
        return result  # type: ignore[no-any-return]

    def load(self, name: str) -> Any:
        """The result of that name, or None if there is no whole one."""
        try:
            return pickle.loads(self._path(name).read_bytes())
        except (FileNotFoundError, EOFError, pickle.UnpicklingError):
            return None

    def save(self, name: str, result: object) -> None:
        draft = self._path("draft")
        draft.write_bytes(pickle.dumps(result))
        draft.replace(self._path(name))

    def remove(self) -> None:
        self._clear()
        if not any(self._folder.iterdir()):
            self._folder.rmdir()

    def _clear(self) -> None:
        for path in self._folder.glob("*.checkpoint"):
            path.unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.checkpoint"
