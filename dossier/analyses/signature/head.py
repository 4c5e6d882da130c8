"""The default model's learnt part: ridge regression from a tile's features to its artist.

Brushwork tells on a small tile and composition on a large one, so there are three regressions, for 10,
20 and 45 cm and over; a size between takes a blend of two. Each other artist has an output of their own,
and a tile loses by resembling the likeliest of them: lumped together they would be a painter that nobody is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dossier.analyses.signature.ridge import Ridge
from dossier.analyses.signature.sample import TileSample
from dossier.evidence.calibration import sigmoid
from dossier.evidence.register import Work, groups_of, labels_of
from dossier.imaging.tiles import sides_of
from dossier.text import fold

_SCALES_CM = (10, 20, 45)
_PENALTY = 0.05
_TILE_SCATTER = 0.55
"""A tile is drawn towards the mean of its size in its work, and keeps this share of its difference."""
_RIVAL_SHARE = 0.4
_GAIN = 8.0


@dataclass(frozen=True)
class Head:
    """Scales × (features, then an offset) × artists, the claimed one first."""

    weights: np.ndarray

    def __call__(self, features: np.ndarray, sides_cm: Sequence[float]) -> np.ndarray:
        """A 0–1 score for each tile's row of features."""
        votes = np.zeros((len(features), self.weights.shape[-1]))
        for weights, blend in zip(self.weights, _blend(sides_cm), strict=True):
            near = blend > 0
            own = features[near].astype(np.float32) @ weights[:-1] + weights[-1]
            votes[near] += blend[near, None] * own
        return sigmoid(_GAIN * ((1 - _RIVAL_SHARE) * votes[:, 0] - _RIVAL_SHARE * votes[:, 1:].max(1)))

    def of(self, sample: TileSample) -> np.ndarray:
        return self(sample.features, sides_of(sample.tiles))

    def matching_factor(self, sample: TileSample) -> float:
        return float(self.matching_factors([sample])[0])

    def matching_factors(self, samples: Sequence[TileSample]) -> np.ndarray:
        """In one product, since reading the weights takes longer than scoring one sample."""
        features = np.concatenate([sample.features for sample in samples])
        scores = self(features, sides_of([tile for sample in samples for tile in sample.tiles]))
        shares = np.concatenate([sample.weights for sample in samples])
        return np.bincount(_sample_of_each_tile(samples), shares * scores)


class Examples:
    """The references' tiles, laid out once for the many fits of a cross-validation."""

    def __init__(self, samples: Sequence[TileSample], works: Sequence[Work]) -> None:
        self.rows = np.concatenate([_drawn_in(sample) for sample in samples])
        self.image = _sample_of_each_tile(samples)
        self.share = np.concatenate([sample.size_means.diagonal() for sample in samples])
        self.labels, self.groups = labels_of(works)[self.image], groups_of(works)[self.image]
        self.hands = np.array(["" if work.by_artist else fold(work.artist) for work in works])[self.image]
        blends = _blend([side for sample in samples for side in sides_of(sample.tiles)])
        self._scales = [self._scale(self.share * blend) for blend in blends]

    def fit(self, images: np.ndarray) -> Head:
        """Learn from these images alone, scaling included. They must be all the images of their works."""
        chosen = np.isin(self.image, images)
        targets = np.where(self.hands[:, None] == np.unique(self.hands[chosen]), 1, -1).astype(np.float32)
        weights = []
        for kept, ridge in self._scales:
            if len(set(self.labels[kept & chosen])) < 2:  # One class's works are too small for this scale.
                kept, ridge = self._all_sizes
            penalty = _PENALTY / len(set(self.groups[kept & chosen]))
            weights.append(ridge.fit(chosen[kept], targets[kept], penalty))
        return Head(np.array(weights, np.float32))

    @cached_property
    def _all_sizes(self) -> tuple[np.ndarray, Ridge]:
        return self._scale(self.share)

    def _scale(self, shares: np.ndarray) -> tuple[np.ndarray, Ridge]:
        """Which tiles have a share, and their regression, in which the works of a class weigh equally."""
        kept = shares > 0
        weights = shares[kept] / np.bincount(self.groups, shares)[self.groups[kept]]
        return kept, Ridge(self.rows[kept], self.labels[kept], weights)


def _sample_of_each_tile(samples: Sequence[TileSample]) -> np.ndarray:
    return np.repeat(np.arange(len(samples)), [len(sample.tiles) for sample in samples])


def _drawn_in(sample: TileSample) -> np.ndarray:
    """Tiles × features, float32: each tile's, drawn towards the mean of its size."""
    tiles = sample.features.astype(np.float32)
    means = sample.size_means @ tiles
    return means + _TILE_SCATTER * (tiles - means)


def _blend(sides_cm: Sequence[float]) -> np.ndarray:
    """Scales × tiles: each scale's share in each tile's score."""
    return np.array(
        [np.interp(np.log(sides_cm), np.log(_SCALES_CM), unit) for unit in np.eye(len(_SCALES_CM))]
    )
