import codecs
import unicodedata
from contextlib import suppress
from gettext import NullTranslations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import all_games, find_game
from companion.referee.transcripts import LARGEST_TRANSCRIPT, BadLine, replaying, transcript_of, warnings_in
from companion.wording import Wording

words = Wording(NullTranslations())
OPTIONS = (
    "option chips 4\noption wins 1\noption wild no\noption finish no\noption tokens chips\noption dice pips\n"
)
PLAIN = f"game lcr\nplayers Åsa, Bjørn Erik, Cy\n{OPTIONS}roll 4 5 1\nroll 6 6 2\n"
quickly = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def exported(data):
    *_, referee = replaying(data, find_game)
    return transcript_of(referee)


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
        PLAIN.replace("\n", "\r\n").encode() + b"\x1a",
    ],
    ids=["utf-8", "with a mark", "windows", "utf-16", "little-endian", "big-endian", "marked big", "dos"],
)
def test_as_it_is_saved(data):
    assert exported(data) == PLAIN


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n", "  # note\n\n\t"),
        (" ", "\t "),
        (" ", "\u00a0"),
        ("roll", "\u200bROLL:"),
        ("game lcr", "Game Vänster, mitten, höger"),
        ("Å", unicodedata.normalize("NFD", "Å")),
        (", Cy", ",Cy,"),
        (", Cy", ", and Cy"),
        (", Cy", ",och  Cy,"),
        (", Cy", ", OG Cy"),
        (", Cy", ", & Cy"),
        ("option chips 4", "Option Chips = 4"),
        ("option chips 4", "option chips: 4"),
        ("option wins 1\n", ""),
        ("4 5 1", "451"),
        ("4 5 1", "4,5, 1"),
    ],
)
def test_as_it_is_typed(plain, typed):
    assert exported(PLAIN.replace(plain, typed).encode()) == PLAIN


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "“game lcr” must come here"),
        ("game chess", 1, "No game is called “chess”"),
        ("# mine\ngame pig\nroll 3", 3, "“players Ann, Bo, Cy” must come here"),
        ("game lcr\nplayers A, B", 2, "3 to 12 players, not 2. Two can play Pig."),
        ("game table-tennis\nplayers A, B, C", 2, "for 2 players, not 3"),
        ("game pig\nplayers Ann Bo", 2, "commas between"),
        ("game pig\nplayers Åsa, ÅSA", 2, "Two players are called"),
        ("game pig\nplayers A, , B", 2, "needs a name"),
        ("game pig\nplayers A, B\x07", 2, "control character"),
        ("game pig\nplayers A, " + "B" * 25, 2, "at most 24 characters"),
        ("game pig\nplayers A, B\noption goal 9", 3, "from 10 to 1000"),
        ("game pig\nplayers A, B\noption goal " + "9" * 5000, 3, "from 10 to 1000"),
        ("game pig\nplayers A, B\noption lose some", 3, "one of: turn, all"),
        ("game pig\nplayers A, B\noption rounds 3", 3, "It has goal and lose"),
        ("game fish\nplayers A, B\noption rounds 3", 3, "has no options"),
        ("game pig\nplayers A, B\noption goal 20\noption goal 30", 4, "already set"),
        ("game pig\nplayers A, B\nroll 2\noption goal 20", 4, "then options, and then moves"),
        ("game pig\nplayers A, B\r\n\r\nthrow 2", 4, "is not a move"),
        ("game pig\nplayers A, B\nroll 2 3", 3, "That is 2 dice. A may roll 1 die."),
        ("game pig\nplayers A, B\nroll L", 3, "No die in this game shows “L”"),
        ("game lcr\nplayers A, B, C\nroll 4 5.", 3, "Write it like “roll 4 5 1”"),
        ("game lcr\nplayers A, B, C\njoin D, E", 3, "has a comma"),
        ("game pig\nplayers A, B\noption goal 10\nroll 5\nroll 5\nstop", 6, "The game is over."),
        ("game pig\nplayers A, B\nroll " + "1" * 5000, 3, "at most 200 characters"),
        ("#" * (LARGEST_TRANSCRIPT + 1), 1, "at most 2 MB"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_anything_else_is_refused_with_line_and_cause(text, line, cause):
    with pytest.raises(BadLine) as refusal:
        exported(text.encode())
    assert refusal.value.line == line
    assert cause in words(refusal.value.message)


@pytest.mark.parametrize(("name", "warnings"), [("And", 0), ("Anders", 0), ("Og the Great", 1)])
def test_a_name_that_begins_like_and_is_kept(name, warnings):
    text = PLAIN.replace("Cy", name)
    assert (exported(text.encode()), len(warnings_in(text.encode()))) == (text, warnings)


def test_a_flood_of_line_ends_is_just_blank_lines():
    assert exported(PLAIN.encode() + b"\r" * 500_000) == PLAIN


def test_bytes_that_are_no_text_are_refused_on_their_line():
    with pytest.raises(BadLine) as refusal:
        exported(b"game pig\nplayers A, \x81")
    assert refusal.value.line == 2


def check_it_is_read_or_refused(data):
    try:
        text = exported(data)
    except BadLine as refusal:
        words(refusal.message)
    else:
        assert exported(text.encode()) == text


@quickly
@given(st.binary(), st.integers(0, len(PLAIN)))
def test_junk_bytes_never_crash(junk, place):
    data = PLAIN.encode()
    check_it_is_read_or_refused(data[:place] + junk + data[place:])


@quickly
@given(st.text())
def test_any_name_that_is_accepted_survives_export(name):
    check_it_is_read_or_refused(f"game lcr\nplayers {name}, A, B\njoin {name}x".encode())


VERBS = [
    "option",
    "roll",
    "keep",
    "stop",
    "pick",
    "bet",
    "pass",
    "cover",
    "say",
    "challenge",
    "solve",
    "join",
]
junk_lines = st.tuples(st.sampled_from(VERBS), st.text("0123456 +-*/(),.onLx{}²٣", max_size=8) | st.text())


@quickly
@given(st.sampled_from(sorted(all_games())), st.lists(junk_lines.map(" ".join), max_size=8))
def test_junk_lines_never_crash(game, lines):
    text = f"game {game}\nplayers A, B, C\n"
    for line in lines:
        check_it_is_read_or_refused((text + line).encode())
        with suppress(BadLine):
            text = exported((text + line).encode())


@pytest.mark.parametrize("start", [rb"{\rtf1\ansi game pig", b"PK\x03\x04\x14\x00"], ids=["TextEdit", "Word"])
def test_a_formatted_document_is_told_to_be_saved_as_plain_text(start):
    with pytest.raises(BadLine, match="plain text"):
        exported(start)
