"""What changes between moves: the camera, the clock and the chances."""

from companion.table.lookout import Seen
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
    lookout = room.lookout
    return {
        "source": next(name for name, camera in room.cameras.items() if camera is lookout.camera),
        "sources": list(room.cameras),
        "state": lookout.state,
        "fault": lookout.fault and words(lookout.fault),
        "secret": lookout.secret,
        "seen": lookout.seen and _seen_view(lookout.seen, words),
    }


def _seen_view(seen: Seen, words: Wording) -> Json:
    height, width = seen.throw.picture.shape[:2]
    return {
        "frame": seen.throw.frame,
        "question": seen.question and words(seen.question),
        "width": width,
        "height": height,
        "dice": [
            {
                "face": die.face,
                "x": round(die.x),
                "y": round(die.y),
                "size": round(die.size),
                "doubtful": die.doubtful,
            }
            for die in seen.throw.reading.dice
        ],
    }
