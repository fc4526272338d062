import sys
from pathlib import Path

import click

from companion.cli.options import data_dir_option
from companion.cli.output import words
from companion.cli.own_games import with_own_games
from companion.games import Catalogue, find_game, spelling
from companion.games.own.folder import FOLDER
from companion.games.own.guard import BrokenGame
from companion.games.own.loading import OwnGame
from companion.games.own.trial import FailedPlay, play_at_random, play_the_cases
from companion.messages import Refusal, msg

MOST_LINES_SHOWN = 200


@click.command("check-game")
@click.argument("name", metavar="[GAME]", required=False)
@click.option(
    "--games", type=click.IntRange(min=1), default=100, show_default=True, help="How many to play at random."
)
@data_dir_option
def check_game(name: str | None, games: int, data_dir: Path) -> None:
    """Try a game of your own, or all of them, by its cases and by random play."""
    catalogue = with_own_games(data_dir)
    stem = name and _stem_of(name, catalogue)
    paths = [
        path for path in sorted({*catalogue.own.games, *catalogue.faults}) if stem in (None, _stem(path))
    ]
    if not paths:
        raise Refusal(msg("{folder} has no such game. new-game writes one.", folder=str(data_dir / FOLDER)))
    results = [_passes(path, catalogue, games) for path in paths]
    if not all(results):
        sys.exit(1)


def _stem_of(name: str, catalogue: Catalogue) -> str:
    """What the files of a game are called, given one of them, or its id or name."""
    if _stem(Path(name)) in map(_stem, catalogue.own.listing):
        return _stem(Path(name))
    return _stem(game.source.path) if isinstance(game := find_game(name), OwnGame) else ""


def _stem(path: Path) -> str:
    return spelling(path.name.partition(".")[0])


def _passes(path: Path, catalogue: Catalogue, games: int) -> bool:
    try:
        if path in catalogue.faults:
            raise BrokenGame(catalogue.faults[path])
        cases = play_the_cases(game := catalogue.own.games[path])
        play_at_random(game, games)
    except BrokenGame as fault:
        click.echo(words(fault.message), err=True)
        if isinstance(fault, FailedPlay) and fault.transcript.count("\n") < MOST_LINES_SHOWN:
            click.echo(words(msg("It happened at the last move of this game:")), err=True)
            click.echo(fault.transcript, err=True)
        return False
    verdict = msg(
        "{file}: no fault. Cases: {cases}. Random games: {games}.", file=path.name, cases=cases, games=games
    )
    click.echo(words(verdict))
    return True
