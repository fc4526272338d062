"""What changes between moves: the camera, the clock and the chances."""

from companion.table.croupier import Seen
from companion.table.room import Room
from companion.web.views.log import Json
from companion.wording import Wording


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
        "secret": croupier.secret,
        "remark": croupier.remark and words(croupier.remark),
        "seen": croupier.seen and _seen_view(croupier.seen, words),
    }


def _seen_view(seen: Seen, words: Wording) -> Json:
    height, width = seen.throw.picture.shape[:2]
    return {
        "frame": seen.throw.frame,
        "question": seen.question and words(seen.question.text),
        "answer": seen.question and seen.question.answer,
        "kept": seen.kept,
        "width": width,
        "height": height,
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
