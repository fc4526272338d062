"""One person plays with robots, and with the coach."""

import re

import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.robots.cache import load_or_solve
from companion.robots.strategy import strategy_for
from companion.store.records import Source
from companion.table import low_priority
from companion.table.advice import robots
from tests.web.page.layout import SIZES, faults_on

expect = pytest.importorskip("playwright.sync_api").expect
axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()


@pytest.fixture
def pace(monkeypatch):
    return lambda seconds: monkeypatch.setattr(robots, "PACE_SECONDS", seconds)


@pytest.fixture(autouse=True)
def _usual_priority(monkeypatch):
    """Beside other tests, a process of the lowest would keep the page waiting for a minute."""
    monkeypatch.setattr(low_priority, "NICENESS", 0)


def check(page):
    assert faults_on(page) == []
    assert axe.run(page).response["violations"] == []


def throw(page, services, faces):
    version = services.table.version
    page.wait_for_selector(f"body[data-version='{version}'] #controls .pad")
    page.keyboard.type(faces)
    page.wait_for_selector(f"body:not([data-version='{version}'])", state="attached")


def seat(client, game, *, players=("Ann", "Bip"), **more):
    body = {"game": game, "players": players, "robots": {"Bip": "good"}, **more}
    assert client.post("/api/games", json=body).status_code == 200


def test_one_person_plays_left_center_right_with_two_robots(open_page, services, pace):
    pace(60)
    page = open_page(viewport=SIZES[2])
    page.click("[data-game=lcr]")
    page.fill(".seating input >> nth=0", "Ann")
    page.click("text=Add a robot"), page.click("text=Add a robot")
    page.select_option(".robot select >> nth=0", "easy")
    check(page)
    page.click("text=Start the game")
    expect(page.locator("#turn h2")).to_have_text("Ann")
    throw(page, services, "114")
    expect(page.locator("#turn")).to_contain_text("The robot is playing")
    expect(page.locator("#controls button")).to_have_count(0)
    pace(0)
    page.click("#undo")
    expect(page.locator("#turn h2")).to_have_text("Ann")
    while not (now := services.table.now).match.outcome:
        if now.awaits_a_robot:
            page.wait_for_timeout(10)
        else:
            throw(page, services, "5" * now.prompt.throwing.count)
    assert {(move.player == "Ann", move.source) for move in now.match.moves} == {
        (True, "tablet"),
        (False, "robot"),
    }
    pace(60)
    page.click("text=Rematch")
    expect(page.locator("#turn")).to_contain_text("The robot is playing")
    assert services.table.match.record.company.robots == now.match.record.company.robots
    assert list(services.characters.known()) == ["Ann"]


def test_yatzy_is_played_by_its_hints_and_reviewed(open_page, services, play):
    """Without a bonus there are few sheets to solve."""
    services.house_rules.remember(find_game("yatzy"), {"bonus": 0})
    setup = find_game("yatzy").set_up(["Ann"], {"bonus": 0})
    sheet = strategy_for(setup)
    sheet.solution = None  # Another test may have left it in memory, and then it would not be saved.
    load_or_solve(sheet, services.table.store.folder)
    page = open_page()
    page.click("[data-game=yatzy]")
    page.fill(".seating input >> nth=0", "Ann")
    page.click(".company button")
    page.click("text=Start the game")
    expect(page.locator("#turn h2")).to_have_text("Ann")
    throw(page, services, "66621")
    page.press("#hint", "Enter")
    expect(page.locator(".advice")).to_contain_text("Keep 6 6 6")
    expect(page.locator(".advice")).to_contain_text("Next best")
    expect(page.locator(".advice .otherwise")).to_contain_text("If this is your final hand")
    expect(page.locator(".hold[data-hinted][data-face='6']")).to_have_count(3)
    check(page)
    page.click("[data-move='pick ones']")  # Against its advice.
    expect(page.locator("[data-hinted], .advice")).to_have_count(0)
    take_a_turn_by_the_hints(page, services)
    while (prompt := services.table.now.prompt) and services.table.match.table.round < 15:
        play("roll 1 2 3 4 6" if prompt.throwing else str(prompt.offers[-1].choices[0].move))
    take_a_turn_by_the_hints(page, services)
    page.click("text=Luck and skill")
    expect(page.locator(".review dt")).to_have_text(["Luck", "Skill"])
    expect(page.locator(".review li")).to_have_count(3)
    check(page)


def take_a_turn_by_the_hints(page, services):
    while True:
        throw(page, services, "25354"[: services.table.now.prompt.throwing.count])
        version = services.table.version
        page.click("#hint")
        keeps = not re.search("Pick|Strike out", page.inner_text(".advice b"))
        lit = page.locator(".hold[data-hinted]").evaluate_all("dice => dice.map((die) => die.dataset.face)")
        page.click("button[data-hinted]:not(.hold)")
        page.wait_for_selector(f"body:not([data-version='{version}'])", state="attached")
        if not keeps:
            return
        assert services.table.match.moves[-1].text.split() == ["keep", *sorted(lit)]


def test_people_throw_for_a_robot_when_it_asks(open_page, client, services, play, pace):
    pace(0)
    seat(client, "pig")
    page = open_page()
    page.click("#menu")
    page.click("text=Robots and help")
    with page.expect_response("**/page/company"):
        page.click("text=We throw for the robots")
    check(page)
    page.click("text=Done")
    play("roll 1")
    for _ in range(4):
        throw(page, services, "6")
    expect(page.locator("#turn h2")).to_have_text("Ann")
    assert services.table.match.state()["scores"] == {"Ann": 0, "Bip": 24}


def test_a_person_may_stop_just_after_a_robot_has(open_page, client, services, play, pace):
    pace(60)
    seat(client, "pig", players=["Bip", "Ann"])
    page = open_page()
    expect(page.locator("#turn h2")).to_have_text("Bip")
    for move in ("roll 6", "stop"):
        services.table.play(parse_move(move), services.table.version, Source.ROBOT)
    play("roll 5")
    page.click("[data-verb=stop]")
    expect(page.locator("[data-seat=Ann] .score")).to_have_text("5")
