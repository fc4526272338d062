"""Real chips can follow the pictures."""

import re
from collections import Counter
from contextlib import suppress
from math import cos, radians
from pathlib import Path
from random import Random

import pytest

from companion.messages import Refusal
from companion.table.game.payments import BOX, holdings_in
from tests.hasty import hasty_change
from tests.web.page.layout import LOW_TABLET, PHONE
from tests.web.page.test_every_game import THRIFT

expect = pytest.importorskip("playwright.sync_api").expect

ARROWS = Path(__file__).with_name("arrows.js").read_text()
# The deal waits for a tap, however slow the machine is.
PATIENT = "const wait = setTimeout; window.setTimeout = (act, ms) => (ms === 6000 ? 0 : wait(act, ms))"
on_both = pytest.mark.parametrize("size", [LOW_TABLET, PHONE], ids=["tablet", "phone"])


@on_both
def test_piles_that_follow_the_arrows_equal_the_scores(open_page, services, start, caught_up, size):
    def follow():
        for arrow in page.evaluate(ARROWS):
            piles.update({arrow["giver"]: -arrow["amount"]})
            piles.update({arrow["receiver"]: arrow["amount"]})
        del piles[BOX]
        shown = page.locator(".seat").evaluate_all(
            "all => all.map(it => [it.dataset.seat, it.querySelector('.score').textContent])"
        )
        assert {name: str(piles[name]) for name, _ in shown} == dict(shown), page.evaluate(ARROWS)

    start("lcr", wins=5)
    table, rng, deals = services.table, Random(size["width"]), 0
    caught_up(page := open_page(script=f"{THRIFT}; {PATIENT}", viewport=size))
    piles = Counter(holdings_in(table.match.state()))
    while table.now.prompt and len(table.match.moves) < 45:
        version = table.version
        with suppress(Refusal):
            hasty_change(table, rng)
        if table.version != version:
            caught_up(page)
            if table.match.outcome:
                page.click("text=Show the table")
            follow()
            if page.get_by_role("button", name="Deal").count():
                page.get_by_role("button", name="Deal").click()
                follow()
                deals += 1
        assert piles == Counter(holdings_in(table.match.state()))
    assert deals > 1


@on_both
def test_the_big_arrows_point_as_the_rings_do_from_every_seat(open_page, start, play, caught_up, size):
    page = open_page(script=THRIFT, viewport=size)
    for count in (3, 4, 5, 8, 12):
        start("lcr", players=[f"Player {n}" for n in range(count)], chips=5)
        for _ in range(count):
            play("roll 4 5 6")
            caught_up(page)
            arrows = page.evaluate(ARROWS)
            assert len({arrow["receiver"] for arrow in arrows} | {arrows[0]["giver"]}) == 4
            for way, arrow in zip(["left", "pot", "right"], arrows, strict=True):
                turned = page.get_attribute(f"#hand .to-{way} .big-arrow path", "transform")
                assert cos(radians(int(re.search(r"-?\d+", turned)[0])) - arrow["heading"]) > 0.7, (
                    count,
                    arrow,
                )
                assert not arrow["isHidden"], (count, arrow)


def test_a_round_is_shown_won_and_then_dealt(open_page, start, play, caught_up):
    start("lcr", "roll 5 5 5", wins=2)
    caught_up(page := open_page(script=PATIENT))
    play("roll 5 5 4")
    expect(page.locator(".seat .score")).to_have_text(["0", "0", "9"])
    expect(page.locator("#turn")).to_contain_text("wins the round")
    later = open_page()
    expect(later.locator(".seat .score")).to_have_text(["3", "3", "3"])
    expect(later.locator("#turn p")).to_have_text("Throw 3 dice")
    later.get_by_label("Show the round’s end again").click()
    expect(later.locator(".seat .score")).to_have_text(["0", "0", "9"])


def test_after_an_undo_a_phone_shows_the_chip_to_move_without_scrolling(open_page, start, caught_up):
    start("lcr", "roll 4 1 1", "roll 5 1 1")
    caught_up(page := open_page(viewport=PHONE))
    page.click("#undo")
    expect(page.locator("#hand .put-right")).to_be_in_viewport()
    expect(page.locator("#hand .transfer")).to_be_in_viewport()
    expect(page.locator("#hand .sends")).to_have_count(0)


def test_whoever_leaves_keeps_their_animal_until_their_chips_have_moved(open_page, start, play, caught_up):
    start("lcr")
    caught_up(page := open_page())
    animal = page.get_attribute("[data-seat=Bo] .avatar", "data-animal")
    play("leave 2")
    expect(page.locator("[data-seat=Bo]")).to_contain_text("has left")
    expect(page.locator("#calls .call .avatar")).to_have_attribute("data-animal", animal)
    play("sit 2 Di")
    expect(page.locator("[data-seat=Di] .avatar")).not_to_have_attribute("data-animal", animal)


def test_a_bet_that_is_paid_shows_on_the_seats(open_page, start):
    start("fortuna", "bet 2 on 3", "bet 1 on 4", "roll 3 3 1")
    expect(open_page().locator(".balance")).to_have_text(["−3", "+4", "−1"])


def test_typing_during_a_rounds_win_shows_whose_throw_it_is(open_page, start, play, caught_up):
    start("lcr", "roll 5 5 5", "roll 5 5 4", wins=2)
    caught_up(page := open_page(script=PATIENT))
    expect(page.locator("#turn")).to_contain_text(re.compile("Next: .?Bo"))
    page.keyboard.press("1")
    expect(page.locator("#turn h2")).to_have_text("Bo")
    expect(page.locator(".seat .score")).to_have_text(["3", "3", "3"])


def test_a_rematch_draws_the_deal(open_page, start):
    start("lcr", "roll 5 5 5", "roll 5 5 4")
    (page := open_page()).click(".victory .rematch")
    expect(page.locator(".seat .score")).to_have_text(["3", "3", "3"])
    arrows = {(each["giver"], each["receiver"], each["amount"]) for each in page.evaluate(ARROWS)}
    assert arrows == {("Cy", "Ann", 3), ("Cy", "Bo", 3)}
