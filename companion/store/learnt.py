"""The taught networks as plain arrays, with the fingerprint of the stock model that they came from."""

import hashlib
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from companion.store.optional_files import OptionalFile
from companion.vision.reader.network import Model, Network
from companion.vision.reader.taught import Taught

LEARNT_FILE = "learnt.npz"
FORMAT = 1


class Learnt(NamedTuple):
    stock: str
    taught: Taught

    def fits(self, stock: Model) -> bool:
        """Another stock model may cut other patches, or hand on other poses."""
        return self.stock == fingerprint(stock)

    def encoded(self) -> bytes:
        arrays: dict[str, Any] = {
            f"{name}.{depth}": layer.astype(np.float32)
            for name, network in self.taught._asdict().items()
            for depth, layer in enumerate(network.layers if network else ())
        }
        depths = [len(network.layers) if network else 0 for network in self.taught]
        np.savez(buffer := BytesIO(), format=FORMAT, stock=self.stock, depths=depths, **arrays)
        return buffer.getvalue()


def learnt_file(folder: Path) -> OptionalFile[Learnt]:
    return OptionalFile(folder, LEARNT_FILE, _decoded)


def fingerprint(model: Model) -> str:
    return hashlib.sha256(
        b"".join(layer.tobytes() for network in model for layer in network.layers)
    ).hexdigest()


def _decoded(content: bytes) -> Learnt:
    """A zip file has a checksum on each member."""
    with np.lib.npyio.NpzFile(BytesIO(content), allow_pickle=False) as arrays:
        if arrays["format"] != FORMAT:
            raise ValueError(arrays["format"])
        networks = (
            Network(tuple(arrays[f"{name}.{n}"] for n in range(depth))) if depth else None
            for name, depth in zip(Taught._fields, arrays["depths"], strict=True)
        )
        return Learnt(str(arrays["stock"]), Taught(*networks))
