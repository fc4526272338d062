import pytest

from companion.messages import msg
from companion.table.notices import Notices
from companion.table.services import opened
from companion.table.updates import Updates
from companion.web.app import create_app

FIRST, SECOND = msg("First: {faces}", faces=(1, 2)), msg("Second")


@pytest.fixture
def notices(tmp_path):
    notices = Notices(tmp_path, Updates())
    notices.add(FIRST)
    notices.show_on("tablet")
    return notices


@pytest.mark.parametrize("restart", [False, True])
def test_a_notice_that_came_while_another_was_being_read_stays(notices, tmp_path, restart):
    notices.add(SECOND)
    notices = Notices(tmp_path, Updates()) if restart else notices
    notices.show_on("tablet")
    notices.dismiss("tablet")
    assert notices.unread == Notices(tmp_path, Updates()).unread == [SECOND]


def test_a_second_screen_that_closes_the_same_notice_leaves_the_next(notices):
    notices.show_on("phone"), notices.dismiss("tablet"), notices.add(SECOND), notices.dismiss("phone")
    assert notices.unread == [SECOND]


def test_the_page_is_told_after_a_restart_until_it_has_closed_the_notice(tmp_path):
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/000001-6.png").write_text("noise")
    told = []
    for closes in (False, True, False):
        with opened(tmp_path, {"none": None}) as services:
            client = create_app(services).test_client()
            with client.get("/page/events") as events:
                told.append(b"damaged picture" in next(events.response))
            if closes:
                client.post("/page/notices-read", json={})
    assert told == [True, True, False]
