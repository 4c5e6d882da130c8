"""Which pictures a copy may show: those that are seen to be the painted front, and no more of them than that.

A file's name is never enough. Each picture is laid on the front, and what lies outside the canvas is cut off.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from dossier.analyses.technical.result import FOLDER as LAYERS
from dossier.archive.redaction.layers import shown_layers
from dossier.archive.redaction.rounded import rounded_canvas
from dossier.case.note_pictures import FOLDER as NOTES
from dossier.errors import DossierError
from dossier.imaging.alignment import Study, compare_studies, study
from dossier.imaging.frames import find_canvas
from dossier.imaging.pictures import Pictures, from_bytes, resized, shrink, to_jpeg, to_png
from dossier.record import WORK_PICTURE, Record
from dossier.threads import THREADS, in_order

_NOT_OF_THE_CASE = re.compile(r"references/|link-\d|generated-pastiche-|signature/control-|logo\.png")
_NUMBERS_OF_THE_FRONT = re.compile(r"fractal-map\.png|(signature|restoration)/[^/]*\.png")
_CUT_FROM_THE_FRONT = re.compile(r"fractal\.jpg|signature/|identity/")

_STUDIED_PX = 1600
_LEAST_SURROUND = {False: 0.04, True: 0.25}
"""By whether the expert gave the corners. Less is a scan's border, or the frame that they chose to keep."""
_WHOLLY_INSIDE, _MOSTLY_INSIDE = 0.997, 0.95
_MARGIN = 0.006  # of the longer side, for the error of an alignment
_GLANCE_PX = 256
_SAME_LIGHT_LEVELS, _COVERED_LEVELS, _COVERED_SHARE = 9, 45, 0.003
_BLANK, _BLANK_INK = 240, 110


@dataclass
class Shown:
    """A copy's pictures. One that is withheld gives way to a blank or, in a note, to nothing."""

    pictures: Pictures
    withheld: dict[str, str] = field(default_factory=dict)
    """Why, by name."""
    cut: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Front:
    pixels: np.ndarray
    """RGB, height × width × 3, blank around the canvas."""
    canvas: np.ndarray
    """uint8, height × width: 1 on the canvas."""
    study: Study


def shown_pictures(record: Record, pictures: Pictures, named: Collection[str]) -> Shown:
    """The `named` pictures are shown whole, whatever they show."""
    shown, whole = Shown(dict(pictures)), from_bytes(pictures[WORK_PICTURE])
    canvas = None if WORK_PICTURE in named else _canvas(whole, record)
    if canvas is not None:
        whole = _blanked(whole, canvas)
        shown.pictures[WORK_PICTURE] = to_jpeg(whole, max(whole.shape))
        shown.cut.append(WORK_PICTURE)
    same_work = {work.thumbnail for work in record.references.left_out} if record.references.assessed else ()
    of_plates = {each.picture: each.plate for each in record.details if each.plate}
    if record.weave.assessed:
        numbers = {plate.file: plate.number for plate in record.plates}
        of_plates |= {name: numbers[each.title] for each in record.weave.own for name in each.pictures}
    layers = [name for name in pictures if name.startswith(LAYERS)]
    doubtful = [
        name
        for name in pictures
        if name not in (WORK_PICTURE, *named, *of_plates, *layers)
        and (name in same_work or not _is_known(name, canvas is None))
    ]
    if doubtful:
        _show_only_the_front(shown, doubtful, whole, canvas, record)
    plates = {1: WORK_PICTURE} | {plate.number: plate.picture for plate in record.plates}
    for name, number in of_plates.items():
        if name not in named and plates[number] in (*shown.withheld, *shown.cut):
            shown.withheld[name] = f"it is taken from Plate {number}, which is not shown whole"
            del shown.pictures[name]
    if layers:
        shown.pictures = {name: each for name, each in shown.pictures.items() if name not in layers}
        shown.pictures |= shown_layers(record, pictures, shown.withheld, shown.cut, canvas)
    return shown


def _show_only_the_front(
    shown: Shown, doubtful: Sequence[str], whole: np.ndarray, canvas: np.ndarray | None, record: Record
) -> None:
    """Cut each of the `doubtful` pictures to the canvas, or withhold it. `whole` is the front, in RGB."""
    pictures = dict(shown.pictures)
    marked = {each.picture for each in record.details}
    small = shrink(whole, _STUDIED_PX)
    inside = np.ones(small.shape[:2], np.uint8) if canvas is None else resized(canvas, *small.shape[:2])
    front = _Front(small, inside, study(small))
    kinds = {plate.picture: plate.kind for plate in record.plates}
    views = in_order(
        lambda name: _canvas_in(from_bytes(pictures[name]), kinds.get(name), front), doubtful, THREADS
    )
    for name, view in zip(doubtful, views, strict=True):
        pixels = from_bytes(shown.pictures[name])
        if isinstance(view, str):
            shown.withheld[name] = view
            shown.pictures[name] = _encoded(_blank_like(pixels), name)
            if name.startswith(NOTES):
                del shown.pictures[name]
        elif view.mean() < _WHOLLY_INSIDE:
            shown.cut.append(name)
            may_shrink = name in kinds or (name.startswith(NOTES) and name not in marked)
            shown.pictures[name] = _encoded(_cut(pixels, view, may_shrink), name)


def _is_known(name: str, front_is_bare: bool) -> bool:
    """Whether a picture is safe by its origin. One of an unknown origin is not."""
    is_harmless = _NOT_OF_THE_CASE.match(name) or _NUMBERS_OF_THE_FRONT.match(name)
    return bool(is_harmless or (front_is_bare and _CUT_FROM_THE_FRONT.match(name)))


def _canvas(pixels: np.ndarray, record: Record) -> np.ndarray | None:
    """uint8, height × width, 1 on the canvas; None if the front shows nothing else."""
    found = [each for each in (_straight_canvas(pixels, record), rounded_canvas(pixels)) if each is not None]
    return np.minimum.reduce(found) if found else None


def _straight_canvas(pixels: np.ndarray, record: Record) -> np.ndarray | None:
    front = record.front
    found = find_canvas(
        pixels, front.width_cm / front.height_cm if front.width_cm and front.height_cm else None
    )
    if not found or found.surround_share < _LEAST_SURROUND[front.rectified]:
        return None
    if not found.alone:
        raise DossierError(
            f"No copy was written: {front.file} seems to show a room with several pictures. Give the work’s "
            f"corners (`dossier corners`) and build again, or show it whole with --show {front.file}."
        )
    return cv2.fillConvexPoly(np.zeros(pixels.shape[:2], np.uint8), found.corners.round().astype(np.int32), 1)


def _canvas_in(pixels: np.ndarray, kind: str | None, front: _Front) -> np.ndarray | str:
    """uint8, height × width, 1 where RGB `pixels` show the painted front; or why they may not be shown.

    `kind` is what a plate's name calls it. Without one, it may be a letter that reproduces the work.
    """
    if kind == "back":
        return "it is named as the back"
    likeness = compare_studies(study(pixels), front.study)
    if likeness.transform is None:
        return "it is not seen to show the painted front"
    if likeness.mirrored:
        return "it shows the design in reverse, as the back may"
    size, flags = pixels.shape[1::-1], cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    inside = cv2.warpPerspective(front.canvas, likeness.transform, size, flags=flags)
    if not inside.any():
        return "it is not seen to show the painted front"
    if kind == "other" and (likeness.relation != "same-object" or inside.mean() < _MOSTLY_INSIDE):
        return "neither its name nor its brushwork shows it to be the painted front alone"
    expected = cv2.warpPerspective(
        front.pixels, likeness.transform, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    if _is_covered(*(_cropped(each, inside) for each in (pixels, expected, inside))):
        return "something in it differs from the front, and may lie over it"
    return inside


def _is_covered(pixels: np.ndarray, expected: np.ndarray, inside: np.ndarray) -> bool:
    """Whether two aligned RGB views in like light differ in one patch, as by a label, a hand or a caption."""
    seen, due = (cv2.blur(shrink(each, _GLANCE_PX), (3, 3)).astype(np.float32) for each in (pixels, expected))
    within = cv2.erode(resized(inside, *seen.shape[:2]), np.ones((5, 5)), borderValue=0) > 0
    if not within.any():
        return False
    terms = np.dstack([due, np.ones(due.shape[:2], np.float32)])
    fitted = within
    for _ in range(3):  # each fit of the colours leaves out what the last one explained worst
        departure = np.abs(seen - terms @ np.linalg.lstsq(terms[fitted], seen[fitted])[0]).mean(axis=2)
        fitted = within & (departure <= np.quantile(departure[within], 0.6))
    if np.median(departure[within]) > _SAME_LIGHT_LEVELS:
        return False
    differs = (within & (departure > _COVERED_LEVELS)).astype(np.uint8)
    words = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, np.ones((5, 9)))  # letters join up
    areas = cv2.connectedComponentsWithStats(words)[2][1:, cv2.CC_STAT_AREA]
    return bool(areas.max(initial=0) > _COVERED_SHARE * within.sum())


def _cut(pixels: np.ndarray, inside: np.ndarray, may_shrink: bool) -> np.ndarray:
    """A picture that others are drawn over must keep its size."""
    reach = 2 * round(_MARGIN * max(cv2.boundingRect(inside)[2:])) + 1
    safe = cv2.erode(inside, np.ones((reach, reach)))
    blanked = _blanked(pixels, safe)
    return _cropped(blanked, safe) if may_shrink and safe.any() else blanked


def _cropped(pixels: np.ndarray, inside: np.ndarray) -> np.ndarray:
    left, top, width, height = cv2.boundingRect(inside)
    return np.ascontiguousarray(pixels[top : top + height, left : left + width])


def _blanked(pixels: np.ndarray, inside: np.ndarray) -> np.ndarray:
    return np.where(inside[..., None] > 0, pixels, np.uint8(_BLANK))


def _blank_like(pixels: np.ndarray) -> np.ndarray:
    blank, (height, width) = np.full_like(pixels, _BLANK), pixels.shape[:2]
    scale = width / 260
    place, weight = (round(0.24 * width), round(height / 2 + 10 * scale)), max(1, round(scale))
    return cv2.putText(blank, "withheld", place, cv2.FONT_HERSHEY_SIMPLEX, scale, (_BLANK_INK,) * 3, weight)


def _encoded(pixels: np.ndarray, name: str) -> bytes:
    return to_png(pixels) if name.endswith(".png") else to_jpeg(pixels, max(pixels.shape))
