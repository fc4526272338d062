"""The model in use, and its refitting in a process that gives way to everything else."""

import multiprocessing
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from companion.messages import Message, Refusal, msg
from companion.store.crops import CropStore
from companion.store.learnt import Learnt, fingerprint, learnt_file
from companion.store.optional_files import Unreadable
from companion.table.learning.refit_process import refit
from companion.table.notices import Notices
from companion.training.effort import Effort
from companion.training.evaluation import Outcome, Score, Verdict
from companion.vision.crops import lacking
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from companion.vision.reader.taught import Taught


class Learning:
    def __init__(self, folder: Path, crops: CropStore, notices: Notices) -> None:
        self.effort = Effort()
        self.progress: float | None = None  # While a refit runs.
        self.news: Message | None = None  # Of the last refit.
        self.crops, self._folder, self._notices = crops, folder, notices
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
            if faces := lacking(self.crops.counts()):
                raise Refusal(msg("More pictures are needed of {faces}.", faces=faces))
            context = multiprocessing.get_context("spawn")
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=refit, args=(self._folder, self.effort, sender), daemon=True)
            with sender:
                try:
                    process.start()
                except OSError as error:
                    raise Refusal(msg("Learning could not start: {cause}", cause=str(error))) from error
            self._process, self.progress, self.news = process, 0, None
            threading.Thread(
                target=self._follow, args=(process, receiver), name="learning", daemon=True
            ).start()

    def reset(self) -> None:
        """Back to the stock model. The crops are kept."""
        with self._lock:
            self._stop()
            self._file.write(None)
            self.news = None
            self._use(None)

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Nothing is learnt or saved while the files are replaced."""
        with self._lock, self.crops.reloading():
            self._stop()
            yield
            self.news = None
            self._use(None)
        self._resume()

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
            self._notices.add(
                msg("What was learnt of your dice was damaged. Learn it anew under “Teach my dice”.")
            )
            return
        if learnt and learnt.fits(self._stock):
            self._use(learnt.taught)
        elif learnt:
            try:
                self.refit()
                self._notices.add(msg("The reader has been updated, and is learning your dice again."))
            except Refusal:
                self._notices.add(msg("The reader has been updated, and has to be taught your dice again."))
                with suppress(Refusal):
                    self.reset()

    def _follow(self, process: BaseProcess, receiver: Connection) -> None:
        outcome = None
        with receiver, suppress(EOFError, OSError):
            while not isinstance(received := receiver.recv(), Outcome):
                if isinstance(received, Message):
                    self._notices.add(received)
                    continue
                with self._lock:
                    if process is self._process:
                        self.progress = received
            outcome = received
        process.join()
        with self._lock:
            if process is self._process:
                self.news = (
                    self._conclude(outcome) if outcome else msg("Learning stopped halfway. Try again.")
                )
                self._process = self.progress = None
                self._notices.add(msg("Teaching has finished. {news}", news=self.news))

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
