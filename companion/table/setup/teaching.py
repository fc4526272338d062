"""A session of "Teach my dice": the empty tray, and then the dice with one face up at a time."""

from math import dist

from companion.messages import Refusal, msg
from companion.vision.crops import Crop, crop_of
from companion.vision.reader.marks import plain_mark
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.tray.laid_dice import check_empty, is_untouched, laid_dice

MOST_DICE = 12


class Teaching:
    """One teaching session. Its pictures stay in memory, and only the crops leave it."""

    def __init__(self, empty: Picture, model: Model) -> None:
        check_empty(empty, model)
        self._model = model
        self._empty = empty
        self.last_kept = empty

    def crops_in(self, picture: Picture, mark: str) -> list[Crop]:
        """Crops of the dice that were turned or moved since the last kept picture, labelled with `mark`."""
        is_resized = picture.shape != self._empty.shape
        if is_resized or len(poses := laid_dice(self._empty, picture, self._model)) > MOST_DICE:
            raise Refusal(msg("The camera’s view has changed. Start again with the empty tray."))
        if not len(poses):
            raise Refusal(msg("No dice can be made out. Lay them apart, and take your hands away."))
        turned = [pose for pose in poses if not is_untouched(pose, self.last_kept, picture)]
        if not turned:
            raise Refusal(msg("The dice lie as they did. Turn or move them first."))
        return [crop_of(picture, pose, mark) for pose in turned]

    def other_face_on(self, crops: list[Crop]) -> str | None:
        """The face that the reader is sure all crops show, if it is not their mark. Either may be wrong."""
        faces = set[str | None]()
        for crop in crops:
            dice = Reader(self._model).read(crop.picture, crop.edge).dice
            own = (die for die in dice if dist((die.x, die.y), crop.pose[:, 2]) < crop.edge / 2)
            faces.add(next((plain_mark(str(die.face)) for die in own if not die.doubtful), None))
        return faces.pop() if len(faces) == 1 and crops[0].mark not in faces else None
