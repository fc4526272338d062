from pathlib import Path
from random import Random

import pytest

from companion.games import all_games
from tests.web.page.layout import SIDEWAYS, SIZES, SMALLEST, TV, faults_on

HERE = Path(__file__).parent
SHORT = {
    "rounds": 2,
    "laps": 1,
    "matches": 3,
    "goal": None,
    "purse": 5,
    "cup": 2,
    "lives": 3,
}  # None is the option's lowest.
# Pixels would keep half a core busy. An unpainted page is laid out and tapped as ever.
THRIFT = "onload = () => (document.documentElement.style.opacity = 0)"
LONG_NAMES = [f"{initial}nna-Wilhelmina Magnusson"[:24] for initial in "ABCDEFGHIJKL"]


def test_each_game_is_played_to_its_end_through_the_controls_alone(open_page, services, caught_up):
    page = open_page(script=THRIFT)
    for seed, game in enumerate(all_games().values(), 1):
        page.click(f"[data-game='{game.id}']")
        while (remove := page.locator("[aria-label=Remove]:enabled")).count():
            remove.last.click()
        if game.presets:
            page.click("summary >> text=House rules")
        for option in game.options:
            if option.name in SHORT:
                page.fill(f"[name={option.name}]", str(SHORT[option.name] or option.min))
        page.click("text=Start the game")
        page.wait_for_selector("#game:visible")
        caught_up(page)

        page.evaluate((HERE / "player.js").read_text(), seed * 7919)

        match = services.table.match
        assert match.setup.game is game
        assert all(winner.name in page.inner_text("#turn h2") for winner in match.outcome.winners)
        page.click("#controls >> text=Another game")


def situations(services, game, players):
    """Plays at random, and pauses at each new kind of prompt, in the thick of the game, and at its end."""
    services.table.start(game.set_up(players))
    table, rng, seen = services.table, Random(1), set()

    def kind():
        match = table.match
        is_on = match.prompt and len(match.moves) < 150
        return tuple(offer.answered_by() for offer in match.prompt.offers) if is_on else None

    while kind():
        seen.add(kind())
        yield
        with services.updates._changed:  # So that the pages are spared the moves between.
            while kind() in seen:
                table.play(table.now.prompt.sample(rng), table.version)
    yield


def faults_in(games, table_size, pages, services, caught_up):
    faults = set()
    for game in games:
        fewest, most = game.players
        for _ in situations(services, game, LONG_NAMES[: min(max(table_size, fewest), most)]):
            for page in pages:
                caught_up(page)
                faults |= {f"{game.id} at {page.viewport_size}: {fault}" for fault in faults_on(page)}
    return "\n".join(sorted(faults))


@pytest.mark.parametrize(("table_size", "locale"), [(2, "en"), (12, "sv")])
def test_every_game_fits_a_tablet_and_a_phone(open_page, services, caught_up, table_size, locale):
    pages = [open_page(script=THRIFT, viewport=size, locale=locale) for size in (SIZES[0], SIZES[2])]
    assert faults_in(all_games().values(), table_size, pages, services, caught_up) == ""


@pytest.mark.parametrize(("table_size", "locale"), [(4, "sv"), (12, "nb")])
def test_every_kind_of_board_fits_other_screens(open_page, services, caught_up, table_size, locale):
    by_kind = {type(game.board): game for game in all_games().values()}
    games = [*by_kind.values(), *(all_games()[name] for name in ("lcr", "maxi-yatzy", "farkle"))]
    pages = [
        *(
            open_page(script=THRIFT, viewport=size, locale=locale)
            for size in (SIZES[1], SMALLEST, SIDEWAYS, TV)
        ),
        open_page("/tv", script=THRIFT, viewport=TV, locale=locale),
    ]
    assert faults_in(games, table_size, pages, services, caught_up) == ""


@pytest.mark.parametrize("name", ["Farmor", "Mamma", "MORMOR", "Wilhelmina", "W" * 24])
def test_a_name_of_wide_letters_fits_the_banner(open_page, services, caught_up, name):
    services.table.start(all_games()["pig"].set_up([name, "Bo"]))
    for size in SIZES:
        page = open_page(script=THRIFT, viewport=size)
        caught_up(page)
        assert faults_on(page) == []
