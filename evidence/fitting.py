"""Fits the worth of each clue, so that the true explanation of each recorded moment beats its rivals."""

import tomllib
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from companion.vision.watcher.weighing.clues import of_two_arms
from companion.vision.watcher.weighing.keeps import keeps_with_clues
from companion.vision.watcher.weighing.ratios import LOG_RATIOS, worth
from evidence.replay import Replay

GUESSES = tomllib.loads(Path(__file__).with_name("guesses.toml").read_text(encoding="utf-8"))
ROUNDS = 3  # The ratios decide which explanations are weighed, so each fit is followed by a replay.
RIVALS = 4
LEEWAY = 1.2  # By how much a guess is expected to be off.
SCALE = (
    4  # A guess enters as a contest with this share of its clue, so that large ones hold as well as small.
)


class Contest(NamedTuple):
    right: list[str]
    wrong: list[str]
    weight: float


def fit(recordings):
    """Puts fitted ratios in use, and returns them."""
    LOG_RATIOS.clear()
    LOG_RATIOS.update(GUESSES)
    of_arms = [contest for each in recordings for contest in _contests_of_arms(each)]
    for _ in range(ROUNDS):
        LOG_RATIOS.update(
            _fitted(of_arms + [contest for each in recordings for contest in _contests_in(each)])
        )
    return dict(sorted(LOG_RATIOS.items()))


def _contests_in(recording):
    """The true explanation against its rivals. All the moments of one set of new dice weigh as one."""
    truths = {
        track.number: truth for label in recording.throws for track, truth in recording.tracks_of(label)
    }
    thrown, unclear = ({number for number in truths if truths[number] is kind} for kind in (True, None))
    moments = defaultdict(dict)

    def note(replay, frame):
        explanations = replay.playback.judge.explanations
        new = {track.number for each in explanations for track in each.thrown}
        if new and not new & unclear and not recording.frames[frame].is_rolling:
            moments[min(new)][id(explanations)] = explanations, new & thrown, replay.playback.wanted, frame

    Replay(recording, note)
    for alike in moments.values():
        for explanations, truth, wanted, frame in alike.values():
            ranked = sorted(explanations, key=lambda each: -worth(each.clues))
            if right := next((each for each in ranked if {die.number for die in each.thrown} == truth), None):
                wrong = [each for each in ranked if each.meaning[1] != right.meaning[1]]
                yield from (Contest(right.clues, each.clues, 1 / len(alike)) for each in wrong[:RIVALS])
                if wanted.hand and right.is_whole:
                    keeps = dict(keeps_with_clues(wanted.hand, right.fates, wanted.habits))
                    yield from _contests_of_keeps(keeps, recording.awaited_in(frame).kept, 1 / len(alike))


def _contests_of_keeps(keeps, kept, weight):
    """The dice that were kept against any others of that number."""
    if kept in keeps:
        others = (clues for keep, clues in keeps.items() if keep != kept and len(keep) == len(kept))
        yield from (Contest(keeps[kept], clues, weight) for clues in others)


def _contests_of_arms(recording):
    """Pairs of one person's arms against pairs of two people's. Each kind weighs as the film's throws do."""
    firsts = (
        (label.seat, track) for label in recording.throws for track, _ in recording.tracks_of(label)[:1]
    )
    arms = [(seat, track.arrival.arm) for seat, track in firsts if track.arrival.arm]
    pairs = {True: [], False: []}
    for (seat, arm), (other_seat, other) in combinations(arms, 2):
        pairs[seat == other_seat or recording.has_one_thrower].append(list(of_two_arms(arm, other)))
    weight = len(arms) / 2
    # Each clue stands alone, or the sides of a round table would leave nothing for the colours to explain.
    yield from (Contest([clue], [], weight / len(pairs[True])) for clues in pairs[True] for clue in clues)
    yield from (Contest([], [clue], weight / len(pairs[False])) for clues in pairs[False] for clue in clues)


def _fitted(contests):
    rows, weights = [], []
    for right, wrong, weight in contests:
        rows.append(difference := Counter(right))
        difference.subtract(wrong)
        weights.append(weight)
    firmness = 4 * (SCALE / LEEWAY) ** 2
    for clue in sorted({*GUESSES, *(clue for row in rows for clue in row)}):
        chance = 1 / (1 + np.exp(-GUESSES.get(clue, 0) / SCALE))
        rows += [{clue: 1 / SCALE}, {clue: -1 / SCALE}]
        weights += [firmness * chance, firmness * (1 - chance)]
    clues = DictVectorizer(sparse=False)
    won = clues.fit_transform(rows)
    regression = LogisticRegression(C=1e6, fit_intercept=False, max_iter=2000)
    regression.fit(np.vstack([won, -won]), np.repeat([1, 0], len(won)), np.tile(weights, 2))
    return {
        clue: round(float(ratio), 2)
        for clue, ratio in zip(clues.feature_names_, regression.coef_[0], strict=True)
    }
