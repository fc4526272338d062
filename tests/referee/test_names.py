from gettext import NullTranslations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import find_game
from companion.messages import msg
from companion.referee.text import visible
from companion.referee.transcripts import replaying, warnings_in
from companion.wording import Wording

words = Wording(NullTranslations())
WALES = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")


def seated(text):
    *_, referee = replaying(text.encode(), find_game)
    return list(referee.state()["scores"])


@pytest.mark.parametrize(
    "unseen", "\u202e\u2067\u2069\u061c\u3164\uffa0\u115f\u2800\u200d\u200c\u034f\ufe0f\U000e0041", ids=ascii
)
def test_what_cannot_be_seen_is_dropped_from_a_new_name(unseen):
    assert visible(f"{unseen} A{unseen}nn{unseen}") == "Ann"
    assert seated(f"game lcr\nplayers {unseen}Ann, Bo{unseen}, Cy\njoin Di{unseen}") == [
        "Ann",
        "Bo",
        "Cy",
        "Di",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "👨\u200d👩\u200d👧",
        "❤\ufe0f\u200d🔥",
        "👩🏽\u200d🚀",
        WALES,
        "1\ufe0f\u20e3",
        "نیک\u200cبخت",
        "ශ්\u200dරී",
        "葛\U000e0100",
    ],
)
def test_what_gives_shape_stays(name):
    assert visible(name) == name
    assert visible(f"\u200d{name}\u200d") == name


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("a ع😀\u0301\u200c\u200d\u202e\ufe0f\u3164"))
def test_a_new_name_is_not_changed_again(typed):
    assert visible(visible(typed)) == visible(typed)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Ann, Ann\u200d, Cy", ["Ann", "Ann\u200d", "Cy"]),
        ("Ann, \u3164, Cy", ["Ann", "\u3164", "Cy"]),
        ("Ann\u200d, Bo, Cy\njoin ann", ["Ann\u200d", "Bo", "Cy", "ann"]),
    ],
)
def test_an_old_transcript_with_a_blank_twin_still_replays(lines, names):
    assert seated(f"game lcr\nplayers {lines}") == names


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Åsa", "Åsa"),
        ("\u202eAnn", "Ann"),
        ("שרה", "\u2068שרה\u2069"),
        ("\u2069שרה\u2067", "\u2068שרה\u2069"),
    ],
)
def test_a_name_cannot_turn_its_sentence_around(name, shown):
    assert words(msg("{names} won 3", names=[name, "Bo"])) == f"{shown} and Bo won 3"


@pytest.mark.parametrize(
    "names", ["Ann; Bo", "Ann;Bo", "Ann\tBo", "Ann and Bo", "Ann OCH Bo", "Ann og Bo", "Ann & Bo"]
)
def test_a_name_that_looks_like_several_is_doubted_and_seated(names):
    text = f"game yatzy\n\nPlayers:\t{names}"
    [(line, message)] = warnings_in(text.encode("utf-16"))
    assert (line, seated(text)) == (3, [names.replace("\t", " ")])
    assert f"“{seated(text)[0]}” is one player" in words(message)


def test_so_is_the_end_of_a_list_and_one_who_joins():
    assert [line for line, _ in warnings_in(b"game lcr\nplayers A, B, C and D\njoin E; F")] == [2, 3]


def test_other_names_raise_no_doubt():
    assert warnings_in("game pig\nplayers\tBjørn Erik,\tSandra\t, Og, Roger;\t# Ann and Bo".encode()) == []
