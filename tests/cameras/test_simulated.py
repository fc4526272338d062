from itertools import islice

import numpy as np
import pytest

from companion.cameras.simulated import SimulatedTable
from companion.messages import Refusal
from companion.vision.reader.reader import Reader
from companion.vision.watcher.evidence import State
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher


def pictures_of_a_throw(seed):
    table = SimulatedTable(seed)
    table.throw(2)
    return [frame.picture for frame in islice(table.unpaced_frames(), 0, 40, 13)]


def test_a_seed_decides_the_pictures():
    assert np.array_equal(pictures_of_a_throw(1), pictures_of_a_throw(1))
    assert not np.array_equal(pictures_of_a_throw(1), pictures_of_a_throw(2))


def test_no_second_throw_is_taken_while_the_first_is_in_the_air():
    table = SimulatedTable(0)
    table.throw(1)
    with pytest.raises(Refusal, match="still rolling"):
        table.throw(1)


@pytest.mark.parametrize(
    ("count", "faces", "cause"),
    [(0, None, "1 to"), (7, None, "1 to"), (2, [1], "each die"), (1, [7], "each die"), (1, [], "each die")],
)
def test_an_impossible_throw_is_refused(count, faces, cause):
    with pytest.raises(Refusal, match=cause):
        SimulatedTable(0).throw(count, faces)


def test_the_real_watcher_and_reader_see_what_was_thrown():
    table, watcher, states = SimulatedTable(3), Watcher(Reader()), set()
    frames = table.unpaced_frames()
    for faces, leave in [([1, 2, 3, 4, 5, 6], []), ([2, 2, 5], []), ([2, 2, 5], []), ([4, 6], [5])]:
        table.throw(len(faces), faces, leave=leave)
        for frame in islice(frames, 70):
            throw = watcher.see(frame.picture, frame.seconds, Wanted(len(faces)))
            states.add(watcher.state)
            if throw:
                break
        assert (sorted(throw.reading.faces), throw.reading.sure) == (faces, True)
    assert states == set(State)
    assert watcher.die_size == pytest.approx(table.die_size, rel=0.25)
