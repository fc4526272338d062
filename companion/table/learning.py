"""The model in use, and its refitting in a process that gives way to everything else."""

import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from companion.messages import Message, Refusal, msg
from companion.store.album import Album
from companion.store.learnt import Learnt, fingerprint, learnt_file
from companion.store.shelf import Unreadable
from companion.table.live import LiveTable
from companion.table.study import study
from companion.training.effort import Effort
from companion.training.exam import Outcome, Score, Verdict
from companion.vision.crops import lacking
from companion.vision.network import Model
from companion.vision.reader import Reader
from companion.vision.taught import Taught


class Learning:
    def __init__(self, table: LiveTable, folder: Path, album: Album) -> None:
        self.effort = Effort()
        self.progress: float | None = None  # While a refit runs.
        self.news: Message | None = None  # Of the last refit.
        self._table, self._folder, self._album = table, folder, album
        self._file = learnt_file(folder)
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._stock = Model.load()
        self._use(None)
        self._resume()

    def refit(self) -> None:
        with self._lock:
            if self._process:
                return
            if faces := lacking(self._album.counts()):
                raise Refusal(msg("More pictures are needed of {faces}.", faces=faces))
            context = multiprocessing.get_context("spawn")
            hearing, telling = context.Pipe(duplex=False)
            process = context.Process(target=study, args=(self._folder, self.effort, telling), daemon=True)
            with telling:
                try:
                    process.start()
                except OSError as error:
                    raise Refusal(msg("Learning could not start: {cause}", cause=str(error))) from error
            self._process, self.progress, self.news = process, 0, None
            threading.Thread(
                target=self._follow, args=(process, hearing), name="learning", daemon=True
            ).start()

    def reset(self) -> None:
        """Back to the stock model. The crops are kept."""
        with self._lock:
            self._stop()
            self._file.write(None)
            self.news = None
            self._use(None)

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = self.progress = None

    def _use(self, taught: Taught | None) -> None:
        self.is_taught = taught is not None
        self.model = taught.upon(self._stock) if taught else self._stock
        self.reader = Reader(self.model)

    def _resume(self) -> None:
        try:
            learnt = self._file.read()
        except Unreadable:
            self._tell(msg("What was learnt of your dice was damaged. Learn it anew under “Teach my dice”."))
            return
        if learnt and learnt.fits(self._stock):
            self._use(learnt.taught)
        elif learnt:
            try:
                self.refit()
                self._tell(msg("The reader has been updated, and is learning your dice again."))
            except Refusal:
                self._tell(msg("The reader has been updated, and has to be taught your dice again."))
                with suppress(Refusal):
                    self.reset()

    def _follow(self, process: BaseProcess, hearing: Connection) -> None:
        outcome = None
        with hearing, suppress(EOFError, OSError):
            while not isinstance(heard := hearing.recv(), Outcome):
                if isinstance(heard, Message):
                    self._tell(heard)
                    continue
                with self._lock:
                    if process is self._process:
                        self.progress = heard
            outcome = heard
        process.join()
        with self._lock:
            if process is self._process:
                self.news = (
                    self._conclude(outcome) if outcome else msg("Learning stopped halfway. Try again.")
                )
                self._process = self.progress = None

    def _conclude(self, outcome: Outcome) -> Message:
        try:
            if outcome.taught:
                self._file.write(Learnt(fingerprint(self._stock), outcome.taught).encoded())
                self._use(outcome.taught)
            elif not self.is_taught:
                self._file.write(None)  # It may be there from another stock model.
        except Refusal as refusal:
            return refusal.message
        return _in_words(outcome)

    def _tell(self, notice: Message) -> None:
        self._table.notices.append(notice)
        self._table.announce()


def _in_words(outcome: Outcome) -> Message:
    before, after = _in_a_hundred(outcome.before), _in_a_hundred(outcome.after)
    if outcome.verdict is Verdict.BETTER:
        return msg(
            "Learnt! In a test it read {after} of 100 dice, up from {before}.", before=before, after=after
        )
    if outcome.verdict is Verdict.MISREADS:
        return msg("Nothing has changed, since it mixed faces up. Check the pictures, and take some more.")
    if outcome.verdict is Verdict.WORSE_ON_OTHERS:
        return msg("Nothing has changed, since other dice would have been read worse. Check the pictures.")
    return msg(
        "Nothing has changed, since it did no better. In a test the reader read {before} of 100 dice.",
        before=before,
    )


def _in_a_hundred(score: Score) -> int:
    return 100 * score.right // max(1, score.dice)
