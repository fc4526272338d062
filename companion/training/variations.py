"""Crops of real dice, as they might look at other throws."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.rendering.chance import Chance
from companion.rendering.scenes import Scene
from companion.vision.crops import Crop


def variations(crops: Sequence[Crop], count: int, chance: Chance) -> list[Scene]:
    """Of each crop about as many, in random order."""
    return [_varied(crops[number % len(crops)], chance) for number in chance.permutation(count)]


def _varied(crop: Crop, chance: Chance) -> Scene:
    """Turned, seen a little from the side, and in another light."""
    height, width = crop.picture.shape[:2]
    centre = crop.pose[:, 2]
    turn = cv2.getRotationMatrix2D((0, 0), np.degrees(chance.angle()), 1)[:, :2]
    turn = turn + chance.normal(0, 0.03, (2, 2))
    warp = np.column_stack([turn, centre - turn @ centre])
    turned = cv2.warpAffine(crop.picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    soft = cv2.GaussianBlur(turned, (0, 0), crop.edge * chance.between(0.005, 0.025))
    tint = chance.between(0.6, 1.15) * np.exp(chance.normal(0, 0.06, 3))
    noise = chance.between(0.5, 4) * chance.clouds(height, width, 1.5)[..., None]
    top = np.column_stack([turn @ crop.pose[:, :2], centre]).astype(np.float32)
    rough_size = crop.edge * chance.between(0.82, 1.1)
    return Scene(np.clip(soft * tint + noise, 0, 255).astype(np.uint8), rough_size, [crop.mark], top[None])
