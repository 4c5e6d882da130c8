"""The homography that lays two images' edges together, when no one patch of them can be trusted."""

import numpy as np

from dossier.imaging.alignment.edges import edge_patches
from dossier.imaging.alignment.overlay import Overlap, to_box

_REACH = 4
_FEWEST_PATCHES = 4
_ODDS = 0.8  # the log odds of a shift, for each unit of correlation and pixel of a patch's side
_SPREADS = (2.5, 2, 1.5, 1.2, 1, 0.8, 0.7, 0.7, 0.7)  # pixels: how far a patch may lie from the fit, by round
_STIFFNESS = np.array([0, 0, 0, 0, 0.15, 0.15, 0.3, 0.3]) + 1e-3
"""Holds back stretch and perspective where the edges say little."""
_LEAST_FIRMNESS = 0.1


def fitted(shared: Overlap, side: float) -> Overlap:
    """A warp that is right to a few pixels at this side, corrected.

    Every patch gives odds on every shift. Each round weighs those by their nearness to the fit, and moves
    the fit towards them. So faint edges add up, and a straight edge pulls only across itself.
    """
    laid = shared.overlay(side)
    patch = int(np.clip(side / 6, 10, 24))
    patches = edge_patches(laid, side=patch, reach=_REACH, step=max(patch // 2, round(side / 16)))
    if len(patches.centres) < _FEWEST_PATCHES:
        return shared
    centre, unit = patches.centres.mean(0), side / 2
    moves = _moves((patches.centres - centre) / unit)
    correlations = patches.correlations * np.sqrt(patches.weights)[:, None, None]
    odds = np.exp(_ODDS * patch * correlations)
    odds /= odds.mean((1, 2), keepdims=True)
    terms = np.zeros(8)
    for spread in _SPREADS:
        pulls, firmness, trust = _pulls(odds, moves @ terms, spread)
        trusted = (moves * trust[:, None, None]).reshape(-1, 8).T
        normal = trusted @ (firmness @ moves).reshape(-1, 8) + np.diag(_STIFFNESS)
        terms += np.linalg.solve(normal, trusted @ pulls.ravel() - _STIFFNESS * terms)
    to_grid = to_box(centre[0], centre[1], unit, unit)
    return shared.nudged(laid, to_grid @ _homography(terms / unit) @ np.linalg.inv(to_grid))


def _moves(places: np.ndarray) -> np.ndarray:
    """n × 2 × 8: how each term of a small `_homography` moves each of n places."""
    x, y = places.T
    one, zero = np.ones_like(x), np.zeros_like(x)
    across, down = [one, zero, x, -y, x, y, x * x, x * y], [zero, one, y, x, -y, x, x * y, y * y]
    return np.array([across, down]).transpose(2, 0, 1)


def _homography(terms: np.ndarray) -> np.ndarray:
    right, down, growth, turn, stretch, shear, lean_x, lean_y = terms
    return np.array(
        [
            [1 + growth + stretch, shear - turn, right],
            [shear + turn, 1 + growth - stretch, down],
            [-lean_x, -lean_y, 1],
        ]
    )


def _pulls(odds: np.ndarray, expected: np.ndarray, spread: float) -> tuple[np.ndarray, ...]:
    """Where each patch would go from its `expected` shift (n × 2), how firmly each way (n × 2 × 2), and the
    chance that it fits thereabouts at all (n). `odds` is n × shifts down × shifts across."""
    offsets = np.arange(-_REACH, _REACH + 1) - expected.T[..., None]
    nearness = np.exp(-np.square(offsets) / (2 * spread**2)) / (np.sqrt(2 * np.pi) * spread)
    across, down = np.stack([nearness, nearness * offsets, nearness * offsets * offsets], -1)
    sums = down.swapaxes(1, 2) @ odds @ across  # of the belief, times each power of y and of x
    support = sums[:, 0, 0]
    means = sums / (support[:, None, None] + 1e-9)
    pulls = means[:, [0, 1], [1, 0]]
    scatter = means[:, [[0, 1], [1, 2]], [[2, 1], [1, 0]]] - pulls[:, :, None] * pulls[:, None]
    narrowing, axes = np.linalg.eigh(np.eye(2) - scatter / spread**2)
    firmness = (axes * narrowing.clip(_LEAST_FIRMNESS)[:, None]) @ axes.swapaxes(1, 2)
    return pulls, firmness, support / (support + 1)
