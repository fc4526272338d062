"""Loads picture files, as phones and cameras save them."""

import warnings
from contextlib import suppress
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.messages import Message, Refusal, msg
from companion.vision.reader.reading import Picture

MOST_MEGAPIXELS = 70  # As decoded. Only a JPEG can be decoded smaller than it is.
LARGEST_PHOTO = 210  # In megapixels.
ENOUGH_PIXELS = 3.3e6  # A JPEG is decoded at a half, a quarter or an eighth, if that leaves so many.
Image.MAX_IMAGE_PIXELS = LARGEST_PHOTO * 1_000_000 // 2  # Pillow refuses twice this.

_FORMATS = ["JPEG", "PNG", "WEBP", "BMP"]
_BACKDROP = (128, 128, 128, 255)  # Behind what is transparent; white and black dice both show on it.
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
# What puts each of EXIF's orientations upright.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Photo(NamedTuple):
    picture: Picture
    scale: float  # The file's pixels for each of the picture's.


def load_picture(path: Path) -> Picture:
    return load_photo(path).picture


def load_photo(path: Path) -> Photo:
    """The picture the right way up and in plain colour. A vast JPEG is made smaller, to spare the memory."""
    try:
        # Pillow warns of large pictures and of odd metadata; the first is refused here, the second harmless.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            width, share = image.width, sqrt(ENOUGH_PIXELS / (image.width * image.height))
            if share < 1:
                image.draft(None, (round(share * image.width), round(share * image.height)))
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            image.load()
            picture = cv2.cvtColor(np.asarray(_plain(_upright(image))), cv2.COLOR_RGB2BGR)
            return Photo(picture, width / image.width)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Refusal(_cause(error, path)) from error


def _upright(image: Image.Image) -> Image.Image:
    """The image turned as its EXIF says. Pillow's own way fails on the sloppy tags of some phones."""
    with suppress(KeyError, SyntaxError, TypeError):
        return image.transpose(_UPRIGHT[image.getexif()[ExifTags.Base.Orientation]])
    return image


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, _BACKDROP), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _cause(error: Exception, path: Path) -> Message:
    match error:
        case FileNotFoundError():
            return msg("There is no such file.")
        case OSError() if path.is_dir():
            return msg("This is a folder. Name the pictures in it.")
        case OSError(strerror=str(cause)):
            return msg("The file cannot be opened: {cause}.", cause=cause)
        case Image.DecompressionBombError():
            return msg(
                "The picture is too large. A JPEG may have {jpeg} megapixels, and others {most}.",
                jpeg=LARGEST_PHOTO,
                most=MOST_MEGAPIXELS,
            )
        case UnidentifiedImageError() if path.stat().st_size == 0:
            return msg("The file is empty.")
        case UnidentifiedImageError() if _is_heic(path):
            return msg("This is a HEIC photo. Export it as JPEG, or set the phone’s camera to save JPEG.")
        case UnidentifiedImageError():
            return msg("This is not a JPEG, PNG or WebP picture. Save it as one of those.")
        case _:
            return msg("The picture is cut short or damaged.")


def _is_heic(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[4:].startswith(_HEIC_BRANDS)
