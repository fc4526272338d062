"""On a slow processor, the frames that come during a reading are never seen."""

from dataclasses import replace
from itertools import islice

from companion.rendering.simulated_table.toss import picture_of
from companion.vision.reader.reading import Reading
from tests.vision.watcher.films import DICE, FPS, Evening, with_arm

COLLECTING = [with_arm([], 460 + 1j * y) for y in range(300, 900, 20)]


class SlowEvening(Evening):
    READING = FPS // 2  # Frames.

    def show(self, pictures):
        throws, pictures = [], iter(pictures)
        for picture in pictures:
            reads = self.reader.reads
            throws += super().show([picture])
            self.frame += len(list(islice(pictures, self.READING * (self.reader.reads - reads))))
        return throws

    def throw_and_collect(self):
        return self.roll(DICE) + self.show([picture_of(DICE)] * 10 + COLLECTING * 2) + self.rest([], 3)


def test_dice_that_are_collected_during_the_reading_still_count():
    assert SlowEvening().throw_and_collect() == [([1, 3, 5], True)]


def test_doubtful_dice_that_are_collected_during_the_reading_are_asked_about():
    evening = SlowEvening()
    read = evening.reader.read
    evening.reader.read = lambda *args: Reading(
        tuple(replace(die, doubtful=True) for die in read(*args).dice), sure=False
    )
    assert evening.throw_and_collect() == [([1, 3, 5], False)]


def test_most_of_the_time_goes_to_watching_while_a_hand_holds_dice():
    evening = SlowEvening()
    evening.hold(with_arm([], 460 + 400j, [replace(DICE[0], x=425, y=370)]), seconds=4)
    assert evening.reader.reads <= 5
