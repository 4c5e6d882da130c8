"""Finding the figures in a picture, or taking the user's word for where they are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from dossier.analyses.links import masks, networks, outlines
from dossier.analyses.links.networks import Box, Detection, box_area, box_overlap
from dossier.imaging.pictures import resized

PICTURE_SIDE = 1024
"""Figures are found and described in a copy of this size."""
MOST_FIGURES = 12
LIKELY = 0.7

_MASK_SIDE = 512
_POSSIBLE = 0.5
_SURE = 0.9
_SECOND_SIDE = 800
_FIGURES = ("person", "dog", "teddy bear")
_LEAST_RATING = 0.6
_LEAST_AREA = 0.01
_SAME_BOX = 0.85
_SAME_FIGURE = 0.7
_BOX_MARGIN = 0.2
_FURTHER_FIGURE = 0.1
_LEAST_PIXELS = 64


@dataclass(frozen=True)
class Shape:
    """A figure's silhouette. `polygon` is n × 2, (x, y) in units of the picture's longer side."""

    source: Literal["detector", "box", "mask"]
    polygon: np.ndarray
    outline: np.ndarray
    complexity: float

    @property
    def simple(self) -> bool:
        return self.complexity < masks.SIMPLE


def find_figures(pictures: Sequence[np.ndarray]) -> list[list[Shape]]:
    """The people in each of some upright pictures."""
    found = _look_again(pictures, networks.detect(pictures, _POSSIBLE))
    return [_shapes(mask for _, mask in row) for row in cut_out(pictures, found)]


def find_figures_any_way_up(picture: np.ndarray) -> list[Shape]:
    """`find_figures`, and also those of a quarter or half turn if the detector is surer of that way up."""
    turned = [np.ascontiguousarray(np.rot90(picture, quarters)) for quarters in range(4)]
    seen = networks.detect(turned, _POSSIBLE)
    sureness = [_sureness(found) for found in seen]
    best = int(np.argmax(sureness))
    ways = [0, best] if best and sureness[best] >= _SURE else [0]
    pictures = [turned[way] for way in ways]
    cut = cut_out(pictures, _look_again(pictures, [seen[way] for way in ways]))
    return _shapes(np.rot90(mask, -way) for way, row in zip(ways, cut, strict=True) for _, mask in row)


def cut_out(
    pictures: Sequence[np.ndarray], detections: Sequence[Sequence[Detection]]
) -> list[list[tuple[Detection, np.ndarray]]]:
    """The silhouette of each detection, leaving out those that are tiny or that SAM itself doubts."""
    wanted = [
        [each for each in found if box_area(each.box) >= _LEAST_AREA][:MOST_FIGURES] for found in detections
    ]
    segmented = networks.segment(pictures, [[each.box for each in found] for found in wanted])
    cut = []
    for picture, found, maps in zip(pictures, wanted, segmented, strict=True):
        size = tuple(
            max(1, round(side * _MASK_SIDE / max(picture.shape[:2]))) for side in picture.shape[1::-1]
        )
        rated = [
            (each, masks.silhouette(cv2.resize(scores, size) > 0))
            for each, (scores, rating) in zip(found, maps, strict=True)
            if rating >= _LEAST_RATING
        ]
        cut.append(
            [
                (each, mask)
                for each, mask in rated
                if mask.sum() >= max(_LEAST_PIXELS, _LEAST_AREA * mask.size)
            ]
        )
    return cut


def figure_in_box(picture: np.ndarray, box: Box) -> list[Shape]:
    """What SAM finds in a box, if anything. It sees only the box's surroundings, so a small one is sharp."""
    size = np.array(picture.shape[1::-1])
    low, high = np.reshape(box, (2, 2)) * size
    margin = _BOX_MARGIN * (high - low).max()
    start, end = np.maximum(0, low - margin).astype(int), np.minimum(size, np.ceil(high + margin)).astype(int)
    window = slice(start[1], end[1]), slice(start[0], end[0])
    within = (np.array([low, high]) - start) / (end - start)
    [[(scores, _)]] = networks.segment([picture[window]], [[tuple(within.ravel().tolist())]])
    mask = np.zeros(picture.shape[:2], bool)
    mask[window] = cv2.resize(scores, mask[window].shape[::-1]) > 0
    whole = masks.silhouette(mask)
    return [_shape("box", whole)] if whole.sum() >= _LEAST_PIXELS else []


def figures_in_mask(mask: np.ndarray, picture_shape: tuple[int, ...]) -> list[Shape]:
    """The figures that a user's mask marks: large pieces too far apart to be joined are each one."""
    left = resized(mask.astype(np.uint8) * 255, *picture_shape[:2]) > 127
    least = max(_LEAST_PIXELS, _FURTHER_FIGURE * left.sum())
    shapes = []
    while np.count_nonzero((whole := masks.silhouette(left)) & left) >= least:
        shapes.append(_shape("mask", whole))
        left &= ~whole
    return shapes


def _sureness(found: Iterable[Detection]) -> float:
    """How sure the detector is that there is any person of a useful size."""
    people = (each for each in found if each.label == "person" and box_area(each.box) >= _LEAST_AREA)
    return max((each.confidence for each in people), default=0)


def _look_again(pictures: Sequence[np.ndarray], seen: Sequence[list[Detection]]) -> list[list[Detection]]:
    """The figures in those pictures that are likely to hold any.

    The detector was trained on photographs. In a painting, which figures it sees changes with the slightest
    change of view, and it takes a naked child for a dog or a toy. So a picture with one likely person gets
    a second look, larger and in a mirror, and its doubtful figures are kept too.
    """
    peopled = [place for place, found in enumerate(seen) if _sureness(found) >= LIKELY]
    mirrored = networks.detect([pictures[place][:, ::-1] for place in peopled], _POSSIBLE, _SECOND_SIDE)
    figures: list[list[Detection]] = [[] for _ in pictures]
    for place, more in zip(peopled, mirrored, strict=True):
        unmirrored = [replace(m, box=(1 - m.box[2], m.box[1], 1 - m.box[0], m.box[3])) for m in more]
        for each in sorted(seen[place] + unmirrored, key=lambda each: -each.confidence):
            if each.label in _FIGURES and all(
                box_overlap(each.box, f.box) < _SAME_BOX for f in figures[place]
            ):
                figures[place].append(each)
    return figures


def _shapes(found: Iterable[np.ndarray]) -> list[Shape]:
    distinct: list[np.ndarray] = []
    for mask in found:
        if all(masks.overlap(mask, other) <= _SAME_FIGURE for other in distinct):
            distinct.append(mask)
    return [_shape("detector", mask) for mask in distinct]


def _shape(source: Literal["detector", "box", "mask"], mask: np.ndarray) -> Shape:
    edge = masks.contour(mask)
    corners = cv2.approxPolyDP(edge, 1.0, closed=True)[:, 0]
    polygon = ((corners + 0.5) / max(mask.shape)).astype(np.float32)
    return Shape(source, polygon, outlines.describe(edge), masks.complexity(mask))
