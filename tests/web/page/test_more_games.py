"""The controls that only some games have: tiles, bids, wilds, points by tap, and counting first."""

import pytest

from companion.table import low_priority
from companion.table.advice import robots
from tests.web.page.layout import SIZES, faults_on

expect = pytest.importorskip("playwright.sync_api").expect
axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()


@pytest.fixture
def moves(services):
    return lambda: [move.text for move in services.table.match.moves]


def check(page):
    assert faults_on(page) == []
    assert axe.run(page).response["violations"] == []


def test_tiles_show_which_fit_and_fall_until_they_add_up(open_page, start, moves):
    start("shut-the-box", "roll 3 4", "pick 7", "roll 4 4")
    page = open_page(viewport=SIZES[2])
    fitting, shut = page.locator(".tile:enabled"), page.locator(".tile.shut")
    expect(fitting).to_have_text(["1", "2", "3", "4", "5", "6", "8"])
    page.click("[data-tile='6']"), page.click("[data-tile='6']"), page.click("[data-tile='1']")
    expect(fitting).to_have_text(["1", "2", "3", "4", "5"])
    expect(shut).to_have_text(["1", "7"])
    check(page)
    page.click("[data-tile='4']"), page.click("[data-tile='3']")
    expect(page.locator("#calls")).to_contain_text("Ann shuts 1, 3 and 4")
    assert moves()[3:] == ["pick 1+3+4"]


def test_a_hint_lights_its_tiles(open_page, client, play, monkeypatch):
    monkeypatch.setattr(low_priority, "NICENESS", 0)
    client.post("/api/games", json={"game": "shut-the-box", "players": ["Ann"], "coached": ["Ann"]})
    play("roll 6 3", "pick 9", "roll 6 6")
    page = open_page()
    page.click("#hint")
    expect(page.locator(".tile[data-hinted]")).to_have_text(["4", "8"])


def test_a_bid_takes_two_taps_and_the_dice_that_count_light_up(open_page, start, play, moves, caught_up):
    start("liars-dice", "say 3x4")
    page = open_page(viewport=SIZES[2])
    page.click("[data-bid='2']")
    expect(page.locator(".bid-counts button").first).to_have_text("4")
    check(page)
    page.click(".bid-counts button >> nth=1")
    expect(page.locator("#turn h2")).to_have_text("Cy")
    assert moves() == ["say 3x4", "say 5x2"]
    expect(page.locator(".cups .die[data-pips]")).to_have_count(1)  # Only the bid's.
    play("challenge", "roll 1 2 3 2 6"), caught_up(page)
    assert page.locator(".counts .die").evaluate_all("dice => dice.map(die => die.dataset.pips)") == [
        "1",
        "2",
        "2",
    ]
    check(page)


def test_the_highest_bids_are_in_a_list(open_page, start, moves):
    start("liars-dice")
    page = open_page()
    page.click("[data-bid='6']")
    page.select_option(".bid-counts select", "15")
    expect(page.locator("#turn h2")).to_have_text("Bo")
    assert moves() == ["say 15x6"]


def test_a_wilds_chip_is_taken_by_tapping_an_animal_or_its_seat(open_page, start, moves):
    start("lcr", wild="yes", dice="letters")
    page = open_page()
    for face in "W.W":
        page.click(f".key[data-face='{face}']")
    expect(page.locator("#hand .wild-sign")).to_have_count(3)  # One is in the key.
    check(page)
    page.click("#controls [data-for=Bo] .avatar")
    expect(page.locator("#calls")).to_contain_text("Bo gives 1 chip to Ann")
    page.click("#stage [data-seat=Ann] .avatar"), page.click("#stage [data-seat=Cy] .avatar")
    expect(page.locator("#turn h2")).to_have_text("Bo")
    assert moves() == ["roll W . W", "pick 2", "pick 3"]


def test_a_search_for_another_name_sets_its_rules_and_says_what_differs(open_page, services):
    page = open_page()
    page.get_by_label("Search").fill("zilch")
    page.click("[data-game=farkle]")
    expect(page.locator(".rules")).to_contain_text("In Zilch, six dice with nothing to score are worth 500.")
    page.click("text=Start the game")
    page.wait_for_selector("#game:visible")
    assert services.table.match.setup.options["least"] == 300


def test_just_the_dice_keeps_score_by_tap_up_to_a_goal(open_page, start, moves):
    start("just-the-dice", "roll 5 4", score="tap", goal=20)
    page = open_page()
    page.click("#stage [data-seat=Ann]")
    check(page)
    page.click("dialog >> text=+9")
    expect(page.locator("#stage [data-seat=Ann] .score")).to_have_text("9")
    for name, points, verb in [("Ann", "2", "Take away"), ("Cy", "25", "Add")]:
        page.get_by_label(f"Points for {name}").first.click()
        page.fill("dialog input", points)
        page.click(f"dialog button:text-is('{verb}')")
        expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#turn h2")).to_have_text("Cy wins")
    assert moves()[1:] == ["add 9 to 1", "add -2 to 1", "add 25 to 3"]


def test_a_child_counts_before_the_page_and_the_robot_do(open_page, services, play, moves, monkeypatch):
    monkeypatch.setattr(robots, "PACE_SECONDS", 0)
    page, tv = open_page(viewport=SIZES[2]), open_page("/tv")
    page.click("[data-game=luck]")
    page.fill(".seating input >> nth=0", "Ann")
    page.click("text=Add a robot")
    page.get_by_label("Ann counts first").click()
    page.click("text=Start the game")
    page.wait_for_selector("#controls .pad")
    page.keyboard.type("562")
    for each in (page, tv):
        expect(each.locator("#counting")).to_contain_text("Ann, how many is that?")
        expect(each.locator("#game")).to_be_hidden()
    page.locator(".sums button:not(:text-is('13'))").first.click()
    expect(page.locator(".numbered b")).to_have_text([str(pip) for pip in range(1, 14)])
    check(page)
    page.reload()
    page.wait_for_selector(".sums")
    assert moves() == ["roll 5 6 2"]
    assert "13" not in page.inner_text("#spoken")
    page.click(".sums >> text=13")
    for each in (page, tv):
        expect(each.locator("#round")).to_contain_text("Round 2")
        expect(each.locator("#game")).to_be_visible()
    assert len(moves()) == 2


def test_the_question_goes_when_the_next_player_throws_or_on_undo(open_page, client, play):
    client.post("/api/games", json={"game": "luck", "players": ["Ann", "Bo"], "counting": ["Ann"]})
    page = open_page()
    play("roll 1 2 3")
    page.wait_for_selector(".sums")
    page.click("#undo")
    expect(page.locator("#counting")).to_be_hidden()
    play("roll 1 2 3")
    page.wait_for_selector(".sums")
    play("roll 4 4 4")
    expect(page.locator("#counting")).to_be_hidden()
    expect(page.locator("#spoken")).to_contain_text("Ann gains 10 points")


@pytest.mark.parametrize(
    "answer",
    [lambda page: page.dblclick(".sums >> text=9", delay=100), lambda page: page.keyboard.type("?9")],
)
def test_a_hasty_answer_does_not_reach_the_table_behind_it(open_page, client, play, moves, answer):
    game = {"game": "shut-the-box", "players": ["Ann"], "counting": ["Ann"]}
    client.post("/api/games", json=game)
    page, other = open_page(), open_page()
    play("roll 5 4")
    for each in (page, other):
        expect(each.locator("#spoken")).to_contain_text("how many")
    assert page.inner_text(".sums") == other.inner_text(".sums")
    answer(page)
    expect(page.locator(".tile:enabled")).to_have_count(9)
    expect(page.locator(".tile.shut")).to_have_count(0)
    assert moves() == ["roll 5 4"]


def test_the_menu_ends_a_scored_game_with_its_winner(open_page, start):
    start("just-the-dice", "add 10 to 2", score="tap")
    page = open_page()
    (
        page.click("#menu"),
        page.click("text=End the game now"),
        page.click("dialog button:text-is('End the game')"),
    )
    expect(page.locator("#turn h2")).to_have_text("Bo wins")
