import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_library_is_searched_and_filtered(open_page):
    page = open_page()
    names = page.locator(".box strong")
    expect(names).to_have_count(68)
    page.get_by_label("Search").fill("odestal")
    expect(names).to_have_text(["The Fateful Number"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Kind").select_option("bluff")
    page.get_by_label("Dice at hand").select_option("2")
    expect(names).to_have_text(["Bluff (1)", "Meyer"])
    page.get_by_label("Dice at hand").select_option("1")
    expect(page.get_by_text("No game fits")).to_be_visible()


def test_robots_make_up_the_number_for_too_few_players(open_page, services):
    page = open_page()
    page.get_by_label("Players").select_option("1")
    page.click("[data-game=lcr]")
    page.get_by_label("Player 1").fill("Åsa")
    page.click("text=Start the game")
    expect(page.locator("#turn h2")).to_have_text("Åsa")
    record = services.table.match.record
    assert (len(record.players), len(record.company.robots)) == (3, 2)


def test_a_game_is_found_as_people_type_its_name(open_page):
    page = open_page()
    for typed, game in {
        "10000": "farkle",
        "bluff 1": "bluff-1",
        "chicago 2": "chicago-2",
        "vänster mitten": "lcr",
        "yahtzee": "american-yatzy",
        "Kniffel": "american-yatzy",
        "tjugoett": "meyer",
        "maxchen": "meyer",
        "Perudo": "liars-dice",
        "liar's": "liars-dice",
        "tiotusen": "farkle",
        "zilch": "farkle",
        "LCR Wild": "lcr",
        " HÖGER, vanster ": "lcr",
    }.items():
        page.get_by_label("Search").fill(typed)
        expect(page.locator(f".box[data-game='{game}']")).to_be_visible()
        assert page.locator(".box").count() <= 3


def test_a_surprise_fits_the_wishes_and_set_up_starts_from_them(open_page):
    page = open_page()
    page.get_by_label("Kind").select_option("bluff")
    page.get_by_label("Dice at hand").select_option("2")
    page.get_by_label("Players").select_option("5")
    page.get_by_label("Search").fill("bluff")
    page.click("text=Surprise us")
    expect(page.get_by_role("dialog")).to_have_accessible_name("Bluff (1)")
    expect(page.get_by_role("dialog").get_by_label("Remove")).to_have_count(5)
    expect(page.locator(".rules .example .die").first).to_be_visible()


def test_set_up_outlasts_a_tap_outside_and_back_goes_one_step_back(open_page, start):
    start("lcr")
    page = open_page()
    page.wait_for_selector(".pad")
    page.click("#menu")
    page.click("text=Another game")
    page.click("[data-game=pig]")
    page.get_by_label("Player 1").fill("Åsa")
    page.mouse.click(3, 3)
    expect(page.get_by_label("Player 1")).to_have_value("Åsa")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.click("[data-game=farkle]")
    expect(page.get_by_label("Player 1")).to_have_value("Åsa")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_back()
    expect(page.locator("#game")).to_be_visible()


def test_seats_are_ordered_given_characters_and_remembered(open_page, services, play):
    page = open_page()
    page.click("[data-game=lcr]")
    page.get_by_label("Player 1").click()
    page.keyboard.type("Ann\nBo\nCy")
    page.get_by_label("Fox, Red: change").click()
    for choice in ("Owl", "Orange", "Done"):
        page.get_by_role("button", name=choice, exact=True).click()
    page.get_by_label("Move up").last.click()
    page.locator("span.grip").first.drag_to(page.get_by_text("Add a player"))
    page.click("summary >> text=House rules")
    page.get_by_label("Chips each").fill("5")
    page.click("text=Start the game")
    expect(page.locator("[data-seat=Ann]")).to_have_attribute("data-colour", "3")
    assert list(services.table.match.state()["scores"].items()) == [("Cy", 5), ("Bo", 5), ("Ann", 5)]

    play("roll 1 1 1")
    other = open_page()
    other.wait_for_selector(".pad")
    other.click("#menu")
    other.click("text=Another game")
    expect(other.locator("h2:text('Played lately') + .shelf strong")).to_have_text(["Left Center Right"])
    other.click("[data-game=table-tennis]")
    other.get_by_label("Player 2").fill("")
    other.click("text=+ Ann")
    other.click("text=Start the game")
    other.click("text=Start the new game")
    expect(page.locator("#title")).to_have_text("Table Tennis")
    expect(page.locator("[data-seat=Ann]")).to_have_attribute("data-colour", "3")
    expect(page.locator("[data-seat=Ann] .avatar")).to_have_attribute("data-animal", "5")


def test_a_running_game_is_not_abandoned_without_a_warning(open_page, services, start):
    start("lcr", "roll 1 2 3")
    page = open_page()
    page.wait_for_selector(".pad")
    page.click("#rules")
    expect(page.locator(".rules")).to_contain_text("Throw a die for each chip")
    page.keyboard.press("Escape")
    page.click("#menu")
    page.click("text=Another game")
    page.click("[data-game=pig]")
    page.click("text=Start the game")
    page.click("text=Cancel")
    assert services.table.match.record.game == "lcr"
    page.click("text=Start the game")
    page.click("text=Start the new game")
    expect(page.locator("#title")).to_have_text("Pig")
