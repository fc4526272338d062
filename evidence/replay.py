"""Plays a recording through the real judge, croupier and referee, and takes the family's part."""

from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from companion.games import find_game
from companion.messages import Refusal
from companion.referee.notation import parse_move
from companion.store.store import Store
from companion.table.camera.croupier import Croupier
from companion.table.game.live import LiveTable
from companion.table.updates import Updates
from companion.vision.watcher.weighing.judge import Judge

OUTCOMES = ("hands-free", "late", "asked", "missed", "wrong")
NUISANCES = ("phantom", "needless question")
PATIENCE = 3  # Seconds for which people leave the dice alone when nothing has been called.


class Playback:
    """Stands in for the watcher and its setup. It is shown evidence in place of pictures."""

    stop = picture = None

    def __init__(self):
        self.judge, self.state, self.wanted = Judge(), None, None

    def watcher(self):
        return self

    def unfinished(self):
        return self.judge.conclude()

    def see(self, evidence, seconds, wanted):
        verdict = self.judge.weigh(evidence, wanted)
        self.state, self.wanted = self.judge.state, wanted
        return verdict


class Replay:
    """A recording played to its end, with a `tally` of outcomes, and `delays` from rest to move in ms."""

    def __init__(self, recording, on_frame=lambda replay, frame: None):
        self.recording, self.playback, self._on_frame = recording, Playback(), on_frame
        self.tally, self.mishaps, self.delays = Counter(), [], []
        with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
            self._table, start = LiveTable(store), recording.start
            self._croupier = Croupier(self._table, Updates(), lambda *_: None, seconds=lambda: 0)
            self._table.start(find_game(start["game"]).set_up(start["players"], start["options"]))
            first = 0
            for label in recording.throws:
                self._follow(label, range(first, label.until_frame + 1))
                first = label.until_frame + 1

    @property
    def _question(self):
        last = self._croupier.last_throw
        return last and last.question and last.question.text.id

    def _follow(self, label, frames):
        played, fps = [], self.recording.fps
        for frame in frames:
            was_asking, is_early = self._question, frame < label.rest_frame - fps
            played += (new := self._show(frame))
            if is_early and played != label.moves[:-1][: len(played)]:
                self._count("phantom", frame, played)
                self._undo(played)
            elif is_early and self._question and not was_asking and not label.stray:
                self._count("needless question", frame, self._question)
            elif new and played == label.moves:
                self.delays.append(1000 * max(0, frame - label.rest_frame) / fps)
        was_in_time = played == label.moves
        if not (was_in_time or self._question):
            played += self._show(frames[-1], later=PATIENCE)
        if was_in_time:
            self.tally["hands-free"] += 1
        elif played == label.moves:
            self._count("late", frames[-1], played)
        elif played != label.moves[: len(played)]:
            self._count("wrong", frames[-1], f"{played} for {label.moves}")
            self._undo(played)
        else:
            said = self._question or (self._croupier.remark and self._croupier.remark.id)
            self._count("asked" if said else "missed", frames[-1], f"{label.moves} {said or ''}")
        for move in label.moves[len(played) :] + label.taps:
            self._type(parse_move(move))

    def _show(self, frame, later=0):
        evidence = self.recording.frames[frame]
        shown = structs.replace(evidence, seconds=evidence.seconds + later)
        moves = self._croupier.see(shown, evidence.seconds, self.playback)
        self._on_frame(self, frame)
        return [" ".join([verb, *sorted(dice)]) for verb, *dice in (str(move).split() for move in moves)]

    def _type(self, move):
        with suppress(Refusal):  # The family insists.
            self._croupier.check_typed(move)
        self._table.play(move, self._table.version)

    def _undo(self, played):
        while played:
            self._table.take_back_the_last_move(self._table.version)
            played.pop()

    def _count(self, what, frame, detail):
        self.tally[what] += 1
        self.mishaps.append(f"frame {frame}: {what}: {detail}")
