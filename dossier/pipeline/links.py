"""`dossier links`, and the same search as a part of a dossier."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from dossier.analyses.links import index_file
from dossier.analyses.links.extra import require_transformers
from dossier.analyses.links.result import Links
from dossier.case.folder import Case
from dossier.errors import DossierError, NotAssessed
from dossier.imaging.decode import image_size, load_image
from dossier.imaging.masks import read_mask, to_canvas
from dossier.imaging.pictures import Pictures
from dossier.imaging.rectify import Corners

_BORDER_SHARE = 0.75
_LEAST_BOX_SIDE = 0.008


def assess_case(case: Case, pixels: np.ndarray, index: Path) -> tuple[Links | NotAssessed, Pictures]:
    """The section of a dossier. `pixels` is the case's front as `case.photograph.load` gives it."""
    boxes, masks = read_marks(case.front, case.facts.links.boxes, case.link_masks, case.photograph.corners)
    years = [year for year in (case.claimed.earliest, case.claimed.latest) if year] if case.claimed else []
    with index_file.reading(index) as opened:
        from dossier.analyses.links.assess import assess

        return assess(pixels, opened, boxes, masks, sum(years) // len(years) if years else None)


def find_links(
    image: Path, index: Path, boxes: Sequence[Sequence[float]] = (), masks: Sequence[Path] = ()
) -> Links | NotAssessed:
    """Search for the figures in an image file, without the pictures that a dossier needs."""
    marks = read_marks(image, boxes, masks)
    with index_file.reading(index) as opened:
        pixels = load_image(image, index_file.PIXELS_READ)
        from dossier.analyses.links.assess import assess

        return assess(pixels, opened, *marks, illustrated=False)[0]


def check_index(index: Path) -> None:
    """Refuse an index that could not be searched, without loading a network."""
    require_transformers()
    with index_file.reading(index):
        pass


def read_marks(
    image: Path, boxes: Sequence[Sequence[float]], masks: Sequence[Path], corners: Corners | None = None
) -> tuple[list[tuple[float, ...]], list[np.ndarray]]:
    """Boxes and masks drawn on a photograph, carried to its canvas: boxes as shares of width and height."""
    return (
        [_box(number, box, image, corners) for number, box in enumerate(boxes, 1)],
        [_figure_in(read_mask(path, image, corners)) for path in masks],
    )


def _box(number: int, box: Sequence[float], image: Path, corners: Corners | None) -> tuple[float, ...]:
    left, top, right, bottom = box
    drawn = np.array([[(left, top), (right, top), (right, bottom), (left, bottom)]], float)
    carried = cv2.perspectiveTransform(drawn, to_canvas(image, corners))[0]
    edges = np.array([carried.min(axis=0), carried.max(axis=0)])
    inside = edges.clip(0, 1)
    whole, kept = edges[1] - edges[0], inside[1] - inside[0]
    if left > right or top > bottom or kept.min() < _LEAST_BOX_SIDE or kept.prod() < whole.prod() / 2:
        height, width = image_size(image)
        raise DossierError(
            f"Box {number} is empty, tiny or mostly off the work (the image is {width:,} × {height:,} px). "
            "Give its left, top, right and bottom edges, in pixels from the top left corner."
        )
    return tuple(inside.ravel().tolist())


def _figure_in(light: np.ndarray) -> np.ndarray:
    """The figure is the lighter part of a mask, or the darker part if the ground is light."""
    border = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]])
    return ~light if border.mean() > _BORDER_SHARE else light
