"""The colour fractal dimension (DBC-RGB) of every window of an image."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real

import numpy as np

from dossier.analyses.fractal.capture import as_rgb
from dossier.analyses.fractal.kernel import count_boxes
from dossier.errors import DossierError
from dossier.imaging.monochrome import colour_of
from dossier.threads import CORES

WINDOWS = (128, 256, 512)
MAX_WINDOWS = 20_000_000

_WINDOW_CM = 5  # about a brushstroke
_WINDOWS_WANTED = 36
_STRIP_PIXELS = 32_000_000
_THREAD_PIXELS = 2_000_000
_MAX_THREADS = 8


@dataclass(frozen=True, eq=False)
class FractalMap:
    """One dimension per window: `values[i, j]` has its top left corner at pixel (i × stride, j × stride)."""

    values: np.ndarray
    counts: np.ndarray  # rows × columns × box sides
    window: int
    stride: int
    colour: float  # see `colour_of`

    @property
    def sides(self) -> np.ndarray:
        """The box sides in pixels, in the order of `counts`."""
        return 2 << np.arange(self.counts.shape[2])

    @property
    def extent(self) -> tuple[int, int]:
        """The height and width in pixels that the windows cover."""
        down, across = self.values.shape
        return (down - 1) * self.stride + self.window, (across - 1) * self.stride + self.window

    def thinned(self, step: int) -> "FractalMap":
        """The map that a stride `step` times as long would give."""
        keep = np.s_[::step, ::step]
        return FractalMap(self.values[keep], self.counts[keep], self.window, self.stride * step, self.colour)


def fractal_map(pixels: np.ndarray, window: int = 512, overlap: float = 90) -> FractalMap:
    """Slide a `window` of 128, 256 or 512 px over 8-bit `pixels`, `overlap` percent on its neighbour.

    Boxes have sides s = 2, 4 … window/2 and height s × 256/window. A cell counts the product, over R, G and
    B, of the boxes between its lowest and highest level. The dimension is the least-squares slope of log
    count on log(window/s): 2 for a flat image, and at most about 5.
    """
    pixels, stride = as_rgb(pixels), stride_for(window, overlap)
    window, (height, width) = int(window), pixels.shape[:2]
    if min(height, width) < window:
        remedy = "a smaller window" if min(height, width) >= WINDOWS[0] else "a larger image"
        raise DossierError(
            f"An image of {height} × {width} px cannot hold a {window} px window. Use {remedy}."
        )
    down, across = (height - window) // stride + 1, (width - window) // stride + 1
    if down * across > MAX_WINDOWS:
        raise DossierError(
            f"An overlap of {overlap}% makes {down * across:,} windows; the limit is {MAX_WINDOWS:,}. "
            "Use a smaller overlap or a larger window."
        )

    levels = window.bit_length() - 2
    counts, values = np.empty((down, across, levels), np.int64), np.empty((down, across))
    octaves = (levels - 1) / 2 - np.arange(levels)

    def fill(span: tuple[int, int]) -> None:
        rows, strip = slice(*span), pixels[span[0] * stride : (span[1] - 1) * stride + window]
        count_boxes(np.ascontiguousarray(strip).reshape(len(strip), -1), window, stride, counts[rows])
        values[rows] = (np.log2(counts[rows]) * octaves).sum(axis=2) / (octaves**2).sum()

    threads = max(1, min(CORES, _MAX_THREADS, height * width // _THREAD_PIXELS))
    strips = min(down, threads * -(-height * width // (threads * _STRIP_PIXELS)))
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, pairwise(down * strip // strips for strip in range(strips + 1))))
    return FractalMap(values, counts, window, stride, colour_of(pixels))


def stride_for(window: int, overlap: float) -> int:
    """The whole pixels from one window to the next."""
    if not isinstance(window, Real) or window not in WINDOWS:
        raise DossierError(f"The window must be 128, 256 or 512 px, not {window!r}.")
    if not isinstance(overlap, Real) or not 0 <= overlap < 100:
        raise DossierError(f"The overlap must be a percentage from 0 to under 100, not {overlap!r}.")
    if 0 < overlap < 1:
        raise DossierError(f"The overlap is a percentage: for {overlap * 100:g}%, give {overlap * 100:g}.")
    stride = int(int(window) * (100 - float(overlap)) / 100)
    if stride == 0:
        raise DossierError(f"An overlap of {overlap}% moves a {window} px window by less than one pixel.")
    return stride


def window_for(shape: tuple[int, ...], px_per_cm: float | None) -> int:
    """The window nearest to 5 cm, but no larger than leaves an image of `shape` enough windows to compare."""
    roomy = [w for w in WINDOWS if (shape[0] // w) * (shape[1] // w) >= _WINDOWS_WANTED] or [WINDOWS[0]]
    if px_per_cm is None:
        return roomy[-1]
    return min(roomy, key=lambda window: abs(np.log(window / px_per_cm / _WINDOW_CM)))
