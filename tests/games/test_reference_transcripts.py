import json

import pytest

from companion.games import all_games, find_game
from companion.referee.transcripts import BadLine, replaying


@pytest.mark.parametrize("game", all_games())
def test_every_state_agrees(shared, game):
    files = list(shared.glob(f"*transcripts*/{game}-[0-9].txt"))
    assert files
    for file in files:
        expected = map(json.loads, file.with_suffix(".jsonl").read_bytes().splitlines())
        assert [referee.state() for referee in replaying(file.read_bytes(), find_game)] == list(expected)


@pytest.mark.parametrize("game", all_games())
def test_an_illegal_last_line_is_refused(shared, game):
    files = list(shared.glob(f"*transcripts*/{game}-bad-[0-9].txt"))
    assert files
    for data in (file.read_bytes() for file in files):
        with pytest.raises(BadLine) as refusal:
            list(replaying(data, find_game))
        assert refusal.value.line == len(data.splitlines())
