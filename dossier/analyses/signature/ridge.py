"""Ridge regressions on many parts of one table, in which the two classes weigh equally."""

import threading

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.blas import ssyrk


class Ridge:
    """`rows` is rows × features. Each row has one of two `classes`, and a weight within its class."""

    def __init__(self, rows: np.ndarray, classes: np.ndarray, weights: np.ndarray) -> None:
        self._origin = rows.sum(0) / max(1, len(rows))
        self._rows, self._classes, self._weights = rows - self._origin, classes.astype(int), weights
        self._squares = np.square(self._rows)
        self._class_products: np.ndarray | None = None
        self._multiplying = threading.Lock()

    def fit(self, chosen: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
        """(Features, then an offset) × targets, from the rows where `chosen` is true and from no other.

        `penalty` is on the gains of features that are standardised, and scaled to rows of about length 1.
        """
        class_shares = 0.5 / np.bincount(self._classes, self._weights * chosen)
        every_weight = (self._weights * class_shares[self._classes]).astype(np.float32)
        weights = every_weight * chosen
        centre, level = weights @ self._rows, weights @ targets
        scale = (self._deviations(chosen) + 1e-6) * np.float32(np.sqrt(len(centre)))
        if chosen.sum() < len(centre):
            root = np.sqrt(weights[chosen, None])
            rows = (self._rows[chosen] - centre) * root / scale
            mixture = _solved(rows @ rows.T, penalty, (targets[chosen] - level) * root)
            gains = rows.T @ mixture / scale[:, None]
        else:
            # What the rows that are left out add to the products is a smaller sum than what the rest do.
            unwanted = np.vstack([self._rows[~chosen] * np.sqrt(every_weight[~chosen, None]), centre])
            products = ssyrk(-1, unwanted.T, beta=1, c=self._products(class_shares).T, overwrite_c=True).T
            gains = _solved(
                products, penalty * scale**2, self._rows.T @ ((targets - level) * weights[:, None])
            )
        return np.vstack([gains, level - (self._origin + centre) @ gains])

    def _deviations(self, chosen: np.ndarray) -> np.ndarray:
        """Each feature's standard deviation over the chosen rows."""
        evenly = (chosen / chosen.sum()).astype(np.float32)
        return np.sqrt(np.maximum(evenly @ self._squares - np.square(evenly @ self._rows), 0))

    def _products(self, class_shares: np.ndarray) -> np.ndarray:
        """Features × features: the weighted products of all the rows. Each class's are summed only once."""
        with self._multiplying:
            if self._class_products is None:
                weighted = self._rows * np.sqrt(self._weights[:, None], dtype=np.float32)
                by_class = (weighted[self._classes == each] for each in (0, 1))
                self._class_products = np.array([rows.T @ rows for rows in by_class])
        return np.tensordot(class_shares.astype(np.float32), self._class_products, 1)


def _solved(products: np.ndarray, penalties: np.ndarray | float, wanted: np.ndarray) -> np.ndarray:
    """Only the lower triangle of `products` is read, which is the one that `ssyrk` brings up to date."""
    products[np.diag_indices_from(products)] += penalties
    return cho_solve(cho_factor(products.T, overwrite_a=True, check_finite=False), wanted, check_finite=False)
