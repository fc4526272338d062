"""The public route for the frames of a camera somewhere else."""

from math import isfinite

from flask import Blueprint, request

from companion.messages import Refusal, msg
from companion.web.context import services, wording
from companion.web.views.log import Json

frames = Blueprint("frames", __name__)


@frames.post("/api/frames")
def push() -> Json:
    seconds = request.args.get("seconds", type=float)
    if seconds is None or not isfinite(seconds):
        raise Refusal(msg("Say when the frame was taken, as a number: /api/frames?seconds=12.5"))
    sender, words = request.args.get("sender", ""), wording()
    seen = services().camera_loop.push(request.get_data(), seconds, sender)
    return {
        "version": seen.version,
        "moves": [str(move) for move in seen.moves],
        "question": seen.question and words(seen.question),
        "remark": seen.remark and words(seen.remark),
    }
