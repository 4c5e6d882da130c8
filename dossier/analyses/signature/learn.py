"""Fitting the default model, and describing any model by its held-out references."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from dossier.analyses.signature.head import Examples, Head
from dossier.analyses.signature.maps import estimated_layers, map_of
from dossier.analyses.signature.result import Background, Band, Control, Dated, Example, Figures, Map
from dossier.analyses.signature.sample import TileSample
from dossier.analyses.signature.summary import Scores, by_size, figures
from dossier.evidence.confounds import confounds
from dossier.evidence.folds import work_splits
from dossier.evidence.register import Work, groups_of
from dossier.evidence.resolution import too_coarse
from dossier.evidence.validation import Validation
from dossier.imaging.tiles import MAX, SMALLEST_CM
from dossier.threads import THREADS, in_order

_FEWEST_IN_BAND = 3


def unfit(
    height_cm: float | None, width_cm: float | None, px_per_cm: float | None, least: float
) -> str | None:
    """Why tiles cannot be scored on this image, reference or questioned work, if they cannot."""
    if not (height_cm and width_cm and px_per_cm):
        return "Tiles are cut by physical size, and no size is given."
    if min(height_cm, width_cm) <= SMALLEST_CM:
        return f"The work is no larger than the smallest tile, {SMALLEST_CM} cm."
    return too_coarse(px_per_cm, height_cm, least)


class Heads:
    """Fits on parts of the references. Those of the first split into folds are kept, as they serve twice."""

    def __init__(self, samples: Sequence[TileSample], works: Sequence[Work]) -> None:
        self._samples, self._works, self._examples = samples, works, Examples(samples, works)
        self._kept: dict[bytes, Head] = {}

    @cached_property
    def on_all(self) -> Head:
        return self._examples.fit(np.arange(len(self._works)))

    def without_each(self) -> list[Head]:
        """For each image, a head that did not see its work."""
        parts = work_splits(self._works, 0)
        unseen: dict[int, Head] = {}
        heads = in_order(self._examples.fit, (train for train, _ in parts), THREADS)
        for (train, test), head in zip(parts, heads, strict=True):
            self._kept[train.tobytes()] = head
            unseen |= dict.fromkeys(test.tolist(), head)
        return [unseen[index] for index in range(len(self._works))]

    def scorer(self, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        """The Matching Factor of each tested sample, by a head that is fitted on the others."""
        head = self._kept.get(train.tobytes()) or self._examples.fit(train)
        return head.matching_factors([self._samples[i] for i in test])


def example_indices(works: Sequence[Work]) -> list[int]:
    """The artist's work and the other hand's that stand beside the questioned one: the first by hash."""
    sides = ([(w.sha256, i) for i, w in enumerate(works) if w.by_artist == side] for side in (True, False))
    return [min(side)[1] for side in sides if side]


def background(
    works: Sequence[Work],
    validation: Validation,
    held_out: Sequence[Scores],
    in_detail: Mapping[int, Scores],
    controls: Sequence[Control],
) -> Background:
    """`held_out` has each work's sampled tiles; `in_detail` has more of them, for the examples."""

    def described(scores: Scores) -> tuple[Figures, Map]:
        surface_map = map_of(scores.canvas, estimated_layers(scores))
        return figures(scores, surface_map, validation.threshold), surface_map

    own, other = (
        Example(works[i].file, *described(in_detail.get(i, held_out[i]))) for i in example_indices(works)
    )
    once = [(works[i], held_out[i]) for i in np.unique(groups_of(works), return_index=True)[1]]
    career = [Dated(w.file, w.year, described(scores)[0]) for w, scores in once if w.by_artist and w.year]
    return Background(
        validation=validation,
        confounds=confounds(works, validation),
        artist_bands=_bands([scores for work, scores in once if work.by_artist]),
        other_bands=_bands([scores for work, scores in once if not work.by_artist]),
        artist_example=own,
        other_example=other,
        career=tuple(sorted(career, key=lambda dated: dated.year)),
        controls=tuple(controls),
    )


def _bands(works: Sequence[Scores]) -> tuple[Band, ...]:
    means: dict[str, list[float]] = {}
    for scores in works:
        for size, mean in by_size(scores).items():
            means.setdefault(size, []).append(mean)
    bands = []
    for size in sorted(means, key=lambda name: np.inf if name == MAX else int(name)):
        if len(values := means[size]) >= _FEWEST_IN_BAND:
            mean, low, high = np.round([np.mean(values), *np.quantile(values, (0.1, 0.9))], 3).tolist()
            bands.append(Band(size, len(values), mean, low, high))
    return tuple(bands)
