"""Keeps the last half minute of a game in memory, while a family has asked for that."""

import threading

from companion.messages import Refusal, msg
from companion.table.footage.labels import Film
from companion.table.footage.move_frames import MoveFrames
from companion.table.footage.reel import KeptFrame, Reel
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.table.updates import Updates
from companion.vision.reader.reading import Picture
from companion.vision.watcher.evidence import State


class Recorder:
    """Records a film of one game and one camera. Any thread may call it."""

    def __init__(self, table: LiveTable, updates: Updates) -> None:
        self.is_on = False
        self._updates, self._lock, self._now = updates, threading.RLock(), table.now
        self.start_afresh()
        table.subscribe(self._on_change)

    def switch(self, on: bool) -> None:
        with self._lock:
            if on != self.is_on:
                self.is_on = on
                self.start_afresh()
        self._updates.announce()

    def start_afresh(self) -> None:
        with self._lock:
            self._reel, self._moves = Reel(), MoveFrames(self._now.match.moves if self._now.match else ())

    @property
    def may_look(self) -> bool:
        now = self._now
        return bool(self.is_on and now.match and not now.paused and not (now.prompt and now.prompt.secret))

    def keep(self, picture: Picture, seconds: float, state: State) -> None:
        reel = self._reel
        if not (self.may_look and reel.is_due(seconds)):
            return
        frame = KeptFrame(reel.encoded(picture), seconds, state)  # Unlocked, or a tap would wait for it.
        with self._lock:
            reel.add(frame)
            if state is State.ROLLING:
                self._moves.note_rolling()

    def film(self) -> Film:
        with self._lock:
            if not (self._reel.frames and self._now.match):
                raise Refusal(msg("Nothing has been kept yet. The camera must be watching a game."))
            played_at = [number - self._reel.first_number for number in self._moves.numbers]
            return Film(tuple(self._reel.frames), self._now.match, played_at)

    def _on_change(self, change: Change, now: Snapshot) -> None:
        with self._lock:
            self._now = now
            if change is Change.START:
                self.start_afresh()
            elif self.is_on and now.match:
                self._moves.follow(change, now.match.moves, self._reel.count)
