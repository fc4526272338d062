"""The process that refits. It alone imports scikit-learn, so that the server stays small."""

from collections import Counter
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import cv2

from companion.messages import nmsg
from companion.store.album import Album
from companion.store.learnt import learnt_file
from companion.table.background import give_way
from companion.training.effort import Effort
from companion.vision.crops import lacking
from companion.vision.network import Model

# How far the whole has come at the start and the end of each stage.
STAGES = {
    "renders": (0.0, 0.2),
    "finder": (0.2, 0.25),
    "centrer": (0.25, 0.35),
    "aligner": (0.35, 0.45),
    "judge": (0.45, 0.8),
    "exam": (0.8, 0.95),
}


def study(folder: Path, effort: Effort, telling: Connection) -> None:
    """Tells of its progress as a share, of damage as a message, and last of its outcome."""
    give_way()
    from threadpoolctl import threadpool_limits

    from companion.training.schooling import schooled

    def track(steps: Sequence[Any], stage: str) -> Iterator[Any]:
        start, end = STAGES[stage]
        for done, step in enumerate(steps):
            telling.send(start + (end - start) * done / len(steps))
            yield step

    crops, damaged = Album(folder).crops()
    if damaged:
        telling.send(
            nmsg("{n} damaged picture was set aside.", "{n} damaged pictures were set aside.", damaged)
        )
    if lacking(Counter(crop.mark for crop in crops)):
        return
    stock, learnt = Model.load(), learnt_file(folder).peek()
    in_use = learnt.taught.upon(stock) if learnt and learnt.fits(stock) else stock
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        telling.send(schooled(stock, in_use, crops, effort, track))
