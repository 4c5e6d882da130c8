"""The references described: which features tell their makers apart, how they cluster, what they show."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from dossier.analyses.attribution.result import Feature, Merge, Point, Schools
from dossier.analyses.attribution.subjects import subject_name
from dossier.analyses.attribution.svm import maker_scorer
from dossier.analyses.attribution.trial import confusion_of, held_out, macro_f1
from dossier.cache import Arrays
from dossier.evidence.register import Work, makers_of

MOST_POINTS = 400
MOST_SCHOOLED = 24

_BESIDE = 0.03
_SUBJECTS = 5


def sample_of(works: Sequence[Work], most: int) -> np.ndarray:
    """The indices of at most `most` images, taken at random from each maker in turn."""
    makers = makers_of(works)[1]
    shuffled = np.random.default_rng(0).permutation(len(works))
    turn = np.empty(len(works), dtype=int)
    for maker in range(makers.max() + 1):
        own = shuffled[makers[shuffled] == maker]
        turn[own] = np.arange(len(own))
    return np.sort(np.argsort(turn, kind="stable")[:most])


def compare(
    features: Mapping[str, tuple[np.ndarray, Sequence[int]]], works: Sequence[Work]
) -> tuple[Feature, ...]:
    """Each named table of features, with its block sizes, under the same classifier and folds."""
    found = []
    for name, (values, blocks) in features.items():
        scorer = maker_scorer(values.astype(np.float32), blocks, makers_of(works)[1])
        confusion = confusion_of(*held_out(scorer, works))
        total = int(confusion.sum())
        found.append(
            Feature(name, values.shape[1], macro_f1(confusion), total - int(confusion.trace()), total)
        )
    return tuple(found)


def lay_out(rows: np.ndarray, works: Sequence[Work]) -> tuple[Point, ...]:
    """A t-SNE picture of scaled features, within the unit square."""
    from sklearn.manifold import TSNE

    shown = sample_of(works, MOST_POINTS)
    distances = np.maximum(1 - rows[shown] @ rows[shown].T, 0)
    perplexity = min(20, (len(shown) - 1) / 3)
    tsne = TSNE(
        perplexity=perplexity,
        metric="precomputed",
        init="random",
        max_iter=500,
        method="exact",
        random_state=0,
    )
    places = tsne.fit_transform(distances).astype(float)
    places = ((places - places.min(0)) / (np.ptp(places, axis=0) + 1e-9)).round(3).tolist()
    return tuple(Point(works[i].file, works[i].artist, *xy) for i, xy in zip(shown, places, strict=True))


def place(likeness: np.ndarray, works: Sequence[Work], points: Sequence[Point]) -> tuple[float, float]:
    """Where a new image is drawn: just beside the pictured reference that is most like it."""
    by_file = dict(zip((work.file for work in works), likeness.tolist(), strict=True))
    nearest = max(points, key=lambda point: by_file[point.file])
    return round(nearest.x + _BESIDE, 3), nearest.y


def schools(rows: np.ndarray, works: Sequence[Work]) -> Schools:
    """Average-linkage clustering of the makers with the most works, and the claimed one, by mean features."""
    from scipy.cluster.hierarchy import linkage

    names, makers = makers_of(works)
    shown = sorted({*range(min(len(names), MOST_SCHOOLED)), *makers[[work.by_artist for work in works]]})
    centres = np.array([rows[makers == maker].mean(0) for maker in shown])
    centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    steps = linkage(np.maximum(1 - centres @ centres.T, 0)[np.triu_indices(len(shown), 1)], "average")
    merges = tuple(Merge(int(first), int(second), round(float(far), 3)) for first, second, far, _ in steps)
    return Schools(tuple(names[maker] for maker in shown), merges)


def subjects(measured: Sequence[Arrays]) -> tuple[str, ...]:
    """The objects and scenes with the most probability over these images."""
    totals: dict[str, float] = defaultdict(float)
    for one in measured:
        for index, share in zip(one["subjects"].tolist(), one["subject_shares"].tolist(), strict=True):
            totals[subject_name(index)] += share**0.5  # so that one sure image does not outweigh many
    return tuple(sorted(totals, key=lambda name: -totals[name])[:_SUBJECTS])
