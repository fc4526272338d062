"""What changes between moves: the camera, the clock and the chances."""

from companion.table.croupier import Seen
from companion.table.room import Room
from companion.web.views.log import Json
from companion.wording import Wording

MARGIN = 2.5  # Edges of a die.


def live_view(room: Room, words: Wording) -> Json:
    with room.table.lock:
        return {
            "paused": room.table.paused,
            "seconds_left": room.table.seconds_left(),
            "chances": room.chances.shares,
            "notices": [words(notice) for notice in room.table.notices],
            "camera": _camera_view(room, words),
        }


def _camera_view(room: Room, words: Wording) -> Json:
    lookout, croupier = room.lookout, room.lookout.croupier
    return {
        "source": next(name for name, camera in room.cameras.items() if camera is lookout.camera),
        "sources": list(room.cameras),
        "state": croupier.state,
        "fault": lookout.fault and words(lookout.fault),
        "lent": lookout.eyes.is_lent,
        "secret": croupier.secret,
        "remark": croupier.remark and words(croupier.remark),
        "seen": croupier.seen and _seen_view(croupier.seen, words),
    }


def shown_part(seen: Seen) -> tuple[int, int, int, int]:
    """Left, top, width and height: the dice from close by if they are asked about, or else everything."""
    height, width = seen.throw.picture.shape[:2]
    if not seen.question:
        return 0, 0, width, height
    dice = seen.throw.reading.dice
    margin = MARGIN * max(die.size for die in dice)
    xs, ys = [die.x for die in dice], [die.y for die in dice]
    left, top = max(0, round(min(xs) - margin)), max(0, round(min(ys) - margin))
    return left, top, min(width, round(max(xs) + margin)) - left, min(height, round(max(ys) + margin)) - top


def _seen_view(seen: Seen, words: Wording) -> Json:
    return {
        "frame": seen.throw.frame,
        "question": seen.question and words(seen.question.text),
        "answer": seen.question and seen.question.answer,
        "kept": seen.kept,
        "box": shown_part(seen),
        "dice": [
            {
                "face": die.face,
                "x": round(die.x),
                "y": round(die.y),
                "size": round(die.size),
                "doubtful": die.doubtful,
                "leaning": die.leaning,
            }
            for die in seen.throw.reading.dice
        ],
    }
