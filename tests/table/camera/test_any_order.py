"""Whatever the order of throws, taps, undos, outages and restarts, no throw is lost, doubled or misplaced."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from companion.table.camera import questions
from companion.table.camera.questions import Answer
from tests.table.camera.script import ARMS

NAMES = list(ARMS)
STEPS = 45


class HastyFamily:
    """They throw in turn without waiting for the page, and answer it truly when they get round to it."""

    def __init__(self, told, rng):
        self.told, self.rng = told, rng
        self.unused = rng.sample(list(combinations_with_replacement(range(1, 7), 3)), 56)
        self.throwers = {}  # By the dice, which are never the same twice.
        self.not_counted = set()

    @property
    def pending(self):
        played = {self._dice_of(move) for move in self.told.moves}
        return [dice for dice in self.throwers if dice not in played and dice not in self.not_counted]

    def throw(self):
        if len(self.pending) < 4:
            dice, how = self.cast(), self.rng.choice([{}, {}, {"doubtful": True}, {"was_missed": True}])
            self.told.roll(*dice, by=self.rng.choice([self.throwers[dice]] * 4 + [None]), **how)

    def type_one_that_shows_later(self):
        if not self.pending:
            dice = self.cast()
            self.told.tap(self.move_of(dice))
            self.rng.choice([self.outage, self.restart, self.told.wait])()
            self.told.roll(*dice, rolled_ago=None, was_missed=self.rng.random() < 0.5)

    def answer(self):
        if question := self.told.question:
            dice = tuple(self.told.guess)
            if question.answer is Answer.PLAYER:
                self.told.name(self.throwers[dice])
            else:
                self.told.tap(self.move_of(dice))
            self.rng.choice([self.told.wait, self.outage])()

    def throw_again(self):
        if self.told.question:
            number = self.told.croupier.last_throw.throw.number
            self.not_counted.add(tuple(self.told.guess))
            for _ in range(self.rng.randint(1, 2)):
                self.told.croupier.answer(number, None)

    def undo(self):
        if moves := self.told.moves:
            waiting = self.pending
            self.not_counted.add(self._dice_of(moves[-1]))
            self.told.undo(), self.rng.choice([self.told.wait, self.outage])()
            if self.told.croupier.remark == questions.DROPPED:
                self.not_counted.update(waiting)

    def outage(self):
        self.told.silence(self.rng.choice([1, 3, 30]))

    def restart(self):
        self.told.restart(), self.outage()

    def cast(self):
        """The dice of the first player, from the awaited one on, who has no throw waiting for that turn."""
        waiting = [self.throwers[dice] for dice in self.pending]
        seat = NAMES.index(self.told.table.now.prompt.player.name)
        while NAMES[seat % len(NAMES)] in waiting:
            waiting.remove(NAMES[seat % len(NAMES)])
            seat += 1
        self.throwers[dice := self.unused.pop()] = NAMES[seat % len(NAMES)]
        return dice

    @staticmethod
    def move_of(dice):
        return " ".join(map(str, ["roll", *dice]))

    @staticmethod
    def _dice_of(move):
        return tuple(map(int, move.split()[1:]))


@pytest.mark.parametrize("seed", range(60))
def test_every_throw_is_played_once_for_its_thrower_or_is_said_not_to_count(told, seed):
    told.start("luck", rounds=30)
    family = HastyFamily(told, rng := Random(seed))
    deeds = [*[family.throw] * 5, *[family.answer] * 3, family.throw_again, family.type_one_that_shows_later]
    for _ in range(STEPS):
        rng.choice([*deeds, family.undo, family.outage, family.restart])()
    for _ in range(STEPS):
        if told.question:
            family.answer()
        elif family.pending:  # A throw waits for somebody who is to throw again.
            dice = family.cast()
            told.roll(*dice, by=family.throwers[dice])
    counted = {
        family.move_of(dice): name for dice, name in family.throwers.items() if dice not in family.not_counted
    }
    assert sorted(told.movers) == sorted((name, move) for move, name in counted.items())
