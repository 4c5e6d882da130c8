"""Two images laid one on the other.

A *warp* is a 3 × 3 homography from (x, y) in one image to the other, in shares of each one's width and
height, so that it holds at any resolution. A *side* is the square root of an area in pixels.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from dossier.imaging.pictures import resized, shrink

WITHOUT_FRAME = 0.76
"""Of an image's width and height: outside it there may be a frame, a ruler or a caption."""

CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_EDGE_MIDDLES = np.array([[0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]])
_LEAST_SHARED = 0.3  # of the image that shows less
_MOST_STRETCH = 2.2
_MOST_PERSPECTIVE = 2  # the far corner's distance over the near one's
_MOST_ELONGATION = 40
_LEAST_BREADTH = 0.6  # of an overlay's side, so that a frieze still holds a few rows of patches


def side_of(image: np.ndarray) -> float:
    return math.sqrt(image.shape[0] * image.shape[1])


def reduced(image: np.ndarray, side: float) -> np.ndarray:
    """The image with at most as many pixels as a square of this side."""
    return shrink(image, round(max(image.shape[:2]) * side / side_of(image)))


def blurred(values: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(values, (0, 0), sigma)


def to_pixels(shape: tuple[int, ...]) -> np.ndarray:
    """The 3 × 3 map from shares to an image's pixels, whose centres are whole numbers."""
    return np.array([[shape[1], 0, -0.5], [0, shape[0], -0.5], [0, 0, 1]])


def to_warp(transform: np.ndarray, first_shape: tuple[int, ...], second_shape: tuple[int, ...]) -> np.ndarray:
    """The warp of a 3 × 3 transform between the pixels of two images."""
    return np.linalg.inv(to_pixels(second_shape)) @ transform @ to_pixels(first_shape)


def to_transform(warp: np.ndarray, first_shape: tuple[int, ...], second_shape: tuple[int, ...]) -> np.ndarray:
    """The 3 × 3 transform between the pixels of two images that a warp stands for. It ends in 1."""
    transform = to_pixels(second_shape) @ warp @ np.linalg.inv(to_pixels(first_shape))
    return transform / transform[2, 2]


def to_box(left: float, top: float, width: float, height: float) -> np.ndarray:
    """The 3 × 3 map from shares of a box to the units that it is given in."""
    return np.array([[width, 0, left], [0, height, top], [0, 0, 1]], float)


def carry(points: np.ndarray, transform: np.ndarray) -> np.ndarray:
    """Where a 3 × 3 transform takes n × 2 points."""
    moved = points @ transform[:, :2].T + transform[:, 2]
    return moved[:, :2] / moved[:, 2:]


def gap(first: np.ndarray, second: np.ndarray) -> float:
    """How far apart two warps to one image lay it, in shares of that image."""
    places = 0.2 + 0.6 * CORNERS
    return float(np.linalg.norm(carry(places, second @ np.linalg.inv(first)) - places, axis=1).mean())


class Pyramid:
    """A grey or RGB image that can be read on any grid without aliasing."""

    def __init__(self, image: np.ndarray) -> None:
        self.image = image
        self._halves = {0: image}  # by number, so that several threads may read one pyramid

    def halved(self, times: int) -> np.ndarray:
        if times not in self._halves:
            larger = self.halved(times - 1)
            self._halves[times] = resized(larger, *(math.ceil(length / 2) for length in larger.shape[:2]))
        return self._halves[times]

    def read(self, to_shares: np.ndarray, shape: tuple[int, int], zoom: float) -> np.ndarray:
        """The image on a grid with `zoom` pixels to each of its own. `to_shares` places the grid's pixels."""
        halvings = max(0, math.floor(math.log2(0.8 / zoom)))
        image, zoom = self.halved(halvings), zoom * 2**halvings
        if zoom < 0.9:
            image = cv2.GaussianBlur(image, (0, 0), 0.4 * math.sqrt(zoom**-2 - 1))
        return cv2.warpPerspective(
            image,
            to_pixels(image.shape) @ to_shares,
            shape[::-1],
            flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )


@dataclass(frozen=True)
class Overlay:
    """Both images on one grid of pixels."""

    first: np.ndarray
    second: np.ndarray
    inside: np.ndarray
    """True where both have a pixel."""
    to_first: np.ndarray
    """3 × 3, from the grid's pixels to shares of the first image."""


@dataclass(frozen=True)
class Overlap:
    """What two images both show."""

    first: Pyramid
    second: Pyramid
    warp: np.ndarray
    box: np.ndarray
    """3 × 3, from shares of the box round what they share to shares of the first image."""
    sizes: np.ndarray
    """2 × 2: the box's width and height, in the pixels of each image."""

    @property
    def sides(self) -> np.ndarray:
        """The box's side in each image."""
        return np.sqrt(self.sizes.prod(1))

    def part(self, left: float, top: float, width: float, height: float) -> "Overlap":
        """The same, with a smaller box, given in shares of this one."""
        box = self.box @ to_box(left, top, width, height)
        return replace(self, box=box, sizes=self.sizes * [width, height])

    def inner(self) -> "Overlap":
        """The part that a very wide frame would leave."""
        return self.part(0.2, 0.2, 0.6, 0.6)

    def nudged(self, laid: Overlay, nudge: np.ndarray) -> "Overlap":
        """With the warp corrected by a 3 × 3 map of an overlay's pixels, unless that would spoil it."""
        warp = self.warp @ laid.to_first @ nudge @ np.linalg.inv(laid.to_first)
        return overlap(self.first, self.second, warp) or self

    def overlay(self, side: float) -> Overlay:
        """The box, drawn at this side."""
        proportions = self.sizes[0] / self.sides[0]
        side *= max(1, _LEAST_BREADTH / proportions.min())
        width, height = (round(length) for length in side * proportions)
        to_first = self.box @ np.linalg.inv(to_pixels((height, width)))
        to_second = self.warp @ to_first
        inside = cv2.warpPerspective(
            np.ones(self.second.image.shape[:2], np.uint8),
            to_pixels(self.second.image.shape) @ to_second,
            (width, height),
            flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
        )
        first = self.first.read(to_first, (height, width), side / self.sides[0])
        second = self.second.read(to_second, (height, width), side / self.sides[1])
        return Overlay(first, second, inside > 0, to_first)


def overlap(first: Pyramid, second: Pyramid, warp: np.ndarray) -> Overlap | None:
    """None if the images share little under this warp, or if no camera or copyist would warp so."""
    box = _shared_box(warp)
    if box is None:
        return None
    in_first, in_second = to_pixels(first.image.shape) @ box, to_pixels(second.image.shape) @ warp @ box
    distances = CORNERS @ in_second[2, :2] + in_second[2, 2]
    if distances.max() >= _MOST_PERSPECTIVE * distances.min():
        return None
    ends = np.array([carry(_EDGE_MIDDLES, in_first), carry(_EDGE_MIDDLES, in_second)])
    axes = ends[:, 1::2] - ends[:, ::2]
    sizes = np.linalg.norm(axes, axis=2)
    stretch = np.linalg.cond(np.linalg.solve(*axes))
    if stretch > _MOST_STRETCH or sizes[0].max() > _MOST_ELONGATION * sizes[0].min():
        return None
    return Overlap(first, second, warp, box, sizes)


def _shared_box(warp: np.ndarray) -> np.ndarray | None:
    if np.linalg.matrix_rank(warp) < 3:
        return None
    back = np.linalg.inv(warp)
    if (CORNERS @ back[2, :2] + back[2, 2]).min() <= 0:  # a corner lies behind the camera
        return None
    outline = cv2.convexHull(carry(CORNERS, back).astype(np.float32))
    area, shared = cv2.intersectConvexConvex(outline, CORNERS)
    if area <= _LEAST_SHARED * min(1, cv2.contourArea(outline)):
        return None
    (left, top), (right, bottom) = shared.reshape(-1, 2).min(0), shared.reshape(-1, 2).max(0)
    return to_box(left, top, right - left, bottom - top)
