"""Fine marks, which no copyist repeats: the only evidence that two images show one object.

They are always read at one fineness, a fixed number of ripples across the picture. Were it to follow the
files' resolution, the outlines of a good copy would pass for marks in two thumbnails.
"""

import cv2
import numpy as np
import scipy

from dossier.imaging.alignment.overlay import WITHOUT_FRAME, Overlap, Overlay, blurred
from dossier.imaging.alignment.patches import MIDDLE, Patches, correlate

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
_ISLAND_REACHES = ((0.4, MIDDLE), (0.6, 0.6))
"""Past each typical lead, how far from the centre an island counts."""
_ISLAND = 0.25  # of the typical lead
_LEAST_WHERE_QUIET = 0.035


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
    if typical >= LEAST_AGREEMENT and (_has_island(patches, leads, typical) or not _agrees_where_quiet(laid)):
        return 0.0
    return typical


def _has_island(patches: Patches, leads: np.ndarray, typical: float) -> bool:
    """Whether a square of four patches agrees far less than the rest, as two pictures on one wall would.

    A repair can do that too, but treatment leaves the rest less alike than one wall is.
    """
    reach = max((reach for lead, reach in _ISLAND_REACHES if typical > lead), default=-1)
    corners = patches.centres[patches.remoteness <= reach]
    squares = np.abs(patches.centres - corners[:, None] - _STEP / 2).max(2) < _STEP
    best = np.where(squares, leads, 0).max(1, initial=0)
    return bool((best[squares.sum(1) == 4] < _ISLAND * typical).any())


def _agrees_where_quiet(laid: Overlay) -> bool:
    """Whether marks agree in the half of the picture that is farthest from any lettering on both."""
    greys = laid.first.astype(np.float32), laid.second.astype(np.float32)
    ripples = [blurred(grey, 0.7) - blurred(grey, 1.5) for grey in greys]
    energies = [blurred(each**2, 2.5) for each in ripples]
    in_both = np.minimum(*energies)
    quiet = in_both <= np.median(in_both[laid.inside])
    first, second = (
        (1.5 * quiet * each / np.sqrt(energy + _BLANK**2)).astype(np.float32)[..., None]
        for each, energy in zip(ripples, energies, strict=True)
    )
    patches = correlate(first, second, laid.inside, side=_PATCH, reach=_REACH, step=_STEP)
    return patches.typical(patches.leads(), farthest=WITHOUT_FRAME) >= _LEAST_WHERE_QUIET
