from pathlib import Path

import pytest

from companion.web.server import serving
from tests.rig import chromium

# Unlike localhost this is no secure context, so the page lacks what it lacks on a real tablet.
HOST = "raspberrypi.local"
NO_CHANCES = "localStorage.chances = 'hidden'"  # They would start a process, and keep a core busy.
TABLET = {"width": 1024, "height": 768}


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("browser")
    # The longest test starts first, so that the others can run beside it.
    items.sort(key=lambda item: "each_game_is_played" not in item.name)


@pytest.fixture(scope="package")
def launch():
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        program = chromium() or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("Chromium is not installed: sudo apt install chromium")
        yield lambda *flags: playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="package")
def browser(launch):
    with launch(f"--host-resolver-rules=MAP {HOST} 127.0.0.1") as browser:
        yield browser


@pytest.fixture
def https():
    """Only the tests of a phone need it."""


@pytest.fixture
def errors():
    """What the pages wrote to the console. A test that expects some takes them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, services, errors, https):
    contexts = []

    def open_page(path="/", script="", chances=False, **settings):
        """With no path, the page is left blank."""
        contexts.append(browser.new_context(**{"viewport": TABLET, "reduced_motion": "reduce", **settings}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.add_init_script(f"{'' if chances else NO_CHANCES}; {script}")
        if path:
            page.goto(open_page.address + path)
        return page

    with serving(services, "127.0.0.1", 0, https) as port:
        open_page.address = f"http://{HOST}:{port}"
        yield open_page
        for context in contexts:
            context.close()


@pytest.fixture
def caught_up(services):
    """Waits until a page has drawn the table as it is now."""
    return lambda page: page.wait_for_selector(
        f"body[data-version='{services.table.version}']", state="attached"
    )
