"""Who starts, what is played for, and the win."""

import pytest

from tests.web.page.layout import LOW_TABLET, PHONE, faults_on

expect = pytest.importorskip("playwright.sync_api").expect


def set_up(page, game):
    page.click(f"[data-game={game}]")
    while page.locator(".seating input").count() < 3:
        page.click("text=Add a player")
    for number, name in enumerate(["Ann", "Bo", "Cy"], 1):
        page.get_by_label(f"Player {number}").fill(name)


def test_the_youngest_starts_and_the_order_round_the_table_stays(open_page, services):
    set_up(page := open_page(), "pig")
    page.click("text=The youngest")
    page.locator(".starter").get_by_role("button", name="Cy").click()
    expect(page.locator(".starter p")).to_have_text("Cy starts")
    page.click("text=Start the game")
    expect(page.locator("#turn h2")).to_have_text("Cy")
    assert services.table.match.setup.players == ("Cy", "Ann", "Bo")


def test_lots_are_drawn(open_page):
    set_up(page := open_page(script="Math.random = () => 0.5"), "yatzy")
    page.click("text=Draw lots")
    expect(page.locator(".starter p")).to_have_text("Bo starts")


def test_sweets_and_letter_dice_outlast_a_choice_of_preset(open_page):
    set_up(page := open_page(), "lcr")
    page.get_by_label("We play for").select_option("sweets")
    page.get_by_label("Our dice have").select_option("letters")
    page.click("text=A whole evening")
    page.click("text=Start the game")
    expect(page.locator(".pad .key")).to_have_count(4)
    expect(page.locator("#hand .face-key .die")).to_have_text(["L", "C", "R"])
    expect(page.locator(".seat [data-token=sweets]")).to_have_count(9)
    expect(page.locator(".terms")).to_have_text("Rounds to win: 3")


def test_a_throw_of_letter_dice_is_enough_to_show_letters_alone(open_page, start):
    start("lcr", "roll L . .")
    expect(open_page().locator(".pad .key")).to_have_count(4)


def test_a_joiner_chooses_a_seat_and_is_dealt_in(open_page, start):
    start("lcr")
    page = open_page()
    page.click("#menu")
    page.click("text=Somebody joins or leaves")
    page.get_by_label("Name").fill("Di")
    page.get_by_label("Seat").select_option(label="Between Ann and Bo")
    page.get_by_role("button", name="Joins").click()
    expect(page.locator(".seat .name")).to_have_text(["Ann", "Di", "Bo", "Cy"])
    expect(page.locator(".seat .score")).to_have_text(["3"] * 4)


@pytest.mark.parametrize("size", [LOW_TABLET, PHONE], ids=["tablet", "phone"])
def test_a_win_takes_the_felt(open_page, start, play, caught_up, size):
    start("luck", "roll 6 6 6", "roll 6 6 6", players=["Ann", "Bo"], rounds=1)
    start("luck", "roll 6 6 6", players=["Ann", "Bo"], rounds=1)
    caught_up(page := open_page(viewport=size))
    play("roll 1 1 1")
    expect(page.locator("#stage .victory h2")).to_have_text("Bo wins")
    expect(page.locator(".feat")).to_have_text("A new record for Bo: 10 points")
    expect(page.locator(".tonight li")).to_have_text(["Bo2 wins", "Ann1 win"])
    expect(page.locator("#stage").get_by_text("Rematch")).to_be_in_viewport()
    assert faults_on(page) == []
    page.click("text=Show the table")
    expect(page.locator(".lane")).to_have_count(2)
    page.click("text=Show the winner")
    page.click("text=Rematch")
    expect(page.locator("#turn h2")).to_have_text("Bo")


def test_the_whole_menu_is_in_sight_on_a_low_tablet(open_page, start):
    start("lcr")
    page = open_page(viewport=LOW_TABLET)
    page.wait_for_selector(".pad")
    page.click("#menu")
    expect(page.locator(".menu h3")).to_have_text(["This game", "This screen", "Camera", "The family"])
    for item in page.locator(".menu :is(button, a)").all():
        expect(item).to_be_in_viewport(ratio=1)


def test_history_opens_luck_and_skill_for_a_game_that_has_left_the_table(open_page, start):
    start("lcr", "roll 5 5 5", "roll 5 5 5")
    start("pig")
    page = open_page("/history")
    page.get_by_label("More: Left Center Right").click()
    page.click("text=Luck and skill")
    expect(page.locator(".review h3")).to_have_text(["Ann", "Bo", "Cy"], timeout=120_000)


def test_history_scrolls_to_the_parked_games_that_were_asked_for(open_page, start):
    for _ in range(6):
        start("pig", "roll 2")
    page = open_page(viewport=PHONE)
    page.wait_for_selector(".pad")
    page.click("#menu")
    page.click("text=Another game")
    page.click("text=Show all")
    expect(page.locator("#games h2")).to_be_in_viewport()


def test_the_lifted_dice_and_the_verdict_are_shown(open_page, start):
    start("bluff-1", "say 3+3", "challenge", "roll 3 4")
    page = open_page()
    expect(page.locator("#hand .in-hand .die")).to_have_count(2)
    expect(page.locator("#hand .moment")).to_have_text("A bluff! Ann said 3+3")


@pytest.mark.parametrize(
    ("game", "moves", "part", "shown"),
    [
        ("just-the-dice", ["roll 3 4"], "#hand .news", "Ann7"),
        ("arithmetic", ["roll 3", "pick +"], "[data-seat=Ann] .working", "3 + …"),
        ("craps", [], "#turn p", "Bet that Ann loses"),
        ("chicago-2", ["roll 1 6 4", "stop"], "#turn .note >> nth=0", "To beat: 154"),
    ],
)
def test_a_screen_says_what_is_needed_or_what_happened(open_page, start, game, moves, part, shown):
    start(game, *moves)
    expect(open_page().locator(part)).to_have_text(shown)


def test_names_typed_into_other_seats_keep_their_animals(open_page, services):
    services.characters.animals.remember({"Ann": 7, "Bo": 0, "Cy": 5})
    services.characters.colours.remember({"Ann": 1, "Bo": 0, "Cy": 2})
    set_up(page := open_page(), "pig")
    page.get_by_label("Player 3").fill("Ann")
    page.get_by_label("Player 1").fill("Cy")
    page.click("text=Start the game")
    expect(page.locator("#turn h2")).to_have_text("Cy")
    assert services.characters.animals.of(["Ann", "Bo", "Cy"]) == {"Ann": 7, "Bo": 0, "Cy": 5}
