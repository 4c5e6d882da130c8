"""One-vs-all linear support vector machines on standardised features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit

from dossier.evidence.folds import Scorer

COST = 5.0

# A machine with few works of its own is timid, so its rise above −1 is scaled by this power of their number.
_EVENING = 0.25
_TOLERANCE = 0.02
_CLEARANCE = 0.05
_MOST_PASSES = 200
_JITTER = 1e-4  # outweighs rounding, which could make the products of like rows impossible ones


@dataclass(frozen=True)
class Scaling:
    """Standardises each value, gives each block of values the same say, and makes rows of length 1."""

    mean: np.ndarray
    gain: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, blocks: Sequence[int]) -> "Scaling":
        mean = rows.mean(0, dtype=np.float64)
        squares = np.einsum("ij,ij->j", rows, rows, dtype=np.float64) / len(rows)
        deviation = np.sqrt(np.maximum(squares - mean**2, 0))
        # The floor keeps a value that hardly varies among the references from swamping a new image's row.
        floors = [0.05 * part.mean() + 1e-6 for part in np.split(deviation, np.cumsum(blocks)[:-1])]
        gain = 1 / (np.maximum(deviation, np.repeat(floors, blocks)) * np.sqrt(np.repeat(blocks, blocks)))
        return cls(mean.astype(np.float32), gain.astype(np.float32))

    def remoteness(self, rows: np.ndarray) -> np.ndarray:
        """The log of each row's standardised distance from the references' centre."""
        return np.log(np.linalg.norm((rows - self.mean) * self.gain, axis=1) + 1e-9)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        scaled = rows - self.mean
        scaled *= self.gain
        scaled /= np.sqrt(np.einsum("ij,ij->i", scaled, scaled))[:, None] + np.float32(1e-9)
        return scaled


def fit(rows: np.ndarray, makers: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The weights and offsets of `count` machines, each for one maker against the rest."""
    order = np.random.default_rng(0).permuted(np.tile(np.arange(len(rows)), (4, 1)), axis=1)
    shares = _descend(_narrowed(rows), makers.astype(np.int64), count, order)
    return shares.T @ rows, shares.sum(0)


def _narrowed(rows: np.ndarray) -> np.ndarray:
    """Rows with the same products as these, and no more columns than there are rows."""
    if len(rows) >= rows.shape[1]:
        return rows
    products = (rows @ rows.T).astype(float) + _JITTER * np.eye(len(rows))
    return np.linalg.cholesky(products).astype(np.float32)


def maker_scorer(features: np.ndarray, blocks: Sequence[int], makers: np.ndarray) -> Scorer:
    """Scores as `trial` takes them, from float32 features. Rows past the end of `makers` can be tested."""
    count = makers.max() + 1

    def scorer(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        known = features[train]
        scaling = Scaling.of(known, blocks)
        known, tested, labels = scaling(known), scaling(features[test]), makers[train]
        weights, offsets = fit(known, labels, count)
        sizes = np.maximum(np.bincount(labels, minlength=count), 1)
        decisions = (tested @ weights.T + offsets + 1) * (sizes / sizes.mean()) ** -_EVENING - 1
        first, familiarity = decisions.argmax(1), decisions.max(1) - 2 * scaling.remoteness(features[test])
        for maker in np.unique(first):
            likeness = tested[first == maker] @ known[labels == maker].T
            familiarity[first == maker] += 2 * likeness.max(1, initial=-1)
        return np.column_stack([decisions, familiarity])

    return scorer


@njit(cache=True, nogil=True, fastmath=True)
def _descend(rows: np.ndarray, makers: np.ndarray, count: int, orders: np.ndarray) -> np.ndarray:
    """Rows × machines: each row's signed share in each machine's weights. No row is longer than 1.

    This is dual coordinate descent on the squared hinge loss (Hsieh et al. 2008).
    All the machines learn from a row while it is in the cache. A machine that had a row well clear of its
    margin looks at it again only on every fourth pass, and only such a full pass can end the search.
    """
    width = rows.shape[1]
    weights, offsets = np.zeros((count, width), np.float32), np.zeros(count, np.float32)
    duals = np.zeros((len(rows), count), np.float32)
    clear = np.zeros((len(rows), count), np.bool_)
    slack = 0.5 / COST
    for sweep in range(_MOST_PASSES):
        worst, full = 0.0, sweep % 4 == 1
        for i in orders[sweep % len(orders)]:
            row = rows[i]
            for maker in range(count):
                if clear[i, maker] and not full:
                    continue
                own, product = weights[maker], np.float32(0)
                for j in range(width):
                    product += own[j] * row[j]
                sign = 1.0 if makers[i] == maker else -1.0
                gradient = sign * (product + offsets[maker]) - 1 + slack * duals[i, maker]
                change = max(-gradient / (2 + slack), -duals[i, maker])
                clear[i, maker] = change == 0 and gradient > _CLEARANCE
                if change != 0:
                    worst = max(worst, abs(change) * (2 + slack))
                    duals[i, maker] += change
                    step = np.float32(sign * change)
                    offsets[maker] += step
                    for j in range(width):
                        own[j] += step * row[j]
        if full and worst < _TOLERANCE:
            break
    return np.where(makers[:, None] == np.arange(count), duals, -duals)
