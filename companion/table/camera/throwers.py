"""Works out who threw. A player's arm is learnt from their throws: its side of the table and colours."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from math import exp
from random import Random
from statistics import mean
from typing import NamedTuple

from companion.games.own.guard import BrokenGame
from companion.referee.moves import Move, Stop
from companion.referee.prompts import Prompt
from companion.table.camera.ledger import Ledger, Sample
from companion.table.game.company import level_of
from companion.table.game.snapshot import Match, Snapshot
from companion.vision.watcher.evidence import Arm
from companion.vision.watcher.throws import SURE
from companion.vision.watcher.weighing.clues import likeness, of_two_sides
from companion.vision.watcher.weighing.ratios import worth

THIS_TURN = 0.95  # The chance that whoever has thrown in this turn makes its next throw too.
OUT_OF_TURN = 0.002  # The chance of a throw by any one player who is neither awaited nor next.
# The chance of a throw by the next player: at any table, and what is added where nobody taps.
EARLY, EARLY_BY_HABIT = 0.02, 0.3
BESIDE = 0.3  # The chance that somebody who has yet to throw sits close beside one who has, as on a sofa.
ONLOOKER = 0.004  # The chance of a throw by somebody who does not play.
MOST_CHOICES = 3  # Between one player's throw and the next one's.


class NextTurn(NamedTuple):
    player: str
    dice: int


def next_turn(match: Match, prompt: Prompt) -> NextTurn | None:
    """Who would throw if the awaited player stopped, or made their choice. None if they must throw.

    It is that player again only if the number of dice tells a stop from any keep, as before an attack.
    """
    if (prompt.throwing and not prompt.may_end_the_turn) or level_of(match.record, prompt.player.name):
        return None
    referee = match.rewound(len(match.moves))
    for _ in range(MOST_CHOICES):
        if not referee.prompt or referee.prompt.is_blind or not (move := _move_to_end_turn(referee.prompt)):
            return None
        try:
            referee.play(move)
        except BrokenGame:  # The players are told if they really make that move.
            return None
        if referee.prompt and (throwing := referee.prompt.throwing):
            name = referee.prompt.player.name
            is_told = (
                prompt.may_end_the_turn
                and (offer := prompt.keeping)
                and throwing.count not in map(offer.thrown_after, offer.keeps)
            )
            return NextTurn(name, throwing.count) if name != prompt.player.name or is_told else None
    return None


def whose(arm: Arm | None, ledger: Ledger, match: Match, prompt: Prompt, following: str) -> str | None:
    """Who threw: the awaited player or the `following` one, or None if that must be asked."""
    player, people = prompt.player.name, _people(match)
    is_a_robot_next = following not in people
    early = EARLY + EARLY_BY_HABIT * ledger.untapped
    priors = dict.fromkeys(people, OUT_OF_TURN)
    if is_a_robot_next:  # Whoever is impatient may throw for it, or may not wait for it.
        priors = dict.fromkeys(people, early / len(people))
    priors |= {player: 1 - early} if is_a_robot_next else {player: 1 - early, following: early}
    thrower = _likeliest(
        arm, priors, ledger.samples, match, _arms_of_this_turn(ledger.samples, match, player)
    )
    return thrower if thrower in (player, following) else None


def whose_of_all(arm: Arm | None, ledger: Ledger, match: Match, player: str) -> str | None:
    """Who threw, after a throw of `player` was dismissed. None if that must be asked."""
    lately = {player: [ledger.dismissed_arm]} if ledger.dismissed_arm else {}
    return _likeliest(arm, dict.fromkeys([player, *_people(match)], 1), ledger.samples, match, lately)


def is_more_likely_awaited(arm: Arm, other: Arm, ledger: Ledger, now: Snapshot) -> bool:
    """Whether `arm` looks like the awaited player's, or `other` looks like another player's."""
    moves, (player, _) = now.match.moves if now.match else (), ledger.awaited
    return any(
        likeness(arm if moves[each.place].player == player else other, each.arm) > 0
        for each in (_still_valid(ledger.samples, now.match) if now.match else ())
    )


def arms_of(player: str, samples: Sequence[Sample], match: Match) -> list[Arm]:
    return [each.arm for each in _still_valid(samples, match) if match.moves[each.place].player == player]


def arms_of_others(players: Sequence[str], samples: Sequence[Sample], match: Match) -> list[Arm]:
    """The arms of everybody else, or none at a table where one arm seems to throw for several players."""
    arms = [(match.moves[each.place].player, each.arm) for each in _still_valid(samples, match)]
    if any(name != other and likeness(arm, its) > 0 for (name, arm), (other, its) in pairwise(arms)):
        return []
    return [arm for name, arm in arms if name not in players]


def _still_valid(samples: Sequence[Sample], match: Match) -> list[Sample]:
    """The samples whose moves have been neither undone nor corrected."""
    moves = match.moves
    return [each for each in samples if each.place < len(moves) and moves[each.place].version == each.version]


def _likeliest(
    arm: Arm | None,
    priors: Mapping[str, float],
    samples: Sequence[Sample],
    match: Match,
    lately: Mapping[str, Sequence[Arm]],
) -> str | None:
    arms = {name: arms_of(name, samples, match) for name in priors}
    known = [each for name in priors for each in (*arms[name], *lately.get(name, ()))]

    def likelihood(name: str) -> float:
        recent = lately.get(name, ())
        if not (arm and known):
            return 1
        if not (recent or arms[name]):
            return 1 - BESIDE + BESIDE * max(exp(worth([of_two_sides(arm, each)])) for each in known)
        alike = [each for each in arms[name] if any(likeness(each, one) > 0 for one in recent)]
        usual = _fit(arm, arms[name] or recent)
        return THIS_TURN * _fit(arm, [*recent, *alike]) + (1 - THIS_TURN) * usual if recent else usual

    odds = {name: prior * likelihood(name) for name, prior in priors.items()}
    total = sum(odds.values()) + ONLOOKER * sum(priors.values())
    return next((name for name, each in odds.items() if each >= SURE * total), None)


def _fit(arm: Arm, arms: Sequence[Arm]) -> float:
    return mean(exp(likeness(arm, each)) for each in arms)


def _arms_of_this_turn(samples: Sequence[Sample], match: Match, player: str) -> dict[str, list[Arm]]:
    made = sum(1 for _ in takewhile(lambda move: move.player == player, reversed(match.moves)))
    return {
        player: [each.arm for each in _still_valid(samples, match) if each.place >= len(match.moves) - made]
    }


def _people(match: Match) -> list[str]:
    return [each.name for each in match.table.still_playing() if not level_of(match.record, each.name)]


def _move_to_end_turn(prompt: Prompt) -> Move | None:
    choices = (offer.sample(Random(0)) for offer in prompt.offers if offer is not prompt.keeping)
    return Stop() if prompt.may_end_the_turn else next(choices, None)
