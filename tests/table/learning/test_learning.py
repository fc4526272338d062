import shutil

import pytest

from companion.rendering.rng import Rng
from companion.table.learning.learning import LEARNT_ANEW, TO_BE_TAUGHT_ANEW, Learning
from companion.table.notices import Notices
from companion.table.updates import Updates
from tests.odd_dice import EDGE, PAW_FOR_SIX, photo
from tests.store.test_optional_files import RELEASED


def started(folder):
    return Learning(folder, notices := Notices(folder, Updates())), notices.unread


def test_a_logo_that_the_first_release_was_taught_is_read_at_the_first_start(tmp_path):
    shutil.copytree(RELEASED.with_name("paws-1"), tmp_path / "dice")
    shutil.copy(RELEASED / "learnt.npz", tmp_path)
    learning, notices = started(tmp_path)
    reading = learning.reader.read(photo(PAW_FOR_SIX, [6, 2, 6], Rng(9)), EDGE, 3)
    assert (reading.faces, reading.sure, notices) == ([6, 2, 6], True, [LEARNT_ANEW])


@pytest.mark.parametrize(
    "content", [(RELEASED / "learnt.npz").read_bytes(), b"noise"], ids=["whole", "damaged"]
)
def test_networks_whose_pictures_are_gone_are_kept_aside_and_told_of(tmp_path, content):
    (tmp_path / "learnt.npz").write_bytes(content)
    assert started(tmp_path)[1] == [TO_BE_TAUGHT_ANEW]
    assert [path.read_bytes() for path in tmp_path.rglob("learnt.npz")] == [content]
    assert not (tmp_path / "learnt.npz").exists()
