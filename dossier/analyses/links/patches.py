"""DINOv2's view of a figure: grey, at one size whatever its size in the picture, and inside its mask."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dossier.analyses.links import networks
from dossier.analyses.links.index_file import LAYOUT_SIZE
from dossier.analyses.links.matching import Patches
from dossier.imaging.pictures import resized

TURNS = 12
"""The network is only tolerant of small turns, so a questioned figure is shown to it at this many."""

_PATCH = 14
_PATCHES_A_FIGURE = 150
_LONGEST_SPAN = 40  # patches; it bounds the work on a thin, sprawling figure
_NOISE = ((20, 16), (14, 24))
_POSITIONAL_DIRECTIONS = 8
_ZONES = (np.arange(-1, 2)[:, None] * 1j + np.arange(-1, 2)).ravel()


@dataclass(frozen=True)
class _Crop:
    pixels: np.ndarray
    inside: np.ndarray
    cells: np.ndarray
    places: np.ndarray


def upright_patches(figures: Sequence[tuple[np.ndarray, np.ndarray]]) -> list[Patches]:
    """The patches of each (picture, polygon), as it stands."""
    return _described(
        [crop for picture, polygon in figures for crop in _crops(picture, polygon, [(0, False)])]
    )


def views(picture: np.ndarray, polygon: np.ndarray) -> tuple[list[Patches], list[Patches]]:
    """The patches of a figure at each of `TURNS`, upright first; and the same in a mirror."""
    poses = [(2 * np.pi * turn / TURNS, mirrored) for mirrored in (False, True) for turn in range(TURNS)]
    described = _described(_crops(picture, polygon, poses))
    return described[:TURNS], described[TURNS:]


def layout(patches: Patches) -> np.ndarray:
    """A short unit vector of what lies in each ninth of the figure. Like figures have like layouts."""
    offsets = patches.cells - patches.cells.mean()
    offsets = offsets / (np.abs(offsets).mean() + 1e-6)
    weights = np.exp(-2 * np.abs(offsets - _ZONES[:, None]) ** 2).astype(np.float32)
    pooled = (weights @ patches.features).ravel()
    return _unit(pooled @ _projection(len(pooled)))


def _crops(picture: np.ndarray, polygon: np.ndarray, poses: Sequence[tuple[float, bool]]) -> list[_Crop]:
    span = 2 * cv2.minEnclosingCircle(polygon)[1]
    pitch = max(np.sqrt(cv2.contourArea(polygon) / _PATCHES_A_FIGURE), span / _LONGEST_SPAN)
    # Archive photographs and drawings have no colour, so no figure is judged by it.
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    if (reduction := _PATCH / pitch / max(grey.shape)) < 1:
        grey = resized(grey, *(max(1, round(side * reduction)) for side in grey.shape))
    return [_crop(grey, polygon.astype(float), pitch, angle, mirrored) for angle, mirrored in poses]


def _crop(grey: np.ndarray, polygon: np.ndarray, pitch: float, angle: float, mirrored: bool) -> _Crop:
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    axes = turn @ np.diag([-1 if mirrored else 1, 1])
    on_grid = polygon @ axes.T / pitch
    low, high = on_grid.min(axis=0), on_grid.max(axis=0)
    size = (high - low).astype(int) + 2
    origin = (low + high - size) / 2

    to_picture = axes.T * pitch * max(grey.shape)
    to_pixels = np.c_[to_picture / _PATCH, to_picture @ (origin + 0.5 / _PATCH) - 0.5]
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(grey, to_pixels, size * _PATCH, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    mask = cv2.fillPoly(
        np.zeros_like(pixels), [np.rint((on_grid - origin) * _PATCH - 0.5).astype(np.int32)], 255
    )
    cover = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
    inside = cover >= min(128, cover.max())
    cells = np.argwhere(inside)[:, ::-1]
    places = (cells + 0.5 + origin) * pitch @ axes
    as_complex = np.array([1, 1j])
    return _Crop(np.dstack([pixels] * 3), inside.ravel(), cells @ as_complex, places @ as_complex)


def _described(crops: Sequence[_Crop]) -> list[Patches]:
    described = []
    for crop, features in zip(crops, networks.describe_patches([crop.pixels for crop in crops]), strict=True):
        inside = _centred(features[crop.inside])
        distinctive = _unit(inside - inside @ _positional().T @ _positional())
        described.append(
            Patches(distinctive, crop.cells.astype(np.complex64), crop.places.astype(np.complex64))
        )
    return described


def _centred(features: np.ndarray) -> np.ndarray:
    """What all of a figure's patches share is its medium and its photograph, not its design."""
    return _unit(features) - _unit(features).mean(axis=0)


@functools.cache
def _positional() -> np.ndarray:
    """The directions in which features tell where a patch lies in the crop, whatever it shows.

    They are most of what varies over an image of pure noise. Left in, they would make any two crops agree
    patch for patch, and a figure disagree with a part of itself.
    """
    random = np.random.RandomState(0)
    noise = [random.randint(0, 256, (rows * _PATCH, columns * _PATCH), np.uint8) for rows, columns in _NOISE]
    described = networks.describe_patches([np.dstack([each] * 3) for each in noise])
    spread = np.vstack([_centred(features) for features in described])
    return np.linalg.svd(spread, full_matrices=False)[2][:_POSITIONAL_DIRECTIONS]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


@functools.cache
def _projection(length: int) -> np.ndarray:
    """Indexes outlive NumPy versions, and only `RandomState` promises the same numbers in all of them."""
    return np.random.RandomState(0).standard_normal((length, LAYOUT_SIZE)).astype(np.float32)
