"""Whether two images agree all over, or only in what was laid round or over two different pictures."""

import cv2
import numpy as np

from dossier.imaging.alignment.overlay import WITHOUT_FRAME, Overlap, blurred
from dossier.imaging.alignment.patches import MIDDLE

_SIDE = 320
_SPOT, _ISLAND = 7, 56  # pixels: between the strokes of a watermark; a picture on a wall
_FAINT = 0.3  # a slope, in roots of grey levels
_SHOWN = 0.2
_LEAST = 0.1
_WORST_SHARE = 1 / 6
_SURE = 0.8  # a surround that agrees so well may be one wall


def agrees_throughout(shared: Overlap) -> bool:
    """False if the slopes of brightness are unrelated in many small spots, or in one square.

    Damage and cleaning can do that to a square near the edge. So it counts only in the middle, unless all
    the rest agrees very well.
    """
    laid = shared.overlay(_SIDE)
    first, second = _slopes(laid.first), _slopes(laid.second)
    products = (first * second.conj()).real * laid.inside
    weights = np.abs(first * second) * laid.inside
    down, across = (np.abs(np.linspace(-1, 1, length)) for length in weights.shape)
    remoteness = np.maximum(down[:, None], across)

    def agreements(side: int, farthest: float) -> np.ndarray:
        """From -1 to 1, for each square of this side in which both images show something."""
        product, weight = cv2.blur(products, (side, side)), cv2.blur(weights, (side, side))
        shown = (weight > _SHOWN) & (remoteness <= farthest)
        return product[shown] / weight[shown]

    spots, islands = agreements(_SPOT, WITHOUT_FRAME), agreements(_ISLAND, WITHOUT_FRAME)
    if len(islands) and np.median(islands) < _SURE:
        islands = agreements(_ISLAND, MIDDLE)
    return bool((spots < _LEAST).sum() <= _WORST_SHARE * len(spots) and (islands >= _LEAST).all())


def _slopes(grey: np.ndarray) -> np.ndarray:
    """Height × width, complex: the direction in which it brightens, at about unit length unless faint."""
    levels = blurred(np.sqrt(grey.astype(np.float32) + 8), 0.8)
    slopes = cv2.Sobel(levels, -1, 1, 0) + 1j * cv2.Sobel(levels, -1, 0, 1)
    return slopes / (np.abs(slopes) + _FAINT)
