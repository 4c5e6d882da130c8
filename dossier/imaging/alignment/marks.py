"""Fine marks, which no copyist repeats: the only evidence that two images show one object.

They are always read at one fineness, a fixed number of ripples across the picture. Were it to follow the
files' resolution, the outlines of a good copy would pass for marks in two thumbnails.
"""

import cv2
import numpy as np
import scipy.fft

from dossier.imaging.alignment.overlay import WITHOUT_FRAME, Overlap
from dossier.imaging.alignment.patches import correlate
from dossier.imaging.alignment.throughout import agrees_throughout

LEAST_AGREEMENT = 0.1

_LEAST_REAL_SIDE = 320
"""Of what the images share, in pixels that hold real detail. With fewer, the finest marks are missing."""

_SIDE = 600
_COARSEST, _FINEST = 0.12, 0.3  # cycles a pixel at that side
_PATCH, _STEP = 56, 37
_REACH = 8
_SURE = 0.25  # a surround that agrees so well may be one frame
_BOLD = 6  # times the median energy
_BLANK = 0.3  # grey levels


def mark_map(grey: np.ndarray) -> np.ndarray:
    """Height × width × 1: the fine marks, at even contrast.

    Every frequency in the band gets the same strength, which sinks the few of a weave or a printer's screen.
    Every place then does, but for the boldest, which get less: those are outlines and watermarks.
    """
    spectrum = scipy.fft.dctn(grey.astype(np.float32), norm="ortho")
    down, across = (np.linspace(0, 0.5, length, endpoint=False, dtype=np.float32) for length in grey.shape)
    octaves = np.log2(down[:, None] ** 2 + across**2 + 1e-12) / 2
    octaves_inside = np.minimum(octaves - np.log2(_COARSEST), np.log2(_FINEST) - octaves, dtype=np.float32)
    band = np.clip(0.5 + 2 * octaves_inside, 0, 1)
    strength = np.sqrt(cv2.GaussianBlur(spectrum**2, (0, 0), 3) + _BLANK**2)
    marks = scipy.fft.idctn(spectrum * band * np.median(strength[band > 0.5]) / strength, norm="ortho")
    energy = cv2.GaussianBlur(marks**2, (0, 0), 3) + _BLANK**2
    return (marks / np.sqrt(energy) * np.minimum(1, _BOLD * np.median(energy) / energy))[..., None]


def can_show(sides: np.ndarray, real_shares: np.ndarray) -> bool:
    """Whether two images, or parts of them, are both fine enough to show marks."""
    return bool(min(sides * real_shares) >= _LEAST_REAL_SIDE)


def agreement(shared: Overlap, real_shares: np.ndarray) -> float | None:
    """How far a typical patch's best correlation stands above its best at any other shift.

    A straight edge, a weave or JPEG's grid fits as well at other shifts, and so scores nothing. It is 0 if
    the marks that agree may be only a wall's or a watermark's. None if the images, of whose resolutions
    `real_shares` hold real detail, are too coarse.
    """
    if not can_show(shared.sides, real_shares):
        return None
    laid = shared.overlay(_SIDE)
    first, second = mark_map(laid.first), mark_map(laid.second)
    patches = correlate(first, second, laid.inside, side=_PATCH, reach=_REACH, step=_STEP)
    leads = patches.leads()
    if patches.framed(leads, _SURE):  # the picture in it was read too coarsely for its size
        return agreement(shared.inner(), real_shares)
    typical = patches.throughout(leads, WITHOUT_FRAME)
    return typical if typical < LEAST_AGREEMENT or agrees_throughout(shared) else 0.0
