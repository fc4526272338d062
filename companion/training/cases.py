"""Poses in rendered scenes, each with the die that is nearest to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from companion.rendering.rng import Rng
from companion.training.examples import Example
from companion.vision.reader.patches import Features
from companion.vision.reader.poses import (
    SYMMETRIES,
    Floats,
    Poses,
    centres,
    distances,
    placed,
    reshaped,
    sizes,
)

_NOWHERE = placed(0, x=1e6)[None]  # The nearest die, in a scene that has none.
_AT_ONCE = 256  # Patches. More would not fit in the processor's cache.


@dataclass(frozen=True)
class Cases:
    """A table with a row for each pose, in the order of the scenes."""

    poses: Poses
    tops: Poses
    marks: Floats  # Indices into MARKS.
    jitters: Floats  # How far a pose is moved at random whenever it is shown, in edges.
    scenes: Floats

    @classmethod
    def at(cls, poses: Poses, example: Example, jitter: float) -> "Cases":
        tops, marks = np.concatenate([example.tops, _NOWHERE]), np.append(example.marks, 0)
        die = (distances(poses, tops) / sizes(tops)).argmin(axis=1)
        return cls(poses, tops[die], marks[die], np.full(len(poses), jitter), np.zeros(len(poses), int))

    @classmethod
    def joined(cls, parts: Sequence["Cases"]) -> "Cases":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, rows: Any) -> "Cases":
        return Cases(*(column[rows] for column in vars(self).values()))

    @property
    def gaps(self) -> Floats:
        """How many edges each pose is from its die."""
        return np.asarray(np.linalg.norm(centres(self.poses) - centres(self.tops), axis=1) / sizes(self.tops))

    @property
    def misfits(self) -> Floats:
        """The logarithm of how many times larger or smaller than its die each pose is."""
        return np.asarray(abs(np.log(sizes(self.poses) / sizes(self.tops))))

    def in_scene(self, scene: int) -> "Cases":
        return replace(self, scenes=np.full(len(self), scene))

    def jittered(self, rng: Rng) -> "Cases":
        """These cases with small random errors in the poses, each also turned or mirrored at random."""
        count, spread = len(self), self.jitters[:, None, None]
        zoom = 1 + spread * rng.normal(size=(count, 1, 1))
        twist = 1.5 * spread * rng.normal(size=(count, 1, 1)) * SYMMETRIES[1]
        warp = zoom * np.eye(2) + twist + spread / 2 * rng.normal(size=(count, 2, 2))
        poses = reshaped(self.poses, warp @ SYMMETRIES[rng.integers(len(SYMMETRIES), size=count)])
        poses[:, :, 2] += rng.normal(size=(count, 2)) * (self.jitters * sizes(self.poses))[:, None]
        return replace(self, poses=poses)

    def unmirrored(self, which: Floats | bool = True) -> "Cases":
        poses = self.poses.copy()
        poses[which & (np.linalg.det(poses[:, :, :2]) < 0), :, 0] *= -1
        return replace(self, poses=poses)

    def seen(self, features: Features, examples: Sequence[Example]) -> Floats:
        """The features at each pose."""
        scenes, starts = np.unique(self.scenes, return_index=True)
        by_scene = zip(scenes, np.split(self.poses, starts[1:]), strict=True)
        patches = np.concatenate([features.patches(examples[scene].view, poses) for scene, poses in by_scene])
        blocks = (slice(start, start + _AT_ONCE) for start in range(0, len(self), _AT_ONCE))
        return np.concatenate([features.described(patches[rows], self.poses[rows]) for rows in blocks])
