"""The process that refits. It alone imports scikit-learn, so that the server stays small."""

from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import cv2

from companion.messages import nmsg
from companion.store.crops import CropStore
from companion.store.learnt import learnt_file
from companion.table.low_priority import lower_priority
from companion.training.effort import Effort
from companion.vision.crops import lacking
from companion.vision.reader.network import Model

# How far the whole has come at the start and the end of each stage.
STAGES = {
    "renders": (0.0, 0.2),
    "finder": (0.2, 0.25),
    "centrer": (0.25, 0.35),
    "aligner": (0.35, 0.45),
    "judge": (0.45, 0.8),
    "evaluation": (0.8, 0.95),
}


def refit(folder: Path, effort: Effort, sender: Connection) -> None:
    """Sends its progress as a share, damage as a message, and last its outcome."""
    lower_priority()
    from threadpoolctl import threadpool_limits

    from companion.training.checked_refit import checked_refit

    def track(steps: Sequence[Any], stage: str) -> Iterator[Any]:
        start, end = STAGES[stage]
        for done, step in enumerate(steps):
            sender.send(start + (end - start) * done / len(steps))
            yield step

    crops, damaged = CropStore(folder).crops()
    if damaged:
        sender.send(
            nmsg("{n} damaged picture was set aside.", "{n} damaged pictures were set aside.", damaged)
        )
    if lacking(Counter(crop.mark for crop in crops)):
        return
    stock, learnt = Model.load(), learnt_file(folder).peek()
    in_use = learnt.taught.upon(stock) if learnt and learnt.fits(stock) else stock
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        sender.send(checked_refit(stock, in_use, crops, effort, track))
