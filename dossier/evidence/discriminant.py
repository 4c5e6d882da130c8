"""Linear discriminant analysis, for the few numbers that describe a file or a surface."""

import numpy as np

from dossier.evidence.folds import Scorer


def decisions(values: np.ndarray, classes: np.ndarray, shrinkage: float) -> Scorer:
    """Each class's log likelihood, up to a constant; far below the rest for one that was not learnt from."""

    def scorer(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        members = np.eye(classes.max() + 1)[classes[train]]
        counts = members.sum(0)
        centres = members.T @ values[train] / np.maximum(counts, 1)[:, None]
        residuals = values[train] - centres[classes[train]]
        scatter = residuals.T @ residuals / len(train)
        directions = np.linalg.solve(scatter + np.diag(shrinkage * scatter.diagonal() + 1e-6), centres.T)
        return np.where(counts > 0, values[test] @ directions - (centres * directions.T).sum(1) / 2, -1e12)

    return scorer


def discriminant(values: np.ndarray, labels: np.ndarray) -> Scorer:
    """The log odds of the artist against the others, with the two classes weighted equally."""
    both = decisions(values, labels.astype(int), 0.1)
    return lambda train, test: np.diff(both(train, test))[:, 0]
