"""From tile scores to the paper's figures: Matching Factor, SI, M, U and C."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dossier.analyses.signature.result import Figures, Map
from dossier.evidence.calibration import logit, sigmoid
from dossier.imaging.tiles import MAX, Canvas, Tile, TileSize, grid_tiles, tile_sizes

_MIDDLING = 0.4
_LEAST_REACH = 0.045
"""Twice the root mean square of a score's move between two real photographs of one work."""


@dataclass(frozen=True)
class Scores:
    """Scores of some of a canvas's tiles."""

    canvas: Canvas
    tiles: Sequence[Tile]
    values: np.ndarray

    def of(self, size: TileSize) -> "Scores":
        kept = [index for index, tile in enumerate(self.tiles) if tile.size == size]
        return Scores(self.canvas, [self.tiles[index] for index in kept], self.values[kept])

    def joined(self, tiles: Sequence[Tile], values: np.ndarray) -> "Scores":
        return Scores(self.canvas, [*self.tiles, *tiles], np.r_[self.values, values])


def size_weights(canvas: Canvas, tiles: Sequence[Tile]) -> np.ndarray:
    """Sizes × tiles: the weights that give each size's mean score.

    A size with tiles takes their plain mean. One without is interpolated, by log size, from its neighbours.
    """
    sizes, used = tile_sizes(canvas), {tile.size for tile in tiles}
    present = [size for size in sizes if size in used]
    # `max` can equal the size before it; the nudge keeps the two apart and in order.
    place = {size: np.log(size.px) + 1e-9 * rank for rank, size in enumerate(sizes)}
    known = [place[size] for size in present]
    blend = np.column_stack([np.interp(list(place.values()), known, unit) for unit in np.eye(len(known))])
    members = np.array([[tile.size == size for tile in tiles] for size in present], float)
    return blend @ (members / members.sum(1, keepdims=True))


def tile_weights(canvas: Canvas, tiles: Sequence[Tile]) -> np.ndarray:
    """Each tile's share in the Matching Factor, the plain mean of the per-size means."""
    return size_weights(canvas, tiles).mean(0)


def by_size(scores: Scores) -> dict[str, float]:
    """The mean score at every size that the canvas has."""
    means = size_weights(scores.canvas, scores.tiles) @ scores.values
    return {size.name: round(float(m), 4) for size, m in zip(tile_sizes(scores.canvas), means, strict=True)}


def matching_factor(scores: Scores) -> float:
    return round(float(tile_weights(scores.canvas, scores.tiles) @ scores.values), 4)


def sampling_error(scores: Scores) -> float:
    """The Matching Factor's standard error, were each size's tiles drawn at random from its grid."""
    sizes, variance = tile_sizes(scores.canvas), 0.0
    for size in sizes:
        values, whole = scores.of(size).values, len(grid_tiles(scores.canvas, size))
        if len(values) < whole:
            variance += values.var(ddof=1) * (1 / len(values) - 1 / whole)
    return float(np.sqrt(variance)) / len(sizes)


def interval(factor: float, refit_spread: float, photograph_spread: float) -> tuple[float, float]:
    """A Matching Factor's 95% interval, from two standard deviations in log odds.

    Near 0 and 1 those alone give a narrower one than real photographs bear out.
    """
    reach = 1.96 * np.hypot(refit_spread, photograph_spread)
    low, high = sigmoid(logit(factor) + np.array([-reach, reach])).tolist()
    return max(0, min(low, factor - _LEAST_REACH)), min(1, max(high, factor + _LEAST_REACH))


def sway(scores: Scores) -> np.ndarray:
    """How far a shift in each tile's log odds moves the Matching Factor. At most, these add up to 1."""
    return tile_weights(scores.canvas, scores.tiles) * 4 * scores.values * (1 - scores.values)


def is_middling(scores: Scores) -> bool:
    """Whether the tiles lie on the steep part of the scores' curve, where a small change moves them far."""
    return bool(sway(scores).sum() >= _MIDDLING)


def figures(scores: Scores, surface_map: Map, threshold: float) -> Figures:
    means = by_size(scores)
    profiles = (surface_map.row_profile, surface_map.column_profile)
    return Figures(
        matching_factor=matching_factor(scores),
        scale_invariance=round(_evenness(list(means.values())), 4),
        magnification=max((int(name) for name in means if name != MAX), default=0) / 10,
        uniformity=round(sum(map(_evenness, profiles)) / 2, 4),
        coverage=round(float(np.mean(np.array(surface_map.values) >= threshold)), 4),
        by_size=means,
    )


def _evenness(values: Sequence[float]) -> float:
    return float(1 - 2 * np.std(values))
