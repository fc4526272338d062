"""A frame that comes as a JPEG, from a sender or a file that cannot be trusted."""

from io import BytesIO
from typing import cast

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from companion.messages import Refusal, msg
from companion.vision.reader.reading import Picture

LARGEST_JPEG = 2_000_000  # Bytes.
MOST_MEGAPIXELS = 8
LONGEST_SIDE = 8192
START, END = b"\xff\xd8", b"\xff\xd9"

DAMAGED = msg("The picture is cut short or damaged.")


class TooLarge(Refusal):
    """A picture that is refused for its size alone."""


def decoded(jpeg: bytes) -> Picture:
    """The picture in a JPEG. The header's size is checked first, since a small file can hold a vast one."""
    if not jpeg.startswith(START):
        raise Refusal(msg("A frame must be a JPEG picture."))
    try:
        width, height = JpegImageFile(header := BytesIO(jpeg)).size
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(DAMAGED) from error
    check_size(width, height, MOST_MEGAPIXELS)
    is_whole = jpeg.find(END, header.tell()) >= 0  # An older OpenCV would make up the rest.
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if is_whole else None
    if picture is None:
        raise Refusal(DAMAGED)
    return cast(Picture, picture)


def check_size(width: int, height: int, megapixels: int) -> None:
    if width * height > megapixels * 1e6 or max(width, height) > LONGEST_SIDE:
        raise TooLarge(
            msg(
                "A frame of {width}×{height} is too large. "
                "The limit is {megapixels} megapixels, and {side} pixels a side.",
                width=width,
                height=height,
                megapixels=megapixels,
                side=LONGEST_SIDE,
            )
        )
