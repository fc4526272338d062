"""What the tracker saw of a labelled film, as a file."""

import json
import lzma
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

from msgspec import Struct, convert, msgpack

from companion.cameras.video import VideoFile
from companion.vision.reader.reader import Reader
from companion.vision.watcher.evidence import Evidence
from companion.vision.watcher.tracking.motion import SeenFrame
from companion.vision.watcher.tracking.observer import Observer
from companion.vision.watcher.wanted import Hand, Wanted

KEPT = Path(__file__).with_name("recordings")
ANY_KEEP = Hand((), {(1,) * kept: 6 - kept for kept in range(6)})


class Label(Struct, frozen=True):
    """One throw that was really made."""

    seat: int
    moves: list[str]
    taps: list[str]
    rest_frame: int
    until_frame: int
    stray: bool = False

    @property
    def faces(self):
        return sorted(map(int, self.moves[-1].split()[1:]))

    @property
    def kept(self):
        verb, *faces = self.moves[0].split()
        return tuple(map(int, faces)) if verb == "keep" else None


class Recording(Struct):
    start: dict
    fps: int
    throws: list[Label]
    frames: list[Evidence] = []
    has_one_thrower: bool = False

    @staticmethod
    def load(path):
        return msgpack.decode(lzma.decompress(path.read_bytes()), type=Recording)

    def save(self, path):
        path.write_bytes(lzma.compress(msgpack.encode(self)))

    @staticmethod
    def of(film):
        """Tracks a film. The reader is told what the game would tell it of the next throw."""
        with ZipFile(film) as reel:
            recording = convert(json.loads(reel.read("labels.json")), Recording)
        frames = (SeenFrame(frame.picture, frame.seconds) for frame in VideoFile(film).unpaced_frames())
        observer = Observer(next(frames), Reader(), None)
        recording.frames = [observer.evidence]
        letters = None if recording.start["game"] == "lcr" else False
        for number, frame in enumerate(frames, 1):
            label = recording.awaited_in(number)
            hand = None if label.kept is None else ANY_KEEP
            recording.frames.append(observer.see(frame, Wanted(len(label.faces), hand, letters)))
        return recording

    def awaited_in(self, frame):
        return next((label for label in self.throws if frame <= label.until_frame), self.throws[-1])

    def tracks_of(self, label):
        """The tracks that began during a throw, each with whether it was thrown, or None if unclear."""
        before = max(
            (each.until_frame for each in self.throws if each.until_frame < label.until_frame), default=0
        )
        frames = self.frames[
            before if label.stray else max(before, label.rest_frame - self.fps) : label.until_frame + 1
        ]
        tracks = {
            track.number: track
            for frame in frames
            for track in frame.tracks
            if track.arrival.came_at > frames[0].seconds and not track.arrival.was_there
        }
        seen, rolled = Counter(map(_face_of, tracks.values())), Counter(label.faces)

        def was_thrown(track):
            face = _face_of(track)
            if seen <= rolled or (seen >= rolled and seen[face] == rolled[face]):
                return True
            return False if seen >= rolled and not rolled[face] and track.is_sure else None

        return [(track, was_thrown(track)) for track in tracks.values()]


def _face_of(track):
    return 1 if track.die.face == "." else track.die.face
