"""How well each small square of one map agrees with another, at every small shift."""

from dataclasses import dataclass

import cv2
import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view

MIDDLE = 0.44  # of the width and the height
_FRAME_LEAD = 1.7
_FULL_ENERGY = 0.3
_LEAST_WEIGHT = 1
_PEAK_RADIUS = 3


@dataclass(frozen=True)
class Patches:
    centres: np.ndarray
    """n × 2: x and y in pixels."""
    remoteness: np.ndarray
    """n: from 0 at the map's centre to 1 at its edge."""
    correlations: np.ndarray
    """n × shifts down × shifts across, with no shift in the middle."""
    weights: np.ndarray
    """n: 1 where both maps show something, and near 0 where either is blank."""

    @property
    def peaks(self) -> np.ndarray:
        return self.correlations.max((1, 2))

    def shifts(self) -> np.ndarray:
        """n × 2: x and y of each peak, to a fraction of a pixel."""
        count, width, _ = self.correlations.shape
        rows, columns = np.divmod(self.correlations.reshape(count, width**2).argmax(1), width)
        padded = np.pad(self.correlations, ((0, 0), (1, 1), (1, 1)), mode="reflect")
        around = sliding_window_view(padded, (3, 3), (1, 2))[np.arange(count), rows, columns]
        before, peak, after = np.stack([around[:, 1], around[:, :, 1]]).T
        fractions = (after - before) / (2 * (2 * peak - before - after) + 1e-6)
        return np.column_stack([columns, rows]) + fractions - width // 2

    def leads(self) -> np.ndarray:
        """n: how far each peak stands above the best at any other shift. Along a straight edge, none does."""
        reach = self.correlations.shape[1] // 2
        down, across = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        x, y = self.shifts().round().T[..., None, None]
        elsewhere = np.where(np.hypot(across - x, down - y) >= _PEAK_RADIUS, self.correlations, -1)
        return self.peaks - elsewhere.max((1, 2))

    def typical(self, values: np.ndarray, nearest: float = 0, farthest: float = 1) -> float:
        """The weighted median of a value for each patch, over a range of remoteness; 0 if that is blank."""
        weights = self.weights * ((nearest <= self.remoteness) & (self.remoteness <= farthest))
        if weights.sum() < _LEAST_WEIGHT:
            return 0.0
        return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))

    def throughout(self, values: np.ndarray, farthest: float = 1) -> float:
        """The typical value in the middle or in all, whichever is less, so that no frame can carry it."""
        return min(self.typical(values, farthest=MIDDLE), self.typical(values, farthest=farthest))

    def framed(self, values: np.ndarray, sure: float) -> bool:
        """Whether the surround is `sure` to agree, and far more than the middle: one frame, two pictures."""
        middle = self.typical(values, farthest=MIDDLE)
        return self.typical(values, nearest=MIDDLE) > max(sure, _FRAME_LEAD * middle)


def correlate(
    first: np.ndarray, second: np.ndarray, inside: np.ndarray, *, side: int, reach: int, step: int
) -> Patches:
    """Try squares of `first`, `step` pixels apart, on `second` at shifts of up to `reach`.

    The maps are height × width × channels, float32, about zero and of about unit contrast.
    """
    tops, lefts = _corners(inside, side, step)
    span, shifts = side + 2 * reach, 2 * reach + 1
    second = np.pad(second, ((reach, reach), (reach, reach), (0, 0)))
    squares = sliding_window_view(first, (side, side), (0, 1))[tops, lefts]
    surrounds = sliding_window_view(second, (span, span), (0, 1))[tops, lefts]
    spectra = scipy.fft.rfft2(surrounds) * scipy.fft.rfft2(squares, (span, span)).conj()
    products = scipy.fft.irfft2(spectra.sum(1), (span, span))[:, :shifts, :shifts] / side**2
    own = np.square(squares).sum((1, 2, 3)) / side**2
    everywhere = cv2.blur(np.einsum("yxc,yxc->yx", second, second), (side, side), anchor=(0, 0))
    other = sliding_window_view(everywhere, (shifts, shifts))[tops, lefts].clip(0)
    centres = np.column_stack([lefts, tops]) + (side - 1) / 2
    return Patches(
        centres=centres,
        remoteness=np.abs(2 * (centres + 0.5) / inside.shape[::-1] - 1).max(1),
        correlations=products / (np.sqrt(own[:, None, None] * other) + 1e-3),
        weights=np.minimum(np.minimum(own, other[:, reach, reach]) / _FULL_ENERGY, 1) ** 2,
    )


def _corners(inside: np.ndarray, side: int, step: int) -> tuple[np.ndarray, np.ndarray]:
    """The tops and lefts of a centred grid of squares, without those that reach outside."""
    starts = [np.arange((length - side) % step // 2, length - side + 1, step) for length in inside.shape]
    tops, lefts = (grid.ravel() for grid in np.meshgrid(*starts, indexing="ij"))
    bottoms, rights = tops + side - 1, lefts + side - 1
    whole = inside[tops, lefts] & inside[tops, rights] & inside[bottoms, lefts] & inside[bottoms, rights]
    return tops[whole], lefts[whole]
