from collections import deque

import click

from companion.cli.output import json_flag, print_json, words, words_as_data
from companion.games import find_game
from companion.messages import Message, Refusal, msg
from companion.referee.referee import Referee
from companion.referee.transcripts import LARGEST_TRANSCRIPT, BadLine, doubts_about, replaying
from companion.wording import isolated


@click.command()
@json_flag
@click.option("--trace", is_flag=True, help="Report the opening and every move, not just the end.")
@click.argument("files", nargs=-1, required=True)
def replay(as_json: bool, trace: bool, files: tuple[str, ...]) -> None:
    """Referee written games. A FILE of - is standard input."""
    refused = False
    for file in files:
        try:
            _replay(file, as_json, trace)
        except Refusal as refusal:
            refused = True
            _report(file, refusal, as_json)
    if refused:
        raise SystemExit(1)


def _replay(file: str, as_json: bool, trace: bool) -> None:
    transcript = _read(file)
    doubts, steps = doubts_about(transcript), replaying(transcript, find_game)
    warnings = [{"line": line, "warning": words_as_data(message)} for line, message in doubts]
    for referee in steps if trace else deque(steps, maxlen=1):
        if as_json:
            print_json({"file": file, **referee.state(), **({"warnings": warnings} if warnings else {})})
        elif trace:
            _tell_last_call(referee)
    if not as_json:
        click.echo(f"{click.format_filename(file)}: {_standings(referee)}")
        for line, message in doubts:
            _complain(file, line, msg("Warning: {doubt}", doubt=message))


def _read(file: str) -> bytes:
    try:
        with click.open_file(file, "rb") as opened:
            content: bytes = opened.read(LARGEST_TRANSCRIPT + 1)
            return content
    except OSError as error:
        raise Refusal(msg("The file cannot be read: {cause}.", cause=error.strerror or "")) from error


def _report(file: str, refusal: Refusal, as_json: bool) -> None:
    line = refusal.line if isinstance(refusal, BadLine) else None
    if as_json:
        print_json({"file": file, "line": line, "error": words_as_data(refusal.message)})
    else:
        _complain(file, line, refusal.message)


def _complain(file: str, line: int | None, message: Message) -> None:
    place = click.format_filename(file) + (f":{line}" if line else "")
    click.echo(f"{place}: {words(message)}", err=True)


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
