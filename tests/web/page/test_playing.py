import re

import pytest

from companion.cameras.simulated import SimulatedTable
from companion.cameras.video import VideoFile

expect = pytest.importorskip("playwright.sync_api").expect

RECORD_FLIGHTS = """
window.flights = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (!this.querySelector(".flying > .token")) return animate.call(this, frames, timing);
  const placeAt = ({ transform }) => {
    const point = transform.match(/[\\d.]+/g).slice(0, 2);
    return document.elementFromPoint(...point).closest("[data-seat]")?.dataset.seat ?? "pot";
  };
  flights.push([placeAt(frames[0]), placeAt(frames.at(-1))]);
  return animate.call(this, frames, timing);
};
"""


def type_dice(page, *faces):
    for face in faces:
        page.locator(f".key[data-face='{face}']:visible").last.click()


def set_up_lcr(page):
    page.click("[data-game=lcr]")
    for number, name in enumerate(["Ann", "Bo", "Cy"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.click("text=Start the game")


def scores_on(page):
    return page.locator(".seat").evaluate_all(
        "seats => Object.fromEntries(seats.map(seat => "
        "[seat.dataset.seat, +seat.querySelector('.score').innerText]))"
    )


def dismiss_the_question(page):
    """Any question's last button says that the throw does not count. It may withdraw itself first."""
    page.wait_for_timeout(2000)
    page.evaluate("[...document.querySelectorAll('.question button')].pop()?.click()")
    expect(page.locator(".question")).to_have_count(0)


@pytest.mark.parametrize("cameras", [{"sim": SimulatedTable(seed=4), "none": None}])
def test_a_whole_game_on_the_simulated_table(open_page, services, caught_up):
    tablet, phone = open_page(), open_page(viewport={"width": 390, "height": 844})
    set_up_lcr(tablet)
    expect(phone.locator("#simulated")).to_be_visible()

    tablet.click("text=Type the dice")
    type_dice(tablet, 4, 5, 1)
    expect(phone.locator("#calls")).to_contain_text("Ann gives 1 chip to Bo")
    assert scores_on(phone) == {"Ann": 1, "Bo": 4, "Cy": 3}

    tablet.get_by_label("Correct this die: 4").click()
    type_dice(tablet, 6)
    expect(phone.locator("#calls")).to_contain_text("Ann gives 1 chip to Cy")
    assert scores_on(phone) == {"Ann": 1, "Bo": 3, "Cy": 4}

    tablet.click("#undo")
    expect(phone.locator("#calls .mended")).to_contain_text("Cy gives 1 chip to Bo")
    caught_up(tablet)
    tablet.press("#undo", "Enter")
    expect(phone.locator("#turn")).to_have_text(re.compile("Ann.*Throw 3 dice"))
    assert scores_on(phone) == {"Ann": 3, "Bo": 3, "Cy": 3}

    questions = 0
    while services.table.now.prompt:
        caught_up(tablet)
        version = services.table.version
        tablet.click("#throw")
        tablet.wait_for_selector(f"body:not([data-version='{version}']), .question")
        if services.table.version == version:
            questions += 1
            dismiss_the_question(tablet)

    match = services.table.match
    [winner] = match.state()["winners"]
    assert {move.source for move in match.moves} == {"simulation"}
    assert questions < len(match.moves) / 4
    for page in (tablet, phone):
        expect(page.locator(".victory h2")).to_have_text(f"{winner} wins")
        page.click("text=Show the table")
        assert scores_on(page)[winner] == 9


class TestARealVideo:
    @pytest.fixture
    def cameras(self, shared):
        return {"camera": VideoFile(str(shared / "videos" / "imciechan-1.mp4")), "none": None}

    def test_it_plays_when_the_game_starts_and_moves_a_chip_to_the_pot(self, open_page, services):
        page = open_page()
        set_up_lcr(page)
        confirm, moved = page.get_by_text("That’s right"), page.get_by_text("Ann puts 1 chip in the pot")
        expect(confirm.or_(moved)).to_be_visible()
        if confirm.is_visible():
            confirm.click()
        expect(page.locator(".pot b")).to_have_text("1")
        assert sorted(services.table.match.calls[0].move.faces) == [1, 3, 5]


def test_chips_fly_from_giver_to_receiver_unless_motion_is_reduced(open_page, start, play, caught_up):
    start("lcr")
    lively, calm = (
        open_page(script=RECORD_FLIGHTS, reduced_motion="no-preference"),
        open_page(script=RECORD_FLIGHTS),
    )
    caught_up(lively), caught_up(calm)
    play("roll 4 5 6")
    caught_up(lively), caught_up(calm)
    lively.wait_for_function("() => flights.length")
    assert lively.evaluate("flights") == [["Ann", "Bo"], ["Ann", "pot"], ["Ann", "Cy"]]
    assert calm.evaluate("flights") == []


def test_the_keyboard_types_letter_dice(open_page, start, caught_up):
    start("lcr")
    page = open_page()
    page.wait_for_selector(".pad")
    for key in ["r", "Backspace", "l", ".", "C"]:
        page.keyboard.press(key)
    expect(page.locator("#turn h2")).to_have_text("Bo")
    assert scores_on(page) == {"Ann": 1, "Bo": 4, "Cy": 3}


def test_the_last_three_throws_and_a_round_s_result_stay_in_words(open_page, start):
    start("lcr", "roll 5 1 1", "roll 5 5 5", "roll 6 1 1", "roll 5 5", "roll 5", wins=2)
    page = open_page()
    sentences = ["Bo puts 1 chip in the pot", "Cy wins the round", "Cy takes 7 chips", "Everyone starts"]
    expect(page.locator("#calls .events p")).to_contain_text(
        [*sentences, "Ann puts 2 chips", "Cy gives 1 chip to Bo"]
    )
    expect(page.locator("[data-seat=Cy]").get_by_label("1 round won")).to_be_visible()


def test_keeping_and_a_box_that_shows_its_score(open_page, start):
    start("yatzy", "roll 6 2 6 3 6")
    page = open_page()
    for place in (0, 2, 4):
        page.locator(".hold").nth(place).click()
    page.click("text=Keep 3 dice")
    type_dice(page, 4, 4)
    page.get_by_role("button", name="Full house 26").click()
    expect(page.locator("#calls")).to_contain_text("Ann gains 26 points")


def test_same_bet_and_cover_all_are_one_tap(open_page, services, start):
    start("craps", "bet 2", "bet 3", "pass")
    page = open_page()
    page.click("text=Same bet: 3")
    page.click("[data-verb=bet]")
    page.click("text=Cover all")
    expect(page.locator("#turn p")).to_have_text("Throw 2 dice")
    assert [move.text for move in services.table.match.moves[3:]] == ["bet 3", "bet 1", "cover 1 3"]


def test_a_stake_that_is_no_whole_number_is_told_why(open_page, services, start):
    start("craps")
    page = open_page()
    page.get_by_label("Stake").fill("1.5")
    page.click("[data-verb=bet]")
    expect(page.locator("#toast")).to_contain_text("A stake must be a whole number from 1 to")
    assert not services.table.match.moves


def test_sums_are_built_or_solved_aloud_against_the_clock(open_page, start):
    start("one-to-twenty", "roll 1 1 1")
    page = open_page()
    expect(page.locator(".clock")).to_have_text(re.compile(r"[23]:\d\d"))
    dice, sign = page.locator(".solving .slots button"), page.get_by_role("button", name="×")
    for control in (
        dice.nth(0),
        sign,
        dice.nth(1),
        sign,
        dice.nth(2),
        page.get_by_text("Answer", exact=True),
    ):
        control.click()
    for number in (2, 3, 4):
        expect(page.locator("#turn p")).to_have_text(f"Make {number}")
        page.click("text=Solved aloud")
    expect(page.locator("#toast")).to_have_text("These dice cannot make 4.")


def test_people_join_and_leave_and_the_game_can_be_ended(open_page, start):
    start("lcr", "roll 4 4 1")
    page = open_page()
    page.click("#menu")
    page.click("text=Somebody joins or leaves")
    page.get_by_label("Name").fill("<img src=x>")
    page.keyboard.press("Enter")
    expect(page.locator(".seat .name", has_text="<img src=x>")).to_be_visible()
    page.click("#menu")
    page.click("text=Somebody joins or leaves")
    page.get_by_role("button", name="Leaves").first.click()
    expect(page.locator(".pot b")).to_have_text("1")

    page.click("#menu")
    page.click("text=End the game now")
    page.get_by_role("button", name="End the game", exact=True).click()
    expect(page.locator("#controls .standings .name")).to_have_text(["Bo", "Cy", "<img src=x>"])
    page.click("text=Rematch")
    expect(page.locator(".seat .score")).to_have_text(["3"] * 3)


def test_a_double_tap_is_one_move(open_page, services, start, caught_up):
    start("pig")
    # Stopped time keeps the second tap close to the first, however slow the machine.
    page = open_page(script="performance.now = () => 0", has_touch=True)
    page.tap(".key[data-face='4']")
    expect(page.locator("[data-verb=stop]")).to_be_visible()
    page.tap(".key[data-face='4']")
    page.keyboard.press("2")
    expect(page.locator("[data-verb=stop] .worth")).to_have_text("6")
    assert len(services.table.match.moves) == 2
