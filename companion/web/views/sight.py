"""The dice that the camera sees, for somebody who is aiming it."""

from companion.table.camera.croupier import LastThrow
from companion.table.setup.aiming import Sight
from companion.vision.reader.reading import Die
from companion.web.views.log import Json
from companion.wording import Wording


def sight_view(sight: Sight, words: Wording) -> Json:
    return {
        "dice": [die_view(die) for die in sight.dice],
        "size": sight.size,
        "advice": [words(advice) for advice in sight.advice],
        "is_ready": sight.is_ready,
    }


def throw_sight_view(last: LastThrow | None, words: Wording) -> Json:
    """The last throw as the aiming page shows it. It has no size: its dice lie in the corrected picture."""
    advice = [last.question.text] if last and last.question else []
    sight = Sight(last.throw.reading.dice if last else (), advice, is_ready=True)
    return {**sight_view(sight, words), "size": None}


def die_view(die: Die) -> Json:
    return {
        "face": die.face,
        "x": round(die.x),
        "y": round(die.y),
        "size": round(die.size),
        "doubtful": die.doubtful,
        "leaning": die.leaning,
        "unknown": die.unknown,
    }
