"""The public route for the frames of a camera somewhere else."""

import time
from math import isfinite

from flask import Blueprint, request

from companion.messages import Refusal, msg
from companion.web.access.keepers import require_https
from companion.web.context import services, wording
from companion.web.views.log import Json

frames = Blueprint("frames", __name__)


@frames.post("/api/frames")
def push() -> tuple[Json, dict[str, str]]:
    """Takes a pushed frame. `Server-Timing` lets a phone tell a slow read from slow Wi-Fi."""
    require_https()
    seconds = request.args.get("seconds", type=float)
    if seconds is None or not isfinite(seconds):
        raise Refusal(msg("Say when the frame was taken, as a number: /api/frames?seconds=12.5"))
    sender, words = request.args.get("sender", ""), wording()
    started = time.monotonic()
    seen = services().camera_loop.push(request.get_data(), seconds, sender)
    answer = {
        "version": seen.version,
        "moves": [str(move) for move in seen.moves],
        "question": seen.question and words(seen.question),
        "remark": seen.remark and words(seen.remark),
    }
    return answer, {"Server-Timing": f"look;dur={1000 * (time.monotonic() - started):.0f}"}
