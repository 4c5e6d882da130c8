"""Fisher scores and the weighted nearest distance. Scaling and selection see the training images alone."""

from dataclasses import dataclass

import numpy as np

from dossier.evidence.folds import Scorer

KEPT_SHARE = 0.25
EXPONENT = -5

_MOST_KNOWN_TILES = 4000
_TILES_AT_ONCE = 512


@dataclass(frozen=True)
class Selection:
    """The descriptors kept, best first, with their Fisher scores and training ranges."""

    columns: np.ndarray
    fisher: np.ndarray
    low: np.ndarray
    span: np.ndarray

    def weighted(self, values: np.ndarray) -> np.ndarray:
        """Rows whose squared distance is Σ W²·(x − t)², up to a constant factor."""
        kept = np.take(values, self.columns, axis=-1).astype(np.float32, copy=False)
        kept -= self.low + self.span / 2
        kept *= self.fisher / (self.fisher[0] * self.span + np.float32(1e-12))
        return kept


class Images:
    """The descriptors of many images (images × tiles × descriptors), summed up once for every fit."""

    def __init__(self, values: np.ndarray) -> None:
        self.values = values.astype(np.float32, copy=False)
        self.means = self.values.mean(1, dtype=np.float64)
        self.squares = np.einsum("itd,itd->id", self.values, self.values, dtype=np.float64) / values.shape[1]
        self.lows, self.highs = self.values.min(1), self.values.max(1)

    def select(self, train: np.ndarray, classes: np.ndarray) -> Selection:
        """Keep the quarter whose class means differ most, against the spread of tiles within a class."""
        members = classes[train] == np.unique(classes[train])[:, None]
        shares = members / members.sum(1, keepdims=True)
        means = shares @ self.means[train]
        within = (shares @ self.squares[train] - means**2).mean(0)
        low = self.lows[train].min(0)
        span = self.highs[train].max(0) - low
        # The floor bounds the score of a descriptor that is constant within each class.
        fisher = np.where(span > 0, means.var(0) / (np.maximum(within, 0) + 1e-4 * span**2 + 1e-30), 0)
        columns = np.argsort(-fisher, kind="stable")[: round(KEPT_SHARE * len(fisher))]
        return Selection(columns, fisher[columns].astype(np.float32), low[columns], span[columns])

    def similarities(
        self, train: np.ndarray, test: np.ndarray, classes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each tested tile's similarity to each class, adding up to 1, and its least distance."""
        selection, tiles = self.select(train, classes), self.values.shape[1]
        # With very many references, each lends only some of its tiles, so that the cost stays linear.
        lent = np.linspace(0, tiles, np.clip(_MOST_KNOWN_TILES // len(train), 1, tiles), endpoint=False)
        known = np.concatenate(
            [selection.weighted(self.values[i, (lent.astype(int) + i) % tiles]) for i in train]
        )
        members = np.eye(classes.max() + 1, dtype=np.float32)[np.repeat(classes[train], len(lent))]
        members /= np.maximum(members.sum(0), 1)
        known_lengths = np.einsum("ij,ij->i", known, known)
        shares, least = [], []
        for some in np.array_split(test, -(-len(test) * tiles // _TILES_AT_ONCE)):
            tested = np.concatenate([selection.weighted(self.values[i]) for i in some])
            distances = -2 * tested @ known.T
            distances += known_lengths
            distances += np.einsum("ij,ij->i", tested, tested)[:, None]
            np.maximum(distances, 1e-6, out=distances)
            nearest = distances.min(1, keepdims=True)
            distances /= nearest
            similarity = np.power(distances, EXPONENT, out=distances) @ members
            shares.append(similarity / similarity.sum(1, keepdims=True))
            least.append(
                nearest / np.square(selection.fisher / (selection.fisher[0] + 1e-12)).sum().clip(1e-6)
            )
        return np.concatenate(shares).reshape(len(test), tiles, -1), np.concatenate(least).reshape(-1, tiles)

    def artist_scorer(self, by_artist: np.ndarray) -> Scorer:
        """The mean over an image's tiles of their similarity to the artist."""
        classes = by_artist.astype(int)
        return lambda train, test: self.similarities(train, test, classes)[0][..., 1].mean(1, dtype=float)

    def maker_scorer(self, makers: np.ndarray) -> Scorer:
        """Each maker's log similarity, and then the image's familiarity: its least distances, negated."""

        def scorer(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            shares, least = self.similarities(train, test, makers)
            return np.column_stack([np.log(shares.mean(1) + 1e-4), -np.log(least).mean(1)])

        return scorer

    def distances(self, selection: Selection, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The weighted distances between two sets of whole images, each taken as the mean of its tiles."""
        a, b = (selection.weighted(self.means[indices]).astype(float) for indices in (first, second))
        return np.sqrt(np.maximum(np.square(a).sum(1)[:, None] + np.square(b).sum(1) - 2 * a @ b.T, 0))
