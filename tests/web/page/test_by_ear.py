"""Whole games, played by what the voice says and with keys that need no sight."""

import re
from collections import Counter
from random import Random

import pytest

from tests.correcting import correction
from tests.web.page.layout import LOW_TABLET, PHONE
from tests.web.page.test_every_game import THRIFT

RECORD_SPEECH = """
window.speech = [];
speechSynthesis.speak = ({ text }) => text && speech.push(text);
speechSynthesis.cancel = () => {};
"""
VOICE_ON = f"{THRIFT}; {RECORD_SPEECH}; localStorage.voice = 'true'"
NEVER_DONE = "Object.defineProperty(speechSynthesis, 'speaking', { value: true })"
FACES = ["one", "two", "three", "four", "five", "six"]


def listen(page):
    """What has been said since the last time, once something has."""
    page.wait_for_function("() => speech.length")
    return page.evaluate("speech.splice(0)")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(str(key))
    return listen(page)


def test_the_voice_waits_for_a_tap_but_a_screen_reader_is_told_all(
    open_page, services, start, play, caught_up
):
    start("lcr")
    caught_up(page := open_page(script=RECORD_SPEECH))
    play("roll 1 1 5")
    page.wait_for_selector("#spoken p", state="attached")
    assert page.text_content("#spoken[role=log]") == "one, one, five. 1 chip to the pot. Bo!"
    assert page.evaluate("speech") == []
    page.click("#voice")
    assert listen(page) == ["Bo!", "Throw 3 dice"]
    play("roll 4 1 1")
    assert listen(page) == ["four, one, one", "1 chip to the left, to Cy", "Cy!"]
    services.table.correct(correction(services.table, 2, "roll 6 1 1"))
    assert listen(page) == ["Corrected.", "Cy gives 1 chip to Ann", "Cy!"]


def test_it_keeps_up_with_fast_play_and_loses_no_chip(open_page, start, play, caught_up):
    start("lcr")
    caught_up(page := open_page(script=f"{VOICE_ON}; {NEVER_DONE}"))
    play("roll 5 1 1")
    listen(page)
    play("roll 4 1 1")
    assert listen(page) == ["1 chip to the pot", "four, one, one", "1 chip to the left, to Cy", "Cy!"]
    play("roll 6 1 1")
    scores = ["Ann has 2 chips", "Bo has 3 chips", "Cy has 3 chips", "The pot has 1 chip"]
    assert listen(page) == ["six, one, one", "Ann!", "Throw 2 dice", *scores]


def test_left_center_right(open_page, services, start, caught_up):
    start("lcr")
    caught_up(page := open_page(script=VOICE_ON))
    rng, piles, player, dice, said = Random(1), Counter(Ann=3, Bo=3, Cy=3), "Ann", 3, ""
    while "wins the round" not in said:
        page.wait_for_selector(".pad")
        if services.table.match.moves and rng.random() < 0.15:
            page.wait_for_timeout(400)  # Or it is taken for a double tap.
            page.click("#undo")
            phrases = listen(page)
        else:
            phrases = press(page, *rng.choices(range(1, 7), k=dice))
        said = " | ".join(phrases)
        for phrase in phrases:
            if moved := re.fullmatch(
                r"(?:(\w+) (?:gives|puts) )?(\d) chips? (?:to|in) (?:.* )?(\w+)", phrase
            ):
                piles.update({moved[1] or player: -int(moved[2])})
                piles.update({moved[3]: int(moved[2])})
            elif taken := re.fullmatch(r"(\w+) takes (\d) chips? from the pot", phrase):
                piles.update({"pot": -int(taken[2]), taken[1]: int(taken[2])})
        state = services.table.match.state()
        assert piles == Counter(state["scores"], pot=state["pot"]), said
        if turn := re.search(r"(\w+)!(?: \| Throw (\d))?", said):
            player, dice = turn[1], int(turn[2] or 3)
    assert f"{state['winners'][0]} wins" in phrases


@pytest.mark.parametrize("size", [LOW_TABLET, PHONE], ids=["tablet", "phone"])
def test_yatzy(open_page, services, start, caught_up, size):
    def throw(count):
        page.wait_for_selector(".pad")
        return press(page, *rng.choices(range(1, 7), k=count))

    start("yatzy", players=["Ann"])
    caught_up(page := open_page(script=VOICE_ON, viewport=size))
    rng, total = Random(2), 0
    for turn in range(15):
        said = throw(5)
        assert said[-1] == "2 throws left"
        if turn % 5 == 0:
            face = FACES.index(said[0].split(", ")[0]) + 1
            assert press(page, face) == [f"Holding {FACES[face - 1]}"]
            assert press(page, "Enter")[-1] == "Throw 4 dice"
            said = throw(4)
        best = next(filter(None, (re.fullmatch(r"(.+) gives (\d+)", each) for each in said)), None)
        wanted = f"{best[1]} {best[2]}" if best else "Strike out"
        while not press(page, "ArrowDown")[0].startswith(wanted):
            pass
        if turn == 7:
            press(page, "Enter")
            page.click("#undo")
            assert f"{best[1]} gives {best[2]}" in listen(page)
            page.get_by_role("button", name=wanted).focus()
        said = press(page, "Enter")
        total += sum(int(gain) for each in said for gain in re.findall(r"gains (\d+)", each))
    assert services.table.match.state()["scores"] == {"Ann": total}
    assert {"Ann wins", f"Ann has {total} points"} <= {*said}


def test_a_tap_on_the_banner_gives_the_whole_position(open_page, start, caught_up):
    start("yatzy", "roll 1 1 1 1 2", "pick ones", players=["Ann", "Bo"], sheet="upper")
    caught_up(page := open_page(script=VOICE_ON))
    page.click("#turn")
    assert listen(page) == [
        *["Bo!", "Throw 5 dice", "Still empty: Ones, Twos, Threes, Fours, Fives and Sixes"],
        *["Ann has 4 points", "Bo has 0 points"],
    ]


def test_enter_after_a_tap_on_undo_keeps_the_held_dice(open_page, services, start, caught_up):
    start("yatzy", "roll 6 6 2 1 3", "keep 6 6", "roll 6 2 2", "keep 6 6 6")
    caught_up(page := open_page(script=VOICE_ON))
    page.click("#undo")
    assert "The dice are six, six, six, two, two" in listen(page)
    assert press(page, 4) == ["No die shows that"]
    assert press(page, "Enter")[0] == "Keeping six, six"


def test_keeping_none_takes_two_presses_and_a_refused_keep_is_told(open_page, start, caught_up):
    start("yatzy", "roll 6 6 2 1 3")
    caught_up(page := open_page(script=VOICE_ON))
    assert press(page, "Enter") == ["Throw all again"]
    assert not page.locator(".in-hand .blank").count()
    press(page, "Enter")
    page.wait_for_selector(".in-hand .blank")
    start("farkle", "roll 1 1 5 2 3 3")
    caught_up(page := open_page(script=VOICE_ON))
    assert press(page, 2, "Enter") == ["Holding two", "Those dice cannot be kept"]
