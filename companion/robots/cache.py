"""Keeps strategies' solutions on disk. A damaged file counts as missing."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from companion.robots.strategy import Strategy

FOLDER = "solved"
FORMAT = 2  # Raise it when a solver's results change.
MOST_KEPT = 8
MOST_BYTES = 64_000_000


def load(strategy: Strategy, data_folder: Path) -> bool:
    """Loads the strategy's solution if it needs one, and returns whether the strategy is ready."""
    if not strategy.is_ready:
        path = _path(strategy, data_folder)
        with suppress(OSError), path.open("rb") as file:
            digest, numbers = file.read(sha256().digest_size), file.read(MOST_BYTES)
            if digest == _digest(path, numbers):
                strategy.solution = np.frombuffer(numbers, "<f8")
                os.utime(path)
    return strategy.is_ready


def load_or_solve(strategy: Strategy, data_folder: Path) -> None:
    """Loads the solution, or else solves and saves it. If saving fails, it lasts as long as the process."""
    if not load(strategy, data_folder):
        strategy.solution = strategy.solve()
        with suppress(OSError):
            _save(_path(strategy, data_folder), strategy.solution.astype("<f8", copy=False).tobytes())


def _path(strategy: Strategy, data_folder: Path) -> Path:
    name = sha256(f"{FORMAT} {strategy.problem}".encode()).hexdigest()[:16]
    return data_folder / FOLDER / f"{type(strategy).__name__.lower()}-{name}.bin"


def _digest(path: Path, numbers: bytes) -> bytes:
    # The name is hashed too, so that one problem's solution cannot pass for another's.
    digest = sha256(path.name.encode())
    digest.update(numbers)
    return digest.digest()


def _save(path: Path, numbers: bytes) -> None:
    """Saves a solution and evicts the oldest. There is no fsync: the digest reveals a power cut's damage."""
    path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(exist_ok=True)
    for old in sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime)[MOST_KEPT - 1 :]:
        old.unlink()
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines([_digest(path, numbers), numbers])
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
