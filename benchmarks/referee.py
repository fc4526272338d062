"""How fast the referee plays and resumes, in CPU time: `.venv/bin/python -m benchmarks.referee`."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from companion.games import all_games, find_game
from companion.referee.game import Game
from companion.referee.notation import parse_move
from companion.referee.options import Number
from companion.referee.playouts import simulated
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying, transcript_of

GAMES = 1000
LONG_GAME = 2000


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return min(once() for _ in range(7))  # Other work on the machine only ever adds time.


def refereed_pig() -> int:
    return simulated(find_game("pig").set_up(["Ann", "Bo"]), GAMES, Random(1)).moves


def bare_pig() -> int:
    """The baseline: the same random play with no prompts, checks, events or record."""
    rng, moves = Random(1), 0
    for _ in range(GAMES):
        mine = theirs = points = 0
        while mine + points < 100:
            moves += 1
            if points and rng.random() < 0.5:
                mine, theirs, points = theirs, mine + points, 0
            elif (face := rng.randint(1, 6)) == 1:
                mine, theirs, points = theirs, mine, 0
            else:
                points += face
    return moves


def long_transcript(game: Game, length: int) -> bytes | None:
    """Random play at the largest table with each option at its last value, if it lasts that long."""
    options = {
        option.name: option.max if isinstance(option, Number) else list(option.choices)[-1]
        for option in game.options
    }
    referee, rng = Referee(game.set_up("ABCDEFGHIJKL"[: game.players[1]], options)), Random(1)
    while referee.prompt and len(referee.calls) < length:
        referee.play(referee.prompt.sample(rng))
    return transcript_of(referee).encode() if len(referee.calls) == length else None


def resume(transcript: bytes) -> None:
    parse_move.cache_clear()  # As after a restart.
    deque(replaying(transcript, find_game), maxlen=0)


def split_into_words(transcript: bytes) -> list[list[str]]:
    """The baseline for resuming."""
    return [line.split() for line in transcript.decode().splitlines()]


def main() -> None:
    for play in (refereed_pig, bare_pig):
        print(f"{play.__name__}: {play() / seconds(play):,.0f} moves a second")

    for length in (500, LONG_GAME, 8000, 32000):
        transcript = long_transcript(find_game("pig"), length)
        assert transcript
        taken, baseline = (seconds(partial(work, transcript)) for work in (resume, split_into_words))
        print(
            f"resume {length} moves of pig: {taken * 1e3:.1f} ms, {taken / length * 1e6:.1f} µs a move "
            f"(splitting into words: {baseline * 1e3:.2f} ms)"
        )

    transcripts = {name: long_transcript(game, LONG_GAME) for name, game in all_games().items()}
    times = {name: seconds(partial(resume, text)) for name, text in transcripts.items() if text}
    for name in sorted(times, key=times.__getitem__):
        print(f"resume {LONG_GAME} moves of {name}: {times[name] * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
