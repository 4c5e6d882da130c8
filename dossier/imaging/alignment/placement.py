"""Where an image in any light lies on a picture: an X-ray, an infrared image, a small detail.

It shows that two images share a design, and never that they show one object.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from dossier.imaging.alignment import confirmation, edges, keypoints, points, search
from dossier.imaging.alignment.confirmation import Vote
from dossier.imaging.alignment.fitting import fitted
from dossier.imaging.alignment.likeness import Study, study
from dossier.imaging.alignment.overlay import (
    CORNERS,
    Overlap,
    Pyramid,
    carry,
    gap,
    overlap,
    reduced,
    to_box,
)

Refusal = Literal["no fit", "several fits", "points disagree"]

_SIDE = 1600
_LEAST_BREADTH_PX = 32
_TRIAL_SIDE = 100
_POLISHING_SIDE = 420
_FOLLOWED = 3  # guesses, of each round
_PROMISING = 0.15  # of the support that is needed
_SURE_SHARE = 0.6
_ELSEWHERE = 0.1  # of the image that is placed
_RIVAL = 0.6  # of the best place's support
_MOST_SCATTER = 0.015  # of the diagonal of the picture
_NEAR_POINTS = 0.02


@dataclass(frozen=True, eq=False)
class View:
    """One image, ready to be placed or to have others placed on it."""

    pixels: np.ndarray
    """RGB, of any size."""

    @cached_property
    def study(self) -> Study:
        return study(self.pixels)

    @cached_property
    def _kept(self) -> tuple[np.ndarray, np.ndarray]:
        small = reduced(self.pixels, _SIDE)
        rows, columns = edges.unpadded(small)
        box = np.array([columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start])
        return small[rows, columns], to_box(*box / np.tile(small.shape[1::-1], 2))

    @property
    def box(self) -> np.ndarray:
        """3 × 3, from shares of what lies inside any plain margin to shares of the image."""
        return self._kept[1]

    @cached_property
    def paint(self) -> Pyramid:
        """What lies inside that margin, with any cradle sunk."""
        return Pyramid(edges.without_bars(self._kept[0]))

    @cached_property
    def cells(self) -> search.Cells:
        return search.Cells(self.paint)

    @property
    def is_sliver(self) -> bool:
        return min(self._kept[0].shape[:2]) < _LEAST_BREADTH_PX


@dataclass(frozen=True, eq=False)
class Placement:
    warp: np.ndarray
    """From the picture to the image that is placed on it."""
    residual: float
    """The root mean square of the misses of the agreeing patches, or else of the points, as a share of the
    picture's diagonal."""
    agreeing: int
    tried: int
    """Patches. Both are 0 if it rests on matched points alone."""

    @property
    def mirrored(self) -> bool:
        return bool(np.linalg.det(self.warp) < 0)


def place(picture: View, image: View) -> Placement | Refusal:
    """Find where `image` lies on `picture`. It may show a twenty-fifth of its side, or twice as much."""
    if picture.is_sliver or image.is_sliver:
        return "no fit"
    found: list[tuple[Overlap, Vote]] = []
    for guesses in _rounds(picture, image):
        found += _followed(picture, image, guesses)
        if any(vote.share >= _SURE_SHARE for _, vote in found):
            break
    if not found:
        return "no fit"
    best, vote = max(found, key=lambda each: each[1].support)
    rivals = (other for shared, other in found if gap(best.warp, shared.warp) > _ELSEWHERE)
    if any(other.support > _RIVAL * vote.support for other in rivals):
        return "several fits"
    return _placement(picture, image, best, vote)


def place_near(picture: View, image: View, warp: np.ndarray) -> Placement | None:
    """A rough warp made exact, if the edges confirm it. No other place is tried."""
    if picture.is_sliver or image.is_sliver:
        return None
    found = _followed(picture, image, _inside_margins(picture, image, [warp]))
    return _placement(picture, image, *found[0]) if found else None


def place_by_points(picture: View, image: View, pairs: np.ndarray) -> Placement | Refusal:
    """By n × 2 × 2 matched places: x and y in shares of `picture`, then of `image`.

    If the edges confirm a warp near theirs, that one is taken, as it is the more exact.
    """
    in_diagonals = np.array(picture.pixels.shape[1::-1]) / np.hypot(*picture.pixels.shape[:2])
    ends = pairs[:, 0] * in_diagonals
    fit = points.fit(pairs[:, 1], ends)
    warp = np.linalg.pinv(fit.transform) @ np.diag([*in_diagonals, 1])
    if placed := place_near(picture, image, warp):
        misses = carry(pairs[:, 1], np.linalg.inv(placed.warp)) * in_diagonals - ends
        if np.linalg.norm(misses, axis=1).max() <= _NEAR_POINTS:
            return placed
    if fit.scatter > _MOST_SCATTER or not overlap(Pyramid(picture.pixels), Pyramid(image.pixels), warp):
        return "points disagree"
    return Placement(warp, fit.scatter, 0, 0)


def outline(image: View, placement: Placement) -> np.ndarray:
    """4 × 2: the image's corners, inside any plain margin, in shares of the picture."""
    return carry(CORNERS, np.linalg.inv(placement.warp) @ image.box)


def _rounds(picture: View, image: View) -> Iterator[list[np.ndarray]]:
    """Guesses, the cheapest first. Keypoints share a round with a search, which would show a second fit."""
    here, there = picture.study.keypoints, image.study.keypoints
    given = [*keypoints.guesses(here, there), *keypoints.guesses(here, there.of_negative())]
    first, *rest = search.SWEEPS
    yield _inside_margins(picture, image, given) + search.guesses(picture.cells, image.cells, first)
    for sweep in rest:
        yield search.guesses(picture.cells, image.cells, sweep)


def _inside_margins(picture: View, image: View, warps: Iterable[np.ndarray]) -> list[np.ndarray]:
    return [np.linalg.inv(image.box) @ warp @ picture.box for warp in warps]


def _followed(picture: View, image: View, guesses: Iterable[np.ndarray]) -> list[tuple[Overlap, Vote]]:
    """Fit each guess roughly and the most promising closely, and keep those that are confirmed."""
    trials = []
    for shared in filter(None, (overlap(picture.paint, image.paint, warp) for warp in guesses)):
        sides = confirmation.sides_for(shared)
        trial_side = min(_TRIAL_SIDE, sides[-1])
        rough = fitted(fitted(shared, sides[0]), trial_side)
        trials.append((confirmation.vote(rough, trial_side).support, rough))
    chosen: list[Overlap] = []
    for support, rough in sorted(trials, key=lambda trial: -trial[0]):
        is_new = all(gap(other.warp, rough.warp) > _ELSEWHERE for other in chosen)
        if is_new and len(chosen) < _FOLLOWED and support >= _PROMISING * confirmation.LEAST_SUPPORT:
            chosen.append(rough)
    close = filter(None, map(_closely_fitted, chosen))
    return [(shared, vote) for shared in close if (vote := confirmation.confirmed(shared))]


def _closely_fitted(shared: Overlap) -> Overlap | None:
    """None if it is not worth the finest fit."""
    *coarser, finest = confirmation.sides_for(shared)
    middling = coarser[1:] or [finest]
    for side in (*middling, middling[-1]):
        shared = fitted(shared, side)
    if confirmation.vote(shared, middling[-1]).support < confirmation.LEAST_SUPPORT / 2:
        return None
    return fitted(fitted(shared, finest), finest)


def _placement(picture: View, image: View, shared: Overlap, vote: Vote) -> Placement:
    if shared.sides.min() >= _POLISHING_SIDE:
        polished = fitted(shared, _POLISHING_SIDE)
        finer = confirmation.vote(polished, _POLISHING_SIDE)
        if finer.support > vote.support:
            shared, vote = polished, replace(vote, misses=finer.misses)
    height, width = picture.pixels.shape[:2]
    misses = vote.misses * picture.box.diagonal()[:2] * (width, height) / np.hypot(height, width)
    warp = image.box @ shared.warp @ np.linalg.inv(picture.box)
    residual = float(np.sqrt(np.square(misses).sum(1).mean()))
    return Placement(warp, residual, vote.agreeing, vote.tried)
