"""Loads picture files, as phones and cameras save them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.messages import Message, Refusal, msg
from companion.vision.reader.reading import Picture

MOST_MEGAPIXELS = 70
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP"]
_BACKDROP = (128, 128, 128, 255)  # Behind what is transparent; white and black dice both show on it.


def load_picture(path: Path) -> Picture:
    """The picture the right way up, in plain colour."""
    try:
        # Pillow warns of large pictures and of odd metadata; the first is refused here, the second harmless.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            image.load()
            return cv2.cvtColor(np.asarray(_plain(ImageOps.exif_transpose(image))), cv2.COLOR_RGB2BGR)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Refusal(_cause(error, path)) from error


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image.convert("RGB")


def _cause(error: Exception, path: Path) -> Message:
    match error:
        case FileNotFoundError():
            return msg("There is no such file.")
        case IsADirectoryError():
            return msg("This is a folder. Name the pictures in it.")
        case OSError(strerror=str(cause)):
            return msg("The file cannot be opened: {cause}.", cause=cause)
        case Image.DecompressionBombError():
            return msg("The picture is too large: over {most} megapixels.", most=MOST_MEGAPIXELS)
        case UnidentifiedImageError() if path.stat().st_size == 0:
            return msg("The file is empty.")
        case UnidentifiedImageError():
            return msg("This is not a JPEG, PNG or WebP picture. Save it as one of those.")
        case _:
            return msg("The picture is cut short or damaged.")
