"""Reads transcript files and reports their errors and warnings, for `replay` and `advise`."""

from collections.abc import Callable, Iterable

import click

from companion.cli.output import print_json, words, words_as_data
from companion.messages import Message, Refusal, msg
from companion.referee.transcripts import LARGEST_TRANSCRIPT, BadLine, LineWarning


def answer_each(files: Iterable[str], answer: Callable[[str, bytes], None], as_json: bool) -> None:
    """Calls `answer` on each file. A refused one is reported, the rest are still read, and the exit is 1."""
    refused = False
    for file in files:
        try:
            answer(file, _read(file))
        except Refusal as refusal:
            refused = True
            _report(file, refusal, as_json)
    if refused:
        raise SystemExit(1)


def as_warnings(doubts: Iterable[LineWarning]) -> dict[str, object]:
    """The `warnings` field for a line of JSON, or no field if there are none."""
    warnings = [{"line": line, "warning": words_as_data(message)} for line, message in doubts]
    return {"warnings": warnings} if warnings else {}


def warn(file: str, doubts: Iterable[LineWarning]) -> None:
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
