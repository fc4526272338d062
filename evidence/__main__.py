"""Record what the tracker sees of films, score the watcher on recordings, or fit its ratios to them."""

import json
from collections import Counter
from pathlib import Path
from statistics import median

import click

from companion.vision.watcher.weighing.ratios import TABLE
from evidence.fitting import fit
from evidence.recording import KEPT, Recording
from evidence.rendered import DICE, WAYS, RenderedGame
from evidence.replay import NUISANCES, OUTCOMES, Replay

HEADING = "# The log-likelihood ratio of each clue. `python -m evidence fit` writes this file.\n"

files = click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
main = click.Group(help=__doc__)


@main.command()
@click.option("--to", type=click.Path(exists=True, file_okay=False, path_type=Path), default=KEPT)
@click.option("--one-thrower", is_flag=True, help="One person throws for every seat.")
@files
def record(to, one_thrower, files):
    """Track labelled films, and save the evidence."""
    for film in files:
        recording = Recording.of(film)
        recording.has_one_thrower = one_thrower
        recording.save(to / f"{film.stem}.xz")


@main.command()
@click.option("--to", type=click.Path(exists=True, file_okay=False, path_type=Path), default=KEPT)
@click.option("--seed", default=0)
@click.argument("game", type=click.Choice(list(DICE)))
@click.argument("way", type=click.Choice(WAYS))
def render(to, seed, game, way):
    """Track a game at the simulated table, and save the evidence."""
    RenderedGame(game, way, seed).recording.save(to / f"rendered-{game}-{way}-{seed}.xz")


@main.command()
@files
def score(files):
    """Replay recordings, or all that are kept, and list what is not hands-free."""
    tally, delays = Counter(), []
    for path in files or sorted(KEPT.glob("*.xz")):
        replay = Replay(Recording.load(path))
        tally, delays = tally + replay.tally, delays + replay.delays
        for mishap in replay.mishaps:
            click.echo(f"{path.stem}, {mishap}")
    counts = ", ".join(f"{what} {tally[what]}" for what in OUTCOMES + NUISANCES)
    click.echo(f"{counts}; median delay {median(delays or [0]):.0f} ms")


@main.command("fit")
@files
def refit(files):
    """Fit the ratios to recordings, or to all that are kept, and write the product's table."""
    ratios = fit([Recording.load(path) for path in files or sorted(KEPT.glob("*.xz"))])
    lines = (f"{json.dumps(clue)} = {ratio}\n" for clue, ratio in ratios.items())
    TABLE.write_text(HEADING + "".join(lines), encoding="utf-8")


main()
