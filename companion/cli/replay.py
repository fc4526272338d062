from collections import deque
from functools import partial
from pathlib import Path

import click

from companion.cli.options import data_dir_option
from companion.cli.output import json_flag, print_json, words
from companion.cli.own_games import with_own_games
from companion.cli.transcripts import answer_each, as_warnings, warn
from companion.games import find_game
from companion.messages import msg
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying, warnings_in
from companion.wording import isolated


@click.command()
@json_flag
@click.option("--trace", is_flag=True, help="Report the opening and every move, not just the end.")
@data_dir_option
@click.argument("files", nargs=-1, required=True)
def replay(as_json: bool, trace: bool, data_dir: Path, files: tuple[str, ...]) -> None:
    """Referee written games. A FILE of - is standard input."""
    with_own_games(data_dir)
    answer_each(files, partial(_replay, as_json=as_json, trace=trace), as_json)


def _replay(file: str, transcript: bytes, as_json: bool, trace: bool) -> None:
    doubts, steps = warnings_in(transcript), replaying(transcript, find_game)
    warnings = as_warnings(doubts)
    for referee in steps if trace else deque(steps, maxlen=1):
        if as_json:
            print_json({"file": file, **referee.state(), **warnings})
        elif trace:
            _tell_last_call(referee)
    if not as_json:
        click.echo(f"{click.format_filename(file)}: {_standings(referee)}")
        warn(file, doubts)


def _tell_last_call(referee: Referee) -> None:
    events = referee.opening
    for call in referee.calls[-1:]:
        click.echo(f"{isolated(call.prompt.player.name)}: {isolated(str(call.move))}")
        events = list(call.events)
    for event in events:
        reason = event.reason()
        click.echo(f"    {words(event.sentence())}" + (f" ({words(reason)})" if reason else ""))


def _standings(referee: Referee) -> str:
    state = referee.state()
    scores = [f"{isolated(name)} {score}" for name, score in state["scores"].items()]
    if state["pot"]:
        scores.append(words(msg("pot {amount}", amount=state["pot"])))
    if referee.outcome:
        verdict = msg("{verdict}: {reason}", verdict=referee.outcome.verdict(), reason=referee.outcome.reason)
    else:
        verdict = msg("{name} to move", name=state["turn"] or "")
    return f"{', '.join(scores)}. {words(verdict)}."
