"""A game's moves, compressed until they are stored. As objects, a long game's would not fit in a Pi."""

import zlib
from collections.abc import Iterator

from msgspec import Raw, json

from companion.store.records import MoveRecord

MOVES_A_PACK = 1000


class PackedMoves:
    def __init__(self) -> None:
        self._packs: list[bytes] = []
        self._loose: list[MoveRecord] = []

    def append(self, move: MoveRecord) -> None:
        self._loose.append(move)
        if len(self._loose) == MOVES_A_PACK:
            self._packs.append(zlib.compress(json.encode(self._loose), level=1))
            self._loose = []

    def __iter__(self) -> Iterator[MoveRecord]:
        for pack in self._packs:
            yield from json.decode(zlib.decompress(pack), type=list[MoveRecord])
        yield from self._loose

    def encoded(self) -> Iterator[Raw]:
        for pack in self._packs:
            yield from json.decode(zlib.decompress(pack), type=list[Raw])
        yield from map(Raw, map(json.encode, self._loose))
