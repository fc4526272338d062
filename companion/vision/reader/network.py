"""The networks that scikit-learn fitted, kept as plain arrays so that any version can load them."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from companion.messages import Refusal, msg
from companion.resources import MODELS
from companion.vision.reader.poses import Floats

SHIPPED_MODEL = MODELS / "reader.npz"
SECOND_MODEL = MODELS / "second.npz"  # What `train` makes.
FORMAT = 3  # Earlier ones had other inputs and classes.
_BLOCK = 64  # Neurons.
_NEGLIGIBLE = 0.002  # A neuron's influence, as a share of the greatest in its layer.
_PARTS = "weights", "scales", "biases"


@dataclass(frozen=True)
class Network:
    """A multi-layer perceptron. The last row of each layer is its bias."""

    layers: tuple[Floats, ...]

    def __call__(self, inputs: Floats) -> Floats:
        *hidden, last = self.layers
        for layer, blocks in zip(hidden, self._blocks, strict=True):
            inputs = np.concatenate([inputs @ block for block in blocks], axis=1)
            inputs += layer[-1]
            np.maximum(inputs, 0, out=inputs)
        return np.asarray(inputs @ last[:-1] + last[-1])

    def pruned(self) -> "Network":
        """This network without the neurons that the penalty on weights has made negligible."""
        layers = list(self.layers)
        for depth in reversed(range(len(layers) - 1)):
            layer, following = layers[depth : depth + 2]
            influence = np.linalg.norm(layer, axis=0) * np.linalg.norm(following[:-1], axis=1)
            is_kept = influence > _NEGLIGIBLE * influence.max()
            layers[depth : depth + 2] = layer[:, is_kept], following[np.append(is_kept, True)]
        return Network(tuple(layers))

    @cached_property
    def _blocks(self) -> list[list[Floats]]:
        """The hidden layers' weights in narrow blocks, since BLAS is slow to copy a large matrix first."""
        return [
            [layer[:-1, start : start + _BLOCK].copy() for start in range(0, layer.shape[1], _BLOCK)]
            for layer in self.layers[:-1]
        ]


class Model(NamedTuple):
    finder: Network  # Is this spot on top of a die?
    centrer: Network  # Then where is that face, roughly?
    aligner: Network  # And exactly?
    classifier: Network  # What does it show, if it is a face at all?

    def save(self, path: Path, recipe: bytes = b"") -> None:
        """Writes the networks to an .npz file, with the recipe that they were fitted to, if there is one."""
        arrays: dict[str, Any] = {
            f"{name}.{depth}.{part}": array
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network.layers)
            for part, array in zip(_PARTS, _packed(layer), strict=True)
        }
        with path.open("wb") as file:
            np.savez_compressed(file, format=FORMAT, recipe=recipe, **arrays)

    @classmethod
    def load(cls, path: Path = SHIPPED_MODEL) -> "Model":
        try:
            with np.load(path, allow_pickle=False) as arrays:
                if arrays.get("format") != FORMAT:
                    text = "The model {file} is from another release. `dice-companion train` makes a new one."
                    raise Refusal(msg(text, file=str(path)))
                return cls(*(_network(arrays, name) for name in cls._fields))
        except (OSError, EOFError, ValueError, TypeError, KeyError, BadZipFile, zlib.error) as error:
            text = "The model {file} is missing or damaged. `dice-companion train` makes a new one."
            raise Refusal(msg(text, file=str(path))) from error


def _packed(layer: Floats) -> tuple[Floats, Floats, Floats]:
    """A layer quantised: a byte for each weight, a scale for each neuron, and the biases."""
    scale = abs(layer[:-1]).max(axis=0) / 127 + 1e-12
    return np.round(layer[:-1] / scale).astype(np.int8), scale, layer[-1]


def _network(arrays: Mapping[str, Floats], name: str) -> Network:
    depth = sum(key.startswith(name) for key in arrays) // len(_PARTS) or 1
    parts = ([arrays[f"{name}.{layer}.{part}"] for part in _PARTS] for layer in range(depth))
    return Network(tuple(np.vstack([steps * scale, bias]).astype(np.float32) for steps, scale, bias in parts))
