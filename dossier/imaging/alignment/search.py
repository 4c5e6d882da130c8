"""Guesses at a warp from edges alone: all of one image is sought all over the other, at every size."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
import scipy

from dossier.imaging.alignment.edges import edge_map
from dossier.imaging.alignment.overlay import Pyramid, gap, side_of, to_pixels
from dossier.imaging.pictures import resized

_SLIP = 2.4  # cells by which the part grows from one size to the next
_SIZES_AT_ONCE = 3
_BLANK = 0.2  # of the whole's mean energy
_GUESSES = 5
_SAME_PLACE = 0.08  # of the part


@dataclass(frozen=True)
class Sweep:
    """One range of ways in which the part could lie on the whole."""

    side: int
    """The part's, in cells. More of them find fainter edges, but need more sizes and turns."""
    ratios: tuple[float, float]
    """The least and the most of the whole's side over the part's."""
    tilts: tuple[float, ...]
    """Degrees from each quarter turn."""
    stretches: tuple[float, ...] = (1,)
    """Of the width against the height, as in a view from one side."""
    finer: float = 2.2
    """Pixels to a cell. Edges are found more finely than they are compared, which forgives a small slip."""


SWEEPS = (
    Sweep(56, (0.6, 4), (0,)),
    Sweep(32, (3, 12), (-7, 0, 7), finer=1.5),
    Sweep(72, (0.7, 2.6), (-12, -8, -4, 4, 8, 12)),
    Sweep(36, (0.5, 3), tuple(np.arange(-45, 45, 7.5)), stretches=(0.85, 1, 1.18)),
    Sweep(32, (12, 26), (0,), finer=1.5),
)
"""The likeliest first: square on, a detail, aslant, at any turn or from one side, a small detail."""


class Cells:
    """An image's edge maps at every side that has been asked for. One front is searched for many plates."""

    def __init__(self, image: Pyramid) -> None:
        self.image = image
        self._maps: dict[tuple[float, float], np.ndarray] = {}

    def at(self, side: float, finer: float) -> np.ndarray:
        """Height × width × 2."""
        if (side, finer) not in self._maps:
            whole_side = side_of(self.image.image)
            shape = (np.array(self.image.image.shape[:2]) * side / whole_side).round().clip(1)
            source = self.image.halved(max(0, math.floor(math.log2(whole_side / (finer * side)))))
            fine = edge_map(resized(source, *(finer * shape).round().astype(int)))
            self._maps[side, finer] = resized(fine, *shape.astype(int))
        return self._maps[side, finer]


def guesses(whole: Cells, part: Cells, sweep: Sweep) -> list[np.ndarray]:
    """The warps from `whole` to `part` under which their edges correlate best, each at a place of its own."""
    least, most = sweep.ratios[0] * sweep.side, min(sweep.ratios[1] * sweep.side, side_of(whole.image.image))
    if least >= most:
        return []
    sides = np.exp(np.arange(math.log(least), math.log(most), _SLIP / sweep.side))
    poses, placings = _poses(part.at(sweep.side, sweep.finer), sweep)
    span = poses.shape[-1]
    peaks = []
    for start in range(0, len(sides), _SIZES_AT_ONCE):
        maps = [whole.at(side, sweep.finer) for side in sides[start : start + _SIZES_AT_ONCE]]
        shape = [scipy.fft.next_fast_len(max(span, n + span // 3), real=True) for n in maps[-1].shape[:2]]
        grids = [_grid(cells, shape, span) for cells in maps]
        for cells, grid, scores in zip(maps, grids, _best_scores(grids, poses), strict=True):
            for score, x, y in _peaks(cells, scores, sweep.side):
                shift = np.array([[1, 0, x - span // 2], [0, 1, y - span // 2], [0, 0, 1]])
                placing = shift @ placings[_best_pose(grid, poses, x, y)]
                peaks.append((score, np.linalg.inv(placing) @ to_pixels(cells.shape)))
    return _apart([warp for _, warp in sorted(peaks, key=lambda peak: -peak[0])])


def _poses(cells: np.ndarray, sweep: Sweep) -> tuple[np.ndarray, list[np.ndarray]]:
    """An edge map in each pose, n × 2 × span × span at unit length; and the map from its shares to each."""
    height, width = cells.shape[:2]
    span = math.ceil(math.hypot(height, width)) | 1
    poses, placings = [], []
    for quarter, tilt, stretch, mirror in product(range(4), sweep.tilts, sweep.stretches, (1, -1)):
        turn = np.exp(1j * math.radians(90 * quarter + tilt))
        linear = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
        linear *= mirror * stretch**0.5, stretch**-0.5
        affine = np.column_stack([linear, span // 2 - linear @ ((width - 1) / 2, (height - 1) / 2)])
        upright, slanting = cv2.split(cv2.warpAffine(cells, affine, (span, span)))
        runs = (upright + 1j * mirror * slanting) * turn**2
        poses.append(np.array([runs.real, runs.imag]) / (np.linalg.norm(runs) + 1e-3))
        placings.append(np.vstack([affine, [0, 0, 1]]) @ to_pixels(cells.shape))
    return np.array(poses, np.float32), placings


def _grid(cells: np.ndarray, shape: list[int], span: int) -> np.ndarray:
    """An edge map as 2 × `shape`, rolled so that a pose whose corner is at (x, y) is centred on that cell."""
    padded = np.pad(cells, [(0, shape[0] - cells.shape[0]), (0, shape[1] - cells.shape[1]), (0, 0)])
    return np.roll(padded, span // 2, (0, 1)).transpose(2, 0, 1)


def _best_scores(grids: list[np.ndarray], poses: np.ndarray) -> np.ndarray:
    """Grids × height × width: the highest correlation of any pose at each place, wrapping round the edges.

    Two poses go through each transform, as its real and its imaginary part.
    """
    shape, span = grids[0].shape[1:], poses.shape[-1]
    spectra = scipy.fft.fft2(np.array(grids))
    best = np.full((len(grids), *shape, 2), -np.inf, np.float32)
    padded = np.zeros((2, *shape), np.complex64)
    for pair in poses[::2] + 1j * poses[1::2]:
        padded[:, :span, :span] = pair
        pair_upright, pair_slanting = map(_backwards, padded)  # so that a product of spectra correlates
        for (upright, slanting), so_far in zip(spectra, best, strict=True):
            scores = _backwards(upright * pair_upright + slanting * pair_slanting)
            np.maximum(so_far, scores[..., None].view(np.float32), out=so_far)
    return np.maximum(best[..., 0], best[..., 1]) / math.prod(shape)


def _backwards(values: np.ndarray) -> np.ndarray:
    """The unscaled inverse transform of height × width, complex64. OpenCV's is thrice as fast as SciPy's."""
    return cv2.idft(values[..., None].view(np.float32)).view(np.complex64)[..., 0]


def _best_pose(grid: np.ndarray, poses: np.ndarray, x: int, y: int) -> int:
    steps = np.arange(poses.shape[-1])
    under = grid.take(y + steps, 1, mode="wrap").take(x + steps, 2, mode="wrap")
    return int(np.tensordot(poses, under, 3).argmax())


def _peaks(cells: np.ndarray, scores: np.ndarray, side: int) -> list[tuple[float, int, int]]:
    """The best few of (score, x, y), where x and y are the cell under a pose's centre."""
    energy = cv2.blur(np.einsum("yxc,yxc->yx", cells, cells), (side, side))
    best = scores[: cells.shape[0], : cells.shape[1]] / np.sqrt(energy + _BLANK * energy.mean() + 1e-6)
    peaks = []
    for _ in range(2):
        _, score, _, (x, y) = cv2.minMaxLoc(best)
        peaks.append((score, x, y))
        cv2.circle(best, (x, y), side // 8, 0, -1)
    return peaks


def _apart(warps: list[np.ndarray]) -> list[np.ndarray]:
    kept: list[np.ndarray] = []
    for warp in warps:
        if len(kept) < _GUESSES and all(gap(warp, other) > _SAME_PLACE for other in kept):
            kept.append(warp)
    return kept
