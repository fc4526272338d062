"""What the page shows when the camera needs help, and the taps that give it."""

from queue import Empty, Queue

import pytest

from companion.cameras.camera import CameraFault, Frame
from companion.messages import msg
from companion.rendering.simulated_table.arm import FAMILY
from companion.table.camera import loop
from companion.vision.reader.reader import Reader
from tests.evening import Spectacles, in_order
from tests.gestures import Tray
from tests.odd_dice import PAW_FOR_SIX
from tests.web.page.layout import SIDEWAYS, SIZES, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect

LAGGING_STREAM = """window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("live", (event) => window.lags && event.stopImmediatePropagation());
  }
}"""


class Stage(Tray):
    """A camera on the simulated table. A gesture returns when all its frames have been looked at."""

    def __init__(self):
        super().__init__(self._show)
        self.fault, self._frames = None, Queue()

    def _show(self, picture, seconds):
        self._frames.put(Frame(picture, seconds))
        self._frames.join()

    def frames(self):
        while not self.fault:
            try:
                frame = self._frames.get(timeout=0.1)
            except Empty:
                continue
            try:
                yield frame
            finally:
                self._frames.task_done()
        raise self.fault


@pytest.fixture
def cameras():
    return {"camera": Stage(), "none": None}


@pytest.fixture
def reader():
    return Spectacles()


@pytest.fixture
def stage(cameras, services, reader):
    stage = cameras["camera"]
    stage.wait(0.1)
    services.learning.reader = reader
    stage.wait(0.6)
    yield stage
    stage.fault = CameraFault(msg("Switched off."))


@pytest.fixture
def page(open_page):
    return open_page()


def fits(page):
    for size in reversed(SIZES):
        resize(page, size)
        assert faults_on(page) == []


def last_move(services):
    return in_order(services.table.match.moves[-1].text)


def test_a_doubtful_die_is_shown_with_the_guess_filled_in(stage, reader, page, start, services):
    start("lcr")
    reader.see(4, doubtful=True)
    stage.wait(), stage.throw(2, 4, 5), stage.wait()
    expect(page.locator("#camera .status")).to_have_text("Needs help")
    expect(page.locator("#camera .doubtful")).to_have_text("4?")
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()
    fits(page)
    page.click(".question .key[data-face='6']")
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll 2 5 6"


def test_a_logo_is_asked_about_until_it_has_been_learnt(stage, page, start, services):
    services.learning.reader = Reader()
    start("luck")
    questions = 0
    for _ in range(4):
        moves = len(services.table.match.moves)
        stage.wait(), stage.throw(2, "x", 5, styles=[PAW_FOR_SIX] * 3), stage.wait(1)
        if len(services.table.match.moves) == moves:
            questions += 1
            expect(page.locator("#camera .doubtful")).to_contain_text("?")
            if questions == 1:  # Nothing is guessed that a hasty tap could confirm.
                expect(page.locator(".question")).to_contain_text("What is this face?")
                expect(page.get_by_role("button", name="That’s right")).to_have_count(0)
                fits(page)
            page.click(".question .key[data-face='6']")
            expect(page.locator(".question")).to_have_count(0)
        assert (len(services.table.match.moves), last_move(services)) == (moves + 1, "roll 2 5 6")
    assert 1 < questions <= 3


def test_the_odd_die_is_one_tap(stage, page, start):
    start("odd-colour")
    stage.wait(), stage.throw(2, 4, 5), stage.wait()
    expect(page.locator(".question")).to_contain_text("Which die has another colour?")
    fits(page)
    page.locator(".question").get_by_role("button", name="4").click()
    expect(page.locator("#calls")).to_contain_text("Ann gains 3 points")


def test_a_throw_after_a_break_is_confirmed_with_its_keep_by_one_tap(stage, page, start, services):
    start("yatzy")
    stage.wait()
    hand = stage.throw(6, 6, 2, 3, 5)
    for _ in range(200):
        stage.wait(0.1), stage.skip(0.9)
    stage.throw(1, 1, 4, leave=hand[:2]), stage.wait()
    expect(page.locator(".question")).to_contain_text("It has been a while")
    fits(page)
    page.locator(".answers").get_by_role("button", name="Yes Kept 6 6 Thrown").click()
    expect(page.locator(".question")).to_have_count(0)
    assert [in_order(move.text) for move in services.table.match.moves[1:]] == ["keep 6 6", "roll 1 1 4"]


def test_a_missing_die_is_tapped_before_a_doubtful_one(stage, reader, page, start, services):
    start("luck")
    reader.see(4, doubtful=True)
    stage.wait(), stage.throw(2, 4), stage.wait(2.4)
    expect(page.locator(".question")).to_contain_text("1 die is missing")
    page.click(".question .key[data-face='6']")
    page.get_by_role("button", name="That’s right").click()
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll 2 4 6"


def test_a_die_that_may_lean_is_one_tap(stage, reader, page, start, services):
    start("luck")
    reader.see(4, leaning=True)
    stage.wait(), stage.throw(2, 4, 5), stage.wait(1)
    expect(page.locator(".answers button")).to_have_text(["It lies flat", "It leans"], use_inner_text=True)
    fits(page)
    page.get_by_role("button", name="It lies flat").click()
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll 2 4 5"


def test_dots_that_may_be_wilds_are_one_tap(stage, page, start, services):
    start("lcr", wild="yes")
    stage.wait(), stage.throw(1, 1, 1), stage.wait(1)
    expect(page.locator(".answers button")).to_contain_text(["Plain dice", "Letter dice"])
    fits(page)
    page.get_by_role("button", name="Letter dice").click()
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll . . ."


def test_a_die_that_is_said_to_lean_is_not_played_for_a_later_reading(stage, reader, page, start, services):
    start("luck")
    reader.see(4, leaning=True)
    stage.wait()
    dice = stage.throw(2, 5, 4)
    stage.wait(0.6)
    page.get_by_role("button", name="It leans").click()
    expect(page.locator(".question")).to_contain_text("missing")
    reader.flaws.clear()
    stage.wait(1), stage.throw(6, leave=dice[:2]), stage.wait(1)
    assert [in_order(move.text) for move in services.table.match.moves] == ["roll 2 5 6"]


def test_a_question_is_seen_on_a_sideways_phone_whose_sheet_is_scrolled(stage, reader, page, start):
    page.set_viewport_size(SIDEWAYS)
    start("yatzy")
    page.locator(".sheet tr").last.scroll_into_view_if_needed()
    reader.see(4, leaning=True)
    stage.wait(), stage.throw(1, 2, 4, 5, 6), stage.wait(1)
    expect(page.get_by_role("button", name="It leans")).to_be_in_viewport(ratio=0.99)


def test_a_remark_is_seen_on_a_phone_without_scrolling(stage, page, start):
    page.set_viewport_size({"width": 360, "height": 640})
    start("yatzy")
    stage.wait(), stage.throw(3), stage.wait(2.4)
    expect(page.get_by_text("4 dice are missing").locator("visible=true").last).to_be_in_viewport()


def test_the_pad_for_a_missing_die_fits_beside_a_score_sheet(stage, page, start):
    start("maxi-yatzy")
    stage.wait(), stage.throw(1, 2, 3, 4, 5), stage.wait(2.4)
    expect(page.locator(".question")).to_contain_text("1 die is missing")
    page.set_viewport_size({"width": 1024, "height": 690})
    assert page.locator("#controls").evaluate("panel => panel.scrollWidth - panel.clientWidth") == 0


def test_a_double_tap_on_throw_again_drops_one_throw(stage, reader, page, start, services):
    start("luck")
    reader.see(4, doubtful=True)
    stage.wait(), stage.throw(2, 4, 5), stage.wait(1), stage.throw(1, 4, 6), stage.wait(1)
    page.get_by_role("button", name="Throw all again").dblclick(delay=40)
    expect(page.locator(".crop")).to_have_count(3)
    page.get_by_role("button", name="That’s right").click()
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll 1 4 6"


def test_a_question_outlasts_a_change_of_camera(stage, reader, page, start, services):
    start("luck")
    reader.see(4, doubtful=True)
    stage.wait(), stage.throw(2, 4, 5), stage.wait(1)
    services.chooser.choose("none")
    page.reload()
    page.get_by_role("button", name="That’s right").click()
    expect(page.locator(".question")).to_have_count(0)
    assert last_move(services) == "roll 2 4 5"


@pytest.mark.parametrize("players", [3, 12])
def test_whose_throw_is_one_tap(stage, page, start, services, players):
    start("pig", players=["Ann", "Bo", *(f"Wilhelmina {seat}" for seat in range(2, players))])
    stage.wait(), stage.throw(5), stage.wait()
    stage.side, stage.person = stage.side + 15, FAMILY[3]
    stage.throw(3), stage.wait()
    expect(page.locator(".whose")).to_contain_text("Whose throw?")
    expect(page.locator(".throwers button")).to_have_count(players)
    fits(page)
    page.locator(".throwers").get_by_role("button", name="Bo").click()
    expect(page.locator("#camera .remark")).to_have_text("Bo threw, so Ann has stopped.")
    assert [move.text for move in services.table.match.moves] == ["roll 5", "stop", "roll 3"]


def test_a_void_throw_is_said_to_be(stage, page, start):
    start("roulette")
    stage.wait(), stage.throw(3, 4), stage.wait()
    expect(page.locator("#camera .remark")).to_contain_text("does not count")
    fits(page)


def test_no_picture_is_shown_or_held_while_the_dice_are_secret(stage, page, start, services, client):
    start("bluff-1")
    stage.throw(3, 4), stage.wait()
    expect(page.locator("#camera .status")).to_contain_text("secret")
    assert client.get("/page/camera/picture").status_code == 204
    expect(page.locator("#camera .view")).to_be_hidden()


def test_a_fault_is_named_the_game_goes_on_and_the_camera_is_picked_up(
    stage, page, start, services, monkeypatch
):
    monkeypatch.setattr(loop, "RETRY_SECONDS", 0.05)
    start("pig")
    stage.fault = CameraFault(msg("The cable is loose."))
    expect(page.locator("#camera .status")).to_have_text("The cable is loose.")
    stage.lay(4)
    page.click(".key[data-face='4']")
    expect(page.locator("[data-verb=stop]")).to_be_visible()
    stage.fault = None
    stage.wait(0.6)
    expect(page.locator("#camera .status")).to_have_text("Ready")
    stage.throw(5), stage.wait()
    assert [move.text for move in services.table.match.moves] == ["roll 4", "roll 5"]


def test_a_half_typed_throw_outlasts_the_camera_going_and_coming(stage, page, start, services, monkeypatch):
    monkeypatch.setattr(loop, "RETRY_SECONDS", 0.05)
    start("lcr")
    expect(page.get_by_text("Type the dice")).to_be_visible()
    page.keyboard.press("4")
    stage.fault = CameraFault(msg("The cable is loose."))
    page.click(".key[data-face='2']")
    fits(page)
    stage.fault = None
    stage.wait(0.6)
    expect(page.locator("#camera .status")).to_have_text("Ready")
    page.click(".key[data-face='6']")
    expect(page.locator("#turn h2")).to_have_text("Bo")
    assert last_move(services) == "roll 2 4 6"
    expect(page.locator(".pad")).to_be_hidden()


def test_an_answered_question_is_not_put_to_the_next_player_while_the_stream_lags(
    stage, reader, open_page, start
):
    start("luck")
    page = open_page(script=LAGGING_STREAM)
    reader.see(4, doubtful=True)
    stage.wait(), stage.throw(2, 4, 5), stage.wait(1)
    expect(page.locator(".crop")).to_have_count(3)
    page.evaluate("window.lags = true")
    page.get_by_role("button", name="That’s right").click()
    expect(page.locator("#turn h2")).to_have_text("Bo")
    assert page.locator(".question").count() == 0
