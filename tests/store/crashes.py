"""What a disk may hold after a power cut, worked out from the system calls of a real process.

A file's writes are safe once that file has been synced, and a new, moved or removed name once its folders
have. Until then each may be kept or lost whatever becomes of the others, and a write may also be torn.
"""

import re
import subprocess
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

SECTOR = 512
ROOT = 0
CALLS = (
    "openat,write,pwrite64,sendfile,lseek,ftruncate,fsync,fdatasync,"
    "?rename,?renameat,renameat2,?unlink,unlinkat,?mkdir,mkdirat,?rmdir"
)


class Write(NamedTuple):
    file: int
    at: int
    data: bytes | None  # None sets the file's size.


class Naming(NamedTuple):
    """A rename has both, and happens whole or not at all."""

    node: int
    old: tuple[int, str] | None  # A folder, and a name in it.
    new: tuple[int, str] | None


class Sync(NamedTuple):
    node: int
    covers: int  # So many events had happened when it began.


class Said(NamedTuple):
    """A line on standard output."""

    line: bytes


class Recording:
    """Runs the command, and keeps as events what it does within an empty folder."""

    def __init__(self, command, root):
        self.events, self._root = [], root
        self._nodes, self._folders, self._count = {root: ROOT}, {ROOT}, 0
        self._offsets, self._contents = {}, defaultdict(bytearray)
        log = root.with_suffix(".strace")
        options = ["-f", "--seccomp-bpf", "-qq", "-y", "-xx", "-s", "10000000", "-e", f"trace={CALLS}"]
        subprocess.run(["strace", *options, "-o", log, *command], check=True, stdout=subprocess.DEVNULL)
        self._read(log)

    def leave(self, folder, cut, rng=None):
        """Fills the folder as the disk is left by a cut after so many events. With no chance, all is kept."""
        synced, names, contents = defaultdict(int), {}, defaultdict(bytearray)
        for event in self.events[:cut]:
            if isinstance(event, Sync):
                synced[event.node] = max(synced[event.node], event.covers)
        for number, event in enumerate(self.events[:cut]):
            if isinstance(event, Write):
                is_safe = rng is None or number < synced[event.file]
                for write in [event] if is_safe else _what_is_left_of(event, rng):
                    _apply(write, contents[event.file])
            elif isinstance(event, Naming):
                is_safe = all(number < synced[place[0]] for place in (event.old, event.new) if place)
                if rng is None or is_safe or rng.random() < 0.5:
                    names = {place: node for place, node in names.items() if node != event.node}
                    names |= {event.new: event.node} if event.new else {}
        self._fill(folder, ROOT, names, contents)

    def _fill(self, path, node, names, contents):
        if node not in self._folders:
            path.write_bytes(contents[node])
            return
        path.mkdir()
        for (folder, name), child in names.items():
            if folder == node:
                self._fill(path / name, child, names, contents)

    def _read(self, log):
        unfinished = {}  # By thread.
        for line in log.read_text().splitlines():
            thread, call = line.split(maxsplit=1)
            began = len(self.events)
            if call.endswith("<unfinished ...>"):
                unfinished[thread] = call.removesuffix(" <unfinished ...>"), began
                continue
            if call.startswith("<..."):
                start, began = unfinished.pop(thread)
                call = start + call.partition("resumed>")[2]
            if done := re.match(r"(\w+)\((.*)\) += (\d+)", call):
                self._take(done[1], done[2].split(", "), int(done[3]), began)

    def _take(self, call, arguments, result, began):
        handle = arguments[0].partition("<")[0]
        if call == "write" and handle == "1":
            self.events.append(Said(_bytes(arguments[1])))
        elif call == "openat":
            self._open(*_paths(arguments[:2]), arguments[2], str(result))
        elif call.startswith(("rename", "unlink", "rmdir", "mkdir")):
            self._name(call, *_paths(arguments))
        elif (node := self._node_of(arguments[0])) is None:
            return
        elif call in ("fsync", "fdatasync"):
            self.events.append(Sync(node, began))
        elif call == "lseek":
            self._offsets[handle] = result
        elif call == "ftruncate":
            self._write(node, int(arguments[1]), None)
        elif call == "pwrite64":
            self._write(node, int(arguments[3]), _bytes(arguments[1])[:result])
        else:
            at = self._offsets[handle]
            data = (
                _bytes(arguments[1]) if call == "write" else self._contents[self._node_of(arguments[1])][at:]
            )
            self._write(node, at, bytes(data[:result]))
            self._offsets[handle] += result

    def _node_of(self, handle):
        return None if "deleted" in handle else self._nodes.get(Path(_bytes(handle).decode()))

    def _open(self, path, flags, handle):
        self._offsets[handle] = 0
        if "O_CREAT" in flags and path not in self._nodes:
            self._name("create", path)
        elif "O_TRUNC" in flags and path in self._nodes:
            self._write(self._nodes[path], 0, None)

    def _write(self, file, at, data):
        self.events.append(Write(file, at, data))
        _apply(self.events[-1], self._contents[file])

    def _name(self, call, path, target=None):
        if self._root not in path.parents:
            return
        place = self._nodes[path.parent], path.name
        if call.startswith(("create", "mkdir")):
            self._nodes[path] = self._count = self._count + 1
            self._folders |= {self._count} if call != "create" else set()
            self.events.append(Naming(self._count, None, place))
            return
        self.events.append(
            Naming(self._nodes[path], place, target and (self._nodes[target.parent], target.name))
        )
        for within in [each for each in self._nodes if each.is_relative_to(path)]:
            node = self._nodes.pop(within)
            self._nodes |= {target / within.relative_to(path): node} if target else {}


def _what_is_left_of(write, rng):
    file, at, data = write
    if data is None:
        return rng.choice([[], [write]])
    edges = [at, *range(at - at % SECTOR + SECTOR, at + len(data), SECTOR), at + len(data)]
    sectors = [Write(file, start, data[start - at : end - at]) for start, end in pairwise(edges)]
    return rng.choice(
        [
            [],
            [write],
            [write],
            [Write(file, at, data[: rng.randint(0, len(data))])],
            [sector for sector in sectors if rng.random() < 0.5],
            [Write(file, at, rng.randbytes(len(data)))],
        ]
    )


def _apply(write, content):
    content.extend(bytes(max(0, write.at - len(content))))
    if write.data is None:
        del content[write.at :]
    else:
        content[write.at : write.at + len(write.data)] = write.data


def _bytes(argument):
    """A string, or the path that strace writes after a handle."""
    start = re.search('["<]', argument)
    return bytes.fromhex(re.split('[">]', argument[start.end() :])[0].replace("\\x", "")) if start else b""


def _paths(arguments):
    """Each may follow the handle of the folder that it is within."""
    folder = Path()
    for argument in arguments:
        if argument.startswith('"'):
            yield folder / _bytes(argument).decode()
        else:
            folder = Path(_bytes(argument).decode())
