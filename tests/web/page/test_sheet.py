"""A score sheet can be read and used in real browsers, by any number of players."""

import pytest

from tests.web.page.layout import LOW_TABLET, PHONE, REAL_SIZES, ZOOMED, faults_on
from tests.web.page.test_every_game import THRIFT

expect = pytest.importorskip("playwright.sync_api").expect

FAMILY = [
    "Mamma",
    "Lillebror",
    "Åsa",
    "Bo",
    "Farfar",
    "Mormor",
    "Ingrid",
    "Max",
    "Tove",
    "Pappa",
    "Li",
    "Noah",
]


@pytest.mark.parametrize(("game", "throw"), [("yatzy", "roll 1 1 2 5 5"), ("maxi-yatzy", "roll 1 1 2 5 5 6")])
def test_every_row_is_labelled_for_every_number_of_players(open_page, start, caught_up, game, throw):
    pages = [open_page(script=THRIFT, viewport=size, locale="nb") for size in REAL_SIZES]
    faults = []
    for count in range(1, len(FAMILY) + 1):
        start(game, throw, players=FAMILY[:count])
        for page in pages:
            caught_up(page)
            page.evaluate("new Promise(requestAnimationFrame)")
            faults += [f"{count} at {page.viewport_size}: {fault}" for fault in faults_on(page)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("game", "has_words"), [("yatzy", True), ("american-yatzy", True), ("maxi-yatzy", False)]
)
def test_three_players_fit_what_a_tablets_browser_leaves(open_page, start, game, has_words):
    start(game, players=FAMILY[:3])
    page = open_page(viewport=LOW_TABLET)
    expect(page.locator("table").first.locator("thead .name")).to_have_text(FAMILY[:3])
    expect(page.locator(".sheet.narrow")).to_have_count(0 if has_words else 1)
    expect(page.locator(".of-a-face .die").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [PHONE, ZOOMED], ids=["phone", "twice the zoom"])
def test_the_names_and_the_dice_stay_while_the_last_box_is_picked(
    open_page, start, services, caught_up, size
):
    start("yatzy", "roll 6 6 6 6 6", players=FAMILY[:3])
    caught_up(page := open_page(viewport=size))
    box = page.get_by_role("button", name="Yatzy 50")
    box.focus()
    assert page.evaluate("scrollY") > 300
    for part in [
        "#hand .in-hand",
        "th[data-seat=Lillebror]",
        "#controls .primary",
        *["#turn"] * (size is PHONE),
    ]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    box.click()
    expect(page.locator("th[aria-current]")).to_have_text("Lillebror")
    expect(page.locator(".key").first).to_be_in_viewport()


def test_the_winner_comes_into_view_on_a_phone(open_page, start, play, caught_up):
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    *moves, last = [move for box in boxes for move in ("roll 1 2 3 4 5", f"pick {box}")]
    start("yatzy", *moves, players=["Ann"], sheet="upper")
    caught_up(page := open_page(viewport=PHONE))
    page.evaluate("scrollTo(0, 9999)")
    play(last)
    expect(page.locator(".victory h2")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en", "sv", "nb"])
def test_the_librarys_filters_are_whole_on_a_phone(open_page, locale):
    page = open_page(viewport=PHONE, locale=locale)
    page.wait_for_selector(".box")
    assert faults_on(page) == []


@pytest.mark.parametrize("size", [LOW_TABLET, PHONE], ids=["tablet", "phone"])
def test_large_text_enlarges_the_sheet_and_is_remembered(open_page, start, caught_up, size):
    def sizes():
        page.wait_for_selector(".lines")
        parts = [page.locator(part).first for part in ("#turn p", ".sheet tbody td", "#calls .call")]
        return [part.evaluate("part => parseFloat(getComputedStyle(part).fontSize)") for part in parts]

    start("yatzy", "roll 1 2 3 4 5", players=FAMILY[:2])
    caught_up(page := open_page(viewport=size))
    usual = sizes()
    page.click("#menu")
    page.click("text=Large text")
    page.reload()
    caught_up(page)
    assert all(large > 1.2 * small for large, small in zip(sizes(), usual, strict=True))
    page.get_by_role("button", name="Chance 15").click()
    expect(page.locator("#turn h2")).to_have_text("Lillebror")
