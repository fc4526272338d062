"""The public route for the frames of a camera somewhere else."""

import time
from math import isfinite

from flask import Blueprint, request

from companion.messages import Refusal, msg
from companion.web.access.keepers import require_privacy
from companion.web.context import services, wording
from companion.web.views.log import Json

frames = Blueprint("frames", __name__)


@frames.post("/api/frames")
def push() -> tuple[Json, dict[str, str]]:
    """It says how long it took, so that a phone does not blame the Wi-Fi for a slow read."""
    require_privacy()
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
