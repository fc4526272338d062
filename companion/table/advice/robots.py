"""The thread that makes the robots' moves, at a pace that people can follow."""

import logging
import threading
import time
from contextlib import suppress
from random import Random

from companion.games.own.guard import BrokenGame
from companion.messages import Refusal
from companion.referee.moves import Keep, Move, Roll
from companion.referee.prompts import Prompt
from companion.robots.advice import THROW
from companion.robots.choices import is_for_another, must_throw
from companion.robots.levels import Level
from companion.robots.robot import thrown
from companion.robots.rule_of_thumb import heuristic_move
from companion.store.faults import StoreFault
from companion.store.records import Source
from companion.table.advice.coach import Coach
from companion.table.game.company import level_of, people_throw
from companion.table.game.live import LiveTable, TooLong
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.table.notices import Notices

PACE_SECONDS = 1.5
AFTER_A_KEEP, FOR_EACH_ARROW, TO_CHALLENGE, AFTER_MENDING = 0.6, 1.5, 3.0, 2.5  # Factors on the pace.
TO_DEAL = 8.0  # The page shows the round's win for half of this, and then the deal.

log = logging.getLogger(__name__)


class Robots:
    def __init__(self, table: LiveTable, coach: Coach, notices: Notices) -> None:
        self._table, self._coach, self._notices = table, coach, notices
        self._dice, self._changed, self._is_closed = Random(), threading.Event(), False
        self._stuck_at: int | None = None
        table.subscribe(lambda *_: self._changed.set())
        self._thread = threading.Thread(target=self._run, name="robots", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closed = True
        self._changed.set()
        self._thread.join(timeout=3)

    def _run(self) -> None:
        while not self._is_closed:
            now, began = self._table.now, time.monotonic()
            if now.match:
                self._coach.prepare(now.match)
            if now.match and now.prompt and now.awaits_a_robot and not (now.paused or now.awaits_a_sum):
                choice = self._choice(now.match, now.prompt)
                wait = began + PACE_SECONDS * _pause_factor(now, now.match, now.prompt) - time.monotonic()
                if not self._changed.wait(max(0, wait)):
                    self._make(choice, now.version, now.match, now.prompt)
            else:
                self._changed.wait()
            self._changed.clear()

    def _choice(self, match: Match, prompt: Prompt) -> Move:
        if must_throw(prompt):
            return THROW
        try:
            return self._coach.choice(match, Level(level_of(match.record, prompt.player.name) or Level.GOOD))
        except BrokenGame:  # In a playout. The players are told if the game itself gets there.
            return heuristic_move(prompt, self._dice)
        except Exception:  # The game must go on, whatever has become of the other process.
            if not self._changed.is_set():  # Or it was stopped on purpose, and the move is not made.
                log.exception("A robot could not think")
            return heuristic_move(prompt, self._dice)

    def _make(self, choice: Move, version: int, match: Match, prompt: Prompt) -> None:
        with suppress(Refusal):  # Somebody else changed the table first.
            try:
                if choice == THROW and people_throw(match.record, prompt):
                    self._table.call_for_dice(version)
                else:
                    move = thrown(choice, prompt, self._dice, match.record.company.seed)
                    if isinstance(move, Roll) and prompt.throwing and match.table.board.letters:
                        move = move.in_letters(prompt.throwing.wild)
                    self._table.play(move, version, Source.ROBOT)
            except (StoreFault, TooLong) as fault:  # It tries again, and says why only once.
                if self._stuck_at != version:
                    self._stuck_at = version
                    self._notices.add(fault.message)


def _pause_factor(now: Snapshot, match: Match, prompt: Prompt) -> float:
    """The factor on a robot's pause, which lets people undo again, move chips or challenge first."""
    if any(is_for_another(choice.move) for choice in prompt.choices):
        return TO_CHALLENGE
    if now.change in (Change.UNDO, Change.CORRECTION, Change.UNMEND):
        return AFTER_MENDING
    if now.payments.stages and now.payments.version == now.version:
        first, *deal = now.payments.stages
        return TO_DEAL if deal else min(TO_DEAL, 1 + FOR_EACH_ARROW * len(first.transfers))
    return AFTER_A_KEEP if match.calls and isinstance(match.calls[-1].move, Keep) else 1
