from collections import deque
from functools import partial
from pathlib import Path
from random import Random

import click

from companion.cli.options import data_dir_option
from companion.cli.output import json_flag, print_json, words
from companion.cli.own_games import with_own_games
from companion.cli.transcripts import answer_each, as_warnings, warn
from companion.games import find_game
from companion.messages import Refusal, msg
from companion.referee.transcripts import replaying, warnings_in
from companion.robots.advice import Measure
from companion.robots.cache import load_or_solve
from companion.robots.hints import hint_from
from companion.robots.strategy import Position, strategy_for
from companion.wording import isolated


@click.command()
@json_flag
@data_dir_option
@click.argument("files", nargs=-1, required=True)
def advise(as_json: bool, data_dir: Path, files: tuple[str, ...]) -> None:
    """Say the best move in written games. A FILE of - is standard input."""
    with_own_games(data_dir)
    answer_each(files, partial(_advise, as_json=as_json, data_dir=data_dir), as_json)


def _advise(file: str, transcript: bytes, as_json: bool, data_dir: Path) -> None:
    doubts, [referee] = warnings_in(transcript), deque(replaying(transcript, find_game), maxlen=1)
    if not referee.prompt:
        raise Refusal(msg("The game is over."))
    strategy, position = strategy_for(referee.setup), Position(referee, Random(0))
    load_or_solve(strategy, data_dir)
    advice = strategy.advise(position)
    if as_json:
        is_known = advice.measure in (Measure.FINAL_SCORE, Measure.LOSS) or (
            advice.measure is Measure.CHANCE and advice.is_exact
        )
        answer = {
            "move": str(advice.move),
            "worth": advice.worth if is_known else None,
            "exact": advice.is_exact,
        }
        print_json({"file": file, **answer, **as_warnings(doubts)})
    else:
        reasons = map(words, hint_from(advice, position).reasons)
        line = f"{click.format_filename(file)}: {isolated(referee.prompt.player.name)}: {advice.move}."
        click.echo(" ".join([line, *reasons]))
        warn(file, doubts)
