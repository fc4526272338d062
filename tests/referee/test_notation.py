import pytest

from companion.referee.notation import InvalidMove, parse_move


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Roll456", "roll 4 5 6"),
        ("roll l c r", "roll L C R"),
        ("roll LC.", "roll L C ."),
        ("roll …", "roll . . ."),
        ("roll R • ·", "roll R . ."),
        ("KEEP 6,1,6", "keep 1 6 6"),
        ("keep", "keep"),
        ("pick Full House", "pick full-house"),
        ("pick ×", "pick *"),
        ("pick x", "pick *"),
        ("pick ÷", "pick /"),
        ("pick −", "pick -"),
        ("bet 3 ON Manque", "bet 3 on manque"),
        ("cover 12, 3", "cover 3 12"),
        ("say 2 + 1", "say 1+2"),
        ("challenge  3", "challenge 3"),
        ("solve (6−2)×3÷1", "solve (6-2)*3/1"),
        ("solve 2x3–1", "solve 2*3-1"),
        ("JOIN  Bjørn  Erik", "join Bjørn Erik"),
        ("Sit: 2,  Bjørn  Erik", "sit 2 Bjørn Erik"),
    ],
)
def test_a_typed_move_is_made_plain(typed, plain):
    assert str(parse_move(typed)) == plain
    assert parse_move(plain) == parse_move(typed)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "4 5 6",
        "roll",
        "roll 4.5",
        "roll -1",
        "roll 2²",
        "stop 1",
        "bet -1",
        "bet 1.5",
        "cover",
        "solve 2^3",
    ],
)
def test_what_is_no_move_in_any_game_is_invalid(line):
    with pytest.raises(InvalidMove):
        parse_move(line)
