"""The reader's entry point, which takes a picture and returns its dice."""

from dataclasses import replace
from functools import partial
from statistics import median

from companion.vision.reader.answers import Question, answer_to, reconciled
from companion.vision.reader.detections import detect
from companion.vision.reader.die_size import find_die_size
from companion.vision.reader.letter_search import letter_search
from companion.vision.reader.network import Model
from companion.vision.reader.reading import Mask, Picture, Reading
from companion.vision.reader.search import BRIEF, HASTY
from companion.vision.reader.second_opinion import checked_searches, second_model
from companion.vision.reader.taught import Taught

_LEEWAY = 1.15  # A few letter dice tell their size less exactly than a calibration does.


class Reader:
    """Reads the dice in pictures. It keeps nothing between them, so threads may share one."""

    def __init__(self, model: Model | None = None) -> None:
        self._model, self._second = model or Model.load(), second_model()
        self.taught = Taught()

    def read(
        self,
        picture: Picture,
        die_size: float | None = None,
        expected: int | None = None,
        letters: bool | None = None,
        from_above: bool = False,
        within: Mask | None = None,
    ) -> Reading:
        """The dice in a picture, from left to right.

        `die_size` is the rough edge of a die in pixels; finding it takes several times as long as reading.
        `expected` is how many dice there should be.
        `letters` says whether they are a letter set; left out, they are if a letter shows.
        `from_above` says that the camera is known to be overhead, so that a slanting top must lean.
        `within` is a small mask of the picture, outside which no die is sought.
        """
        if not (size := die_size or find_die_size(picture, self._model, within)):
            return Reading((), sure=False)
        question = Question(picture, size, bool(die_size), expected, letters, from_above)
        # The hasty search is safe with a count, which shows when it has missed a die.
        first = HASTY if expected else BRIEF
        search = partial(checked_searches, model=self._model, first=first, within=within)
        for found in detect(picture, size, search, self.taught):
            if (answer := answer_to(question, found)).is_final:
                break
        if not answer.is_lettered:
            return answer.reading
        return reconciled(answer.reading, self._letters(question, answer.reading, within))

    def _letters(self, question: Question, first: Reading, within: Mask | None) -> Reading:
        """A second reading by the second model, which needs the die size that the first has measured."""
        seen = median([die.size for die in first.dice if not die.doubtful] or [question.die_size])
        size = min(max(question.die_size, seen / _LEEWAY), seen * _LEEWAY)
        search = partial(letter_search, model=self._second, within=within)
        (found,) = detect(question.picture, size, search, self.taught)
        return answer_to(replace(question, letters=True), found).reading
