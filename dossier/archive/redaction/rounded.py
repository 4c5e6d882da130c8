"""The outline of an oval, round or arched work, whose corners in any photograph are frame or wall."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from dossier.imaging.pictures import shrink

_SIDE_PX = 200
_DIRECTIONS = 24
_POINTS = np.linspace(0, 2 * np.pi, 64, endpoint=False)
"""Angles around an ellipse, clockwise from its right. The second half is the top."""
_LEAST_EDGE = 1.5  # Lab levels a pixel
_ACROSS_TO_ALONG = 3
_LEAST_SIZE, _LEAST_CURVE, _MOST_OFF_CENTRE = 0.55, 0.3, 0.1
"""Shares of the picture's sides. A smaller or a sidelong arch is one that is painted."""
_LEAST_SEEN = {"oval": 0.72, "arch": 0.9, "side": 0.8}
_MARGIN_PX = 2


@dataclass(frozen=True, order=True)
class _Ellipse:
    """In pixels of the reduced picture."""

    seen: float
    """The share of its outline along which an edge runs."""
    half_width: int
    half_height: int
    x: int
    y: int


def rounded_canvas(pixels: np.ndarray) -> np.ndarray | None:
    """uint8, height × width, 1 within a large oval or arch in RGB `pixels`; None if neither is seen."""
    edges = _edges(shrink(pixels, _SIDE_PX))
    if min(edges.shape[1:]) < _SIDE_PX / 8:
        return None
    ovals, arches = zip(*_ellipses(edges), strict=True)
    rows, columns = (
        np.linspace(0, small, full, endpoint=False, dtype=np.float32)
        for small, full in zip(edges.shape[1:], pixels.shape[:2], strict=True)
    )
    least_height = _LEAST_SIZE * edges.shape[1]
    oval = max(each for each in ovals if 2 * each.half_height >= least_height)
    for arch in sorted(arches, reverse=True):
        if arch.seen > _LEAST_SEEN["arch"] > oval.seen and (foot := _foot(arch, edges)):
            return _within(arch, np.minimum(rows, arch.y), columns) * (rows < foot)[:, None]
    return _within(oval, rows, columns) if oval.seen >= _LEAST_SEEN["oval"] else None


def _edges(pixels: np.ndarray) -> np.ndarray:
    """uint8, directions × height × width: 1 near an edge that faces that way, from the right clockwise."""
    lab = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).astype(np.float32), (0, 0), 0.7)
    down, right = np.gradient(lab, axis=(0, 1))
    angles = np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS
    powers = (((right * np.cos(angle) + down * np.sin(angle)) ** 2).sum(axis=2) for angle in angles)
    across = np.sqrt([cv2.GaussianBlur(power, (0, 0), 1.2) for power in powers])
    along = np.roll(across, _DIRECTIONS // 2, axis=0)
    is_edge = ((across > _LEAST_EDGE) & (across > _ACROSS_TO_ALONG * along)).astype(np.uint8)
    upright = np.abs(np.cos(angles)) > np.abs(np.sin(angles))
    is_edge[upright, :, :1] = is_edge[upright, :, -1:] = 1  # where the work touches the picture's border
    is_edge[~upright, :1] = is_edge[~upright, -1:] = 1
    return np.array([cv2.dilate(each, np.ones((3, 3))) for each in is_edge])


def _ellipses(edges: np.ndarray) -> Iterator[tuple[_Ellipse, _Ellipse]]:
    """For each size, the best place for a whole upright ellipse, and for its top half."""
    height, width = edges.shape[1:]
    padded = np.pad(edges, ((0, 0), (0, 1), (0, 1)), mode="edge")
    half_widths = range(width // 2, int(_LEAST_SIZE * width / 2), -2)
    for a, b in product(half_widths, range(height // 2, int(_LEAST_CURVE * height / 2), -2)):
        facing = np.arctan2(a * np.sin(_POINTS), b * np.cos(_POINTS)) * _DIRECTIONS / np.pi
        tops, lefts = b + b * np.sin(_POINTS), a + a * np.cos(_POINTS)
        places = np.rint([facing, tops, lefts]).astype(int).T.tolist()
        rows, columns = height - 2 * b + 1, width - 2 * a + 1
        seen = np.array([padded[way % _DIRECTIONS, y : y + rows, x : x + columns] for way, y, x in places])
        yield _best(seen, a, b), _best(seen[len(seen) // 2 :], a, b)


def _best(seen: np.ndarray, half_width: int, half_height: int) -> _Ellipse:
    """`seen` is points × the top × the left of the ellipse's box."""
    counts = seen.sum(axis=0, dtype=np.uint8)
    top, left = map(int, np.unravel_index(counts.argmax(), counts.shape))
    return _Ellipse(counts.max() / len(seen), half_width, half_height, left + half_width, top + half_height)


def _foot(arch: _Ellipse, edges: np.ndarray) -> int:
    """The row at which the sides below an arch end; 0 if they make no arched work."""
    height, width = edges.shape[1:]
    left, right = arch.x - arch.half_width, arch.x + arch.half_width
    upright = np.pad(edges[0], ((0, 0), (_MARGIN_PX + 1, _MARGIN_PX + 1)), constant_values=1)
    sides = [upright[arch.y :, x : x + 2 * _MARGIN_PX + 3].max(axis=1) for x in (left, min(right, width - 1))]
    length = int(np.cumsum(np.minimum(*sides) - _LEAST_SEEN["side"]).argmax()) + 1
    is_small = length < arch.half_width / 2 or arch.half_height + length < _LEAST_SIZE * height
    if is_small or abs(arch.x / width - 0.5) > _MOST_OFF_CENTRE:
        return 0
    return height if arch.y + length >= height else arch.y + length - 2 * _MARGIN_PX


def _within(ellipse: _Ellipse, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """uint8, rows × columns, which are places in the reduced picture."""
    down = (rows - ellipse.y) / (ellipse.half_height - _MARGIN_PX)
    across = (columns - ellipse.x) / (ellipse.half_width - _MARGIN_PX)
    return (down[:, None] ** 2 + across**2 <= 1).astype(np.uint8)
