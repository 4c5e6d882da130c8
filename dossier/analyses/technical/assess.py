"""Laying each plate on the front, and cutting the pictures that the dossier shows of it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

import cv2
import numpy as np

from dossier.analyses.technical import departures
from dossier.analyses.technical.layer import Layer, from_box
from dossier.analyses.technical.result import (
    FOLDER,
    WHOLE,
    Aligned,
    Box,
    Proposal,
    Region,
    RegionView,
    Technical,
    Unaligned,
)
from dossier.cache import cached_bytes
from dossier.case.folder import Case
from dossier.case.paths import relative_name
from dossier.case.plates import Plate
from dossier.files import sha256
from dossier.imaging import alignment
from dossier.imaging.alignment.edges import without_bars
from dossier.imaging.alignment.overlay import CORNERS, Pyramid, carry, to_pixels, to_transform
from dossier.imaging.decode import image_size, load_image
from dossier.imaging.masks import to_canvas
from dossier.imaging.pictures import Pictures, shrink, to_png
from dossier.software import code_version
from dossier.threads import THREADS, in_order, serial_algebra

_MOST_PIXELS = 25_000_000
_LAYER_PX, _DETAIL_PX, _REGION_PX = 2400, 1400, 900
_DEPARTURES_PX, _RETOUCHING_PX, _MASK_PX = 600, 1400, 2048
_DETAIL = 0.45  # of the canvas: an image that shows less is set beside its own part of the front
_LEAST_OF_REGION = 0.5

_REASONS: dict[alignment.Refusal, str] = {
    "no fit": "No place on the front was found at which its edges agree.",
    "several fits": "Its edges agree with the front in more than one way.",
    "points disagree": "The matching points in the case file do not agree on one place.",
}


def assess(case: Case, *, reuse: bool) -> tuple[Technical, Pictures]:
    """With `reuse`, a plate that was placed before is not sought again."""
    with serial_algebra():
        table = _LightTable(case, alignment.View(case.photograph.load(_MOST_PIXELS)), reuse)
        for sought in in_order(table.seek, case.plates_to_align, THREADS):
            table.lay(sought)
        return Technical(tuple(table.aligned), tuple(table.unaligned), table.regions()), table.pictures


@dataclass(frozen=True)
class _Placed:
    plate: Plate
    image: alignment.View
    placement: alignment.Placement


@dataclass
class _LightTable:
    """The front, and what has been laid on it so far. Only a few plates are in memory at a time."""

    case: Case
    front: alignment.View
    reuse: bool
    aligned: list[Aligned] = field(default_factory=list)
    unaligned: list[Unaligned] = field(default_factory=list)
    region_views: list[tuple[int, RegionView]] = field(default_factory=list)
    pictures: Pictures = field(default_factory=dict)

    def seek(self, plate: Plate) -> _Placed | Unaligned:
        """Several threads may do this at once. A plate that is known not to align is not even decoded."""
        image = cache(lambda: alignment.View(load_image(plate.path, _MOST_PIXELS)))
        found = self._placement(plate, image)
        if isinstance(found, alignment.Placement):
            return _Placed(plate, image(), found)
        return Unaligned(relative_name(plate.path, self.case.folder), sha256(plate.path), _REASONS[found])

    def lay(self, sought: _Placed | Unaligned) -> None:
        if isinstance(sought, Unaligned):
            self.unaligned.append(sought)
            return
        plate, image, placed = sought.plate, sought.image, sought.placement
        outline, canvas_px = alignment.outline(image, placed), self._front.canvas_px
        layer = Layer(Pyramid(image.pixels), placed.warp, outline, canvas_px)
        box = tuple(np.r_[outline.min(0), outline.max(0)].clip(0, 1).round(4).tolist())
        name, size = str(len(self.aligned) + 1), self.case.size
        is_detail = layer.share_of(WHOLE) < _DETAIL
        for number, region in enumerate(self._boxes, 1):
            if layer.share_of(region) >= _LEAST_OF_REGION:
                picture = self._keep(f"region-{number}-{name}.jpg", layer.jpeg(region, _REGION_PX))
                self.region_views.append((number, RegionView(len(self.aligned), picture)))
        transform = to_transform(placed.warp, canvas_px, image_size(plate.path))
        diagonal_mm = size and 10 * float(np.hypot(size.height_cm, size.width_cm))
        found = Aligned(
            file=relative_name(plate.path, self.case.folder),
            sha256=sha256(plate.path),
            basis="edges" if not plate.points else "points and edges" if placed.tried else "points",
            mirrored=placed.mirrored,
            transform=tuple(tuple(float(f"{value:.7g}") for value in row) for row in transform),
            residual=round(placed.residual, 5),
            residual_mm=round(placed.residual * diagonal_mm, 2) if diagonal_mm else None,
            agreeing=placed.agreeing,
            tried=placed.tried,
            outline=tuple((x, y) for x, y in outline.round(4).tolist()),
            box=box,
            picture=self._keep(f"{name}.jpg", layer.jpeg(box, _DETAIL_PX if is_detail else _LAYER_PX)),
            departures=self._keep(f"{name}-departures.png", self._departures(layer, box, plate.kind)),
            front=self._keep(f"{name}-front.jpg", self._front.jpeg(box, _DETAIL_PX)) if is_detail else "",
            proposal=self._proposal(layer, box, name) if plate.kind == "ultraviolet" else None,
        )
        self.aligned.append(found)

    def regions(self) -> tuple[Region, ...]:
        return tuple(
            Region(
                box,
                self._keep(f"region-{number}.jpg", self._front.jpeg(box, _REGION_PX)),
                tuple(view for region, view in self.region_views if region == number),
            )
            for number, box in enumerate(self._boxes, 1)
        )

    @cached_property
    def _front(self) -> Layer:
        return Layer(Pyramid(self.front.pixels), np.eye(3), CORNERS, self.case.photograph.canvas_px())

    @cached_property
    def _to_canvas(self) -> np.ndarray:
        return to_canvas(self.case.front, self.case.facts.corners)

    @cached_property
    def _boxes(self) -> list[Box]:
        return [tuple((np.array(region.box) / 100).round(5).tolist()) for region in self.case.facts.regions]

    def _keep(self, name: str, picture: bytes) -> str:
        self.pictures[FOLDER + name] = picture
        return FOLDER + name

    def _placement(
        self, plate: Plate, image: Callable[[], alignment.View]
    ) -> alignment.Placement | alignment.Refusal:
        def find() -> bytes:
            if plate.points:
                points = np.array(plate.points)
                on_plate = points[:, 2:] / image_size(plate.path)[::-1]
                pairs = np.stack([carry(points[:, :2], self._to_canvas), on_plate], 1)
                found = alignment.place_by_points(self.front, image(), pairs)
            else:
                found = alignment.place(self.front, image())
            plain = found if isinstance(found, str) else vars(found) | {"warp": found.warp.tolist()}
            return json.dumps(plain).encode()

        case = self.case
        key = (
            code_version(),
            sha256(case.front),
            case.facts.corners,
            case.size,
            sha256(plate.path),
            plate.points,
        )
        plain = json.loads(cached_bytes("placements", key, find) if self.reuse else find())
        return alignment.Placement(np.array(plain.pop("warp")), **plain) if isinstance(plain, dict) else plain

    def _both(self, layer: Layer, box: Box, most_px: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The front, the layer and where they overlap, on the grid of the coarser, without the very edge."""
        shape = min(each.shape_for(box, most_px) for each in (self._front, layer))
        (front, _), (pixels, inside) = (each.read(box, shape) for each in (self._front, layer))
        inner = cv2.erode(inside.astype(np.uint8), np.ones((5, 5), np.uint8), borderValue=0) > 0
        return front, pixels, inner if inner.any() else np.ones_like(inner)

    def _departures(self, layer: Layer, box: Box, kind: str) -> bytes:
        front, pixels, inside = self._both(layer, box, _DEPARTURES_PX)
        return to_png(
            departures.departures(front, without_bars(pixels) if kind == "x-ray" else pixels, inside)
        )

    def _proposal(self, layer: Layer, box: Box, name: str) -> Proposal | None:
        areas = 255 * departures.retouching(*self._both(layer, box, _RETOUCHING_PX)).astype(np.uint8)
        if not areas.any():
            return None
        height, width = image_size(self.case.front)
        scale = min(1, _MASK_PX / max(height, width))
        shape = round(height * scale), round(width * scale)
        from_mask = self._to_canvas @ np.diag([width, height, 1]) @ np.linalg.inv(to_pixels(shape))
        to_areas = to_pixels(areas.shape) @ np.linalg.inv(from_box(box)) @ from_mask
        mask = to_png(cv2.warpPerspective(areas, to_areas, shape[::-1], flags=cv2.WARP_INVERSE_MAP))
        return Proposal(
            picture=self._keep(f"proposed-mask-{name}.png", mask),
            sha256=sha256(mask),
            share=round(float(areas.mean() / 255 * np.linalg.det(from_box(box))), 4),
            shown=self._keep(f"{name}-darker.png", to_png(shrink(areas, _REGION_PX))),
        )
