"""Counting the threads in an image."""

from dataclasses import dataclass

import cv2
import numpy as np
import pyvips

from dossier.analyses.weave.lattice import FEWEST, FINEST_USUAL, Refusal
from dossier.analyses.weave.maps import Maps, map_threads
from dossier.analyses.weave.result import Cloth
from dossier.analyses.weave.screens import could_be_blocks, is_screen
from dossier.analyses.weave.survey import survey
from dossier.case.photographs import MOST_PIXELS, Photograph

_WORKING_PX_PER_CM = 128
"""Enough for the finest threads that are counted."""
_LOADED_PX_PER_CM = 400
"""Past this, JPEG's blocks are finer than any threads, and an image is reduced as it is read."""
_LEAST_SIDE_CM = 1.95
"""In less, a few brushstrokes or a corner of a screen can pass for a weave."""
_MOST_SPREAD = (0.06, 0.14)
"""Of the steadier set of threads and of the other, as shares of their counts."""
_BAND = 4  # median departures: 2.7 standard deviations
_ENOUGH = ((0.3, 100), (0.6, 20))
"""A cloth must fill, of each pair, that share of the windows or that many. A few can be any small grid."""


@dataclass(frozen=True)
class Counted:
    cloths: tuple[Cloth, ...]
    """The largest first."""
    maps: Maps


def load_grey(photograph: Photograph, px_per_cm: float) -> tuple[np.ndarray, float]:
    """The image as height × width, uint8, and its scale as loaded."""
    whole = photograph.canvas_px()
    area, reduction = whole[0] * whole[1], min(1, _LOADED_PX_PER_CM / px_per_cm)
    pixels = photograph.load(int(np.clip(area * reduction**2, 1, MOST_PIXELS)))
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), px_per_cm * max(pixels.shape[:2]) / max(whole)


def count_threads(grey: np.ndarray, px_per_cm: float) -> Counted | Refusal:
    """`grey` is height × width, uint8."""
    if 2 * px_per_cm < FINEST_USUAL + FEWEST:
        return Refusal.TOO_COARSE
    if min(grey.shape) < _LEAST_SIDE_CM * px_per_cm:
        return Refusal.TOO_SMALL
    reduced, scale = _reduced(grey, px_per_cm)
    lattices = survey(reduced, scale)
    if isinstance(lattices, Refusal):
        return lattices
    if could_be_blocks(grey, px_per_cm, lattices[0]):
        return Refusal.BLOCKS
    maps = map_threads(reduced, scale, lattices)
    counted = np.isfinite(maps.densities).all(axis=0)
    pieces = sorted((counted & (maps.cloth == index) for index in range(len(lattices))), key=np.sum)[::-1]
    least = max(min(share * counted.size, windows) for share, windows in _ENOUGH)
    cloths = tuple(filter(_is_steady, (_cloth(maps, piece) for piece in pieces if piece.sum() >= least)))
    if not cloths:
        return Refusal.NO_WEAVE
    if is_screen(reduced, scale, lattices[0], maps):
        return Refusal.SCREEN
    return Counted(cloths, maps)


def _reduced(grey: np.ndarray, px_per_cm: float) -> tuple[np.ndarray, float]:
    """With a Lanczos filter: an average over areas would let a fine screen alias into the threads' range."""
    if px_per_cm < 1.25 * _WORKING_PX_PER_CM:
        return grey, px_per_cm
    image = pyvips.Image.new_from_memory(np.ascontiguousarray(grey).data, *grey.shape[::-1], 1, "uchar")
    return image.resize(_WORKING_PX_PER_CM / px_per_cm).numpy(), _WORKING_PX_PER_CM


def _is_steady(cloth: Cloth) -> bool:
    return bool(np.all(np.sort(np.divide(cloth.spread, cloth.threads_per_cm)) <= _MOST_SPREAD))


def _cloth(maps: Maps, piece: np.ndarray) -> Cloth:
    densities = maps.densities[:, piece]
    lower, middle, upper = np.quantile(densities, [0.25, 0.5, 0.75], axis=1)
    departures = abs(densities - middle[:, None])
    usual = departures <= _BAND * np.median(departures, axis=1, keepdims=True)
    return Cloth(
        threads_per_cm=tuple(np.nanmedian(np.where(usual, densities, np.nan), axis=1).round(2).tolist()),
        spread=tuple(((upper - lower) / 1.349).round(2).tolist()),
        tilt=tuple(np.median(maps.angles[:, piece], axis=1).round(2).tolist()),
        share=round(float(piece.mean()), 3),
    )
