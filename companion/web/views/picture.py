"""A camera's picture, made small enough for the page."""

import cv2
from flask import Response

from companion.vision.reader.patches import rescaled
from companion.vision.reader.reading import Picture


def picture_response(picture: Picture, widest: int) -> Response:
    small = rescaled(picture, min(1, widest / picture.shape[1]))
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])
    return Response(jpeg.tobytes(), mimetype="image/jpeg")
