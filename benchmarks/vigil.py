"""What it costs to watch all evening: `.venv/bin/python -m benchmarks.vigil [memory|still|slow|faults]...`.

Each runs the server's own services, on pictures of the simulated tray. Memory is read from Linux's /proc.
"""

import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from msgspec.structs import replace

import companion.cli  # noqa: F401  Its imports are part of a server's memory.
from companion.cameras.camera import CameraFault, Frame
from companion.cameras.live import LiveCamera
from companion.cameras.simulated import SimulatedTable
from companion.games import find_game
from companion.messages import msg
from companion.store.profiles import default_profile
from companion.table.services import opened
from companion.web.server import serving
from tests.rig import fetch

SIZE, FPS = (1280, 960), 30
TILTED = (0.06, 0.04), (0.94, 0.04), (1, 1), (0, 1)


class Footage:
    """Throws of one die at 1280x960. Another process draws them to disk, so they take no memory here."""

    def __init__(self, folder):
        with ProcessPoolExecutor(1) as studio:
            self.throws = studio.submit(filmed, folder).result()
        self.at_rest = self.throws[0][-1]

    def pictures(self, still):
        """Each throw is followed by so many `still` frames, with a sensor's noise."""
        for throw in cycle(self.throws):
            yield from map(cv2.imread, throw)
            yield from (picture.copy() for picture in islice(cycle(noisy(cv2.imread(throw[-1]))), still))


def filmed(folder):
    table, throws = SimulatedTable(seed=1), []
    frames = table.unpaced_frames()
    for number, face in enumerate((2, 3, 4, 5, 6, 1, 2)):
        table.throw(1, [face])
        throws.append([f"{folder}/{number}-{frame}.jpg" for frame in range(55)])
        for file in throws[-1]:
            cv2.imwrite(file, cv2.resize(next(frames).picture, SIZE))
    return throws[1:]  # So that the last one leads into the first.


def noisy(picture):
    noises = (cv2.randn(np.empty(picture.shape, np.int8), (0, 0, 0), (2, 2, 2)) for _ in range(3))
    return [cv2.add(picture, noise, dtype=cv2.CV_8U) for noise in noises]


class Device(LiveCamera):
    """Sends its pictures at 30 a second, whether or not anybody keeps up."""

    def __init__(self, pictures):
        super().__init__()
        self.source, self.trouble, self.sent = pictures, None, 0

    def pictures(self):
        while self.trouble != "unplugged":
            time.sleep(1 / FPS - time.monotonic() % (1 / FPS))
            if self.trouble != "frozen":
                self.sent += 1
                yield next(self.source)
        raise CameraFault(msg("Unplugged"))


class Hurried:
    """Gives every frame as soon as the last has been looked at."""

    def __init__(self, pictures):
        self.source, self.sent = pictures, 0

    def frames(self):
        for picture in self.source:
            self.sent += 1
            yield Frame(picture, self.sent / FPS)


@contextmanager
def services_with(cameras):
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder), cameras) as services:
        services.table.start(find_game("just-the-dice").set_up(["Ann"], {"dice": 1}))
        yield services


def still(footage):
    camera, pictures = Hurried(()), noisy(cv2.imread(footage.at_rest))
    tilted = replace(default_profile(), corners=TILTED, die_share=0.07)
    for name, profile in (("uncalibrated", None), ("calibrated, with tilt corrected", tilted)):
        with services_with({"none": None, "camera": camera}) as services:
            loop, costs = services.camera_loop, []
            loop.profiles.save(camera, profile)
            frames = (Frame(picture, n / FPS) for n, picture in zip(count(), cycle(pictures)))
            for _ in range(6):
                started = time.thread_time()
                for frame in islice(frames, 300):
                    loop.croupier.see(loop.corrected(camera, frame), frame.seconds, loop.setup)
                costs.append((time.thread_time() - started) / 300)
        print(f"A still frame, {name}: {1000 * median(costs[1:]):.2f} ms of CPU")


def slow(footage, seconds=30, delay=0.25):
    device, ages = Device(footage.pictures(still=45)), []
    with services_with({"camera": device}) as services:
        loop = services.camera_loop
        look, read = loop.corrected, services.learning.reader.read
        loop.corrected = lambda camera, frame: (
            ages.append(time.monotonic() - frame.seconds) or look(camera, frame)
        )
        services.learning.reader.read = lambda *picture: time.sleep(delay) or read(*picture)
        time.sleep(seconds)
        moves = " ".join(move.text[-1] for move in services.table.match.moves)
    print(f"A reader {delay} s slower: {len(ages)} of {device.sent} frames were looked at,", end=" ")
    print(f"the oldest {1000 * max(ages):.0f} ms after it was taken.")
    print(f"  {round(device.sent / 100)} throws were made, of 3 4 5 6 1 2 in turn. Played: {moves}")


def faults(footage):
    device = Device(cycle([cv2.imread(footage.at_rest)]))
    with (
        services_with({"camera": device}) as services,
        serving(services, "127.0.0.1", 0) as port,
        events(port) as news,
    ):

        def seconds_until(is_faulty):
            started = time.monotonic()
            next(line for line in news if b'"fault":' in line and (b'"fault":null' not in line) == is_faulty)
            return time.monotonic() - started

        for trouble in ("unplugged", "frozen"):
            time.sleep(1)
            device.trouble = trouble
            named, device.trouble = seconds_until(True), None
            print(f"A camera {trouble}: named after {named:.1f} s, back after {seconds_until(False):.1f} s")


def memory(footage, frames=100_000):
    camera = Hurried(footage.pictures(still=945))
    with services_with({"camera": camera}) as services, serving(services, "127.0.0.1", 0) as port:
        threading.Thread(target=follow, args=[port], daemon=True).start()
        for mark in range(frames // 10, frames + 1, frames // 10):
            while camera.sent < mark:
                with suppress(UnicodeDecodeError):  # It is a JPEG.
                    fetch(port, "/page/camera/picture")
                time.sleep(0.3)
            moves = len(services.table.match.moves)
            print(f"{mark:7} frames, {moves:3} moves: {megabytes('VmRSS')} MB, at most {megabytes('VmHWM')}")


@contextmanager
def events(port):
    with closing(HTTPConnection("127.0.0.1", port)) as server:
        server.request("GET", "/page/events")
        yield server.getresponse()


def follow(port):
    with suppress(OSError, HTTPException), events(port) as news:
        for _ in news:
            pass


def megabytes(name):
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return round(int(status[name].split()[0]) * 1024 / 1e6)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    parts = {part.__name__: part for part in (memory, still, slow, faults)}
    with tempfile.TemporaryDirectory() as folder:
        footage = Footage(folder)
        for name in sys.argv[1:] or parts:
            parts[name](footage)
