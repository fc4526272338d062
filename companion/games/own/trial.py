"""Tries an own game out: by random play, and by the cases that lie beside it."""

from collections.abc import Iterator
from random import Random

from companion.games.own.folder import text_of
from companion.games.own.guard import BrokenGame, fault_at
from companion.games.own.loading import OwnGame
from companion.messages import Refusal, msg
from companion.referee.cases import cases_in, check_case
from companion.referee.game import Setup
from companion.referee.options import Setting
from companion.referee.referee import Referee
from companion.referee.transcripts import BadLine, transcript_of

MOVES_OF_AN_ENDLESS_GAME = 200


class FailedPlay(BrokenGame):
    """A fault that came up in random play, with the transcript that leads to it."""

    def __init__(self, fault: BrokenGame, transcript: str) -> None:
        super().__init__(fault.message)
        self.transcript = transcript


def play_at_random(game: OwnGame, games: int) -> None:
    """Plays games at every size of table and with every option changed. Raises `BrokenGame`."""
    rng, sizes, ways = Random(1), range(game.players[0], game.players[1] + 1), list(_ways_to_play(game))
    for number in range(games):
        players = [f"Player {seat}" for seat in range(1, sizes[number % len(sizes)] + 1)]
        _play(game, game.set_up(players, rng.choice(ways)), rng)


def play_the_cases(game: OwnGame) -> int:
    """Plays the game's cases, and returns how many there are. Raises `BrokenGame`."""
    path = game.source.path.with_suffix(".txt")
    try:
        cases = cases_in(text_of(path)) if path.exists() else []
        for case in cases:
            check_case(game, case)
    except BadLine as bad:
        raise fault_at(path, bad.line, bad.message) from None
    return len(cases)


def _ways_to_play(game: OwnGame) -> Iterator[dict[str, Setting]]:
    yield from (dict(preset.options) for preset in game.ways_to_play)
    for option in game.options:
        # The highest goals are out of random play's reach.
        settings = getattr(option, "choices", None) or [getattr(option, "min", option.default)]
        yield from ({option.name: setting} for setting in settings)


def _play(game: OwnGame, setup: Setup, rng: Random) -> None:
    referee = Referee(setup)
    while referee.prompt and (game.has_an_end or len(referee.calls) < MOVES_OF_AN_ENDLESS_GAME):
        move = referee.prompt.sample(rng)
        try:
            referee.play(move)
        except BrokenGame as fault:
            raise FailedPlay(fault, f"{transcript_of(referee)}{move}") from None
    if not _replays_alike(referee):
        cause = msg("The same moves gave another game. Use no randomness, clock or global variable.")
        raise fault_at(game.source.path, game.line, cause)


def _replays_alike(referee: Referee) -> bool:
    try:
        return Referee(referee.setup, referee.moves).state() == referee.state()
    except Refusal:
        return False
