"""The networks that scikit-learn fitted, kept as plain arrays so that any version of anything can load them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from companion.messages import Refusal, msg
from companion.resources import MODELS
from companion.vision.poses import Floats

SHIPPED_MODEL = MODELS / "reader.npz"


@dataclass(frozen=True)
class Network:
    """A multi-layer perceptron. The last row of each layer is its bias."""

    layers: tuple[Floats, ...]

    def __call__(self, inputs: Floats) -> Floats:
        *hidden, last = self.layers
        for layer in hidden:
            inputs = np.maximum(inputs @ layer[:-1] + layer[-1], 0)
        return np.asarray(inputs @ last[:-1] + last[-1])


class Model(NamedTuple):
    finder: Network  # Is this spot on top of a die?
    centrer: Network  # Then where is that face, roughly?
    aligner: Network  # And exactly?
    judge: Network  # What does it show, if it is a face at all?

    def save(self, path: Path) -> None:
        arrays = {
            f"{name}.{depth}": layer.astype(np.float16)
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network.layers)
        }
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path = SHIPPED_MODEL) -> "Model":
        try:
            with np.load(path, allow_pickle=False) as arrays:
                depths = {name: sum(key.startswith(name) for key in arrays) or 1 for name in cls._fields}
                layers = [[arrays[f"{name}.{n}"] for n in range(depth)] for name, depth in depths.items()]
        except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
            text = "The model {file} is missing or damaged. `dice-companion train` makes a new one."
            raise Refusal(msg(text, file=str(path))) from error
        return cls(*(Network(tuple(layer.astype(np.float32) for layer in each)) for each in layers))
