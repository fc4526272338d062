import os
import shutil
from pathlib import Path

import pytest

from companion.web.server import serving
from tests.web.page.conftest import NO_CHANCES
from tests.web.page.drivers import firefox, webkit

FAULTS = Path(__file__).with_name("faults.js").read_text()


@pytest.fixture(
    params=[(firefox, ["firefox-esr"]), (webkit, ["WebKitWebDriver", "Xvfb"])], ids=["Firefox", "WebKit"]
)
def other_browser(request, tmp_path):
    start, programs = request.param
    if missing := [program for program in programs if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"No {missing[0]}: sudo apt install firefox-esr webkit2gtk-driver xvfb")
    (home := tmp_path / "browser").mkdir()
    with start(home) as browser:
        yield browser


def test_a_whole_game_is_played_by_tapping(other_browser, services):
    page, table = other_browser, services.table
    with serving(services, "127.0.0.1", 0) as port:
        page.open(f"http://127.0.0.1:{port}/")
        page.evaluate(NO_CHANCES)
        page.tap("[data-game=pig]")
        page.evaluate("document.querySelector('[name=goal]').value = 10")
        page.tap("dialog .start")
        page.find("body[data-screen=game] .pad")
        # The first player pigs out, and the second reaches ten.
        for face in (5, 1, 6, 4):
            version = table.version
            page.tap(f".key[data-face='{face}']")
            page.find(f"body[data-version='{version + 1}']")
            page.evaluate("document.getAnimations().forEach((each) => each.cancel())")  # The die has landed.
            assert page.evaluate(f"({FAULTS})(true)") == []
        assert [winner.name for winner in table.match.outcome.winners] == ["Player 2"]
        assert "Player 2" in page.evaluate("document.querySelector('#turn h2').textContent")
        assert page.evaluate("document.querySelector('#too-old').hidden")
