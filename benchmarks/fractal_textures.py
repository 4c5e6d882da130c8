"""Random textures for testing the comparison of fractal maps. Each is one process, drawn afresh by seed.

`contrast` multiplies a texture's amplitude, and `fineness` divides its grain (or its Hurst exponent).
"""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from dossier.imaging.brownian import brownian_surface

Texture = Callable[[np.random.Generator, int, float], np.ndarray]

_FIELD_STEP = 16


def brownian_image(shape: tuple[int, int], hurst: float, seed: int) -> np.ndarray:
    """A uint8 colour image: three independent surfaces, each stretched over the levels 0 to 255."""
    surfaces = [brownian_surface(shape, hurst, 3 * seed + channel) for channel in range(3)]
    stretched = [(surface - surface.min()) * (255 / np.ptp(surface)) for surface in surfaces]
    return np.dstack(stretched).round().astype(np.uint8)


def _blur(noise: np.ndarray, down: float, across: float) -> np.ndarray:
    """White noise smoothed by Gaussians of these widths, at its former variance."""
    kernels = [cv2.getGaussianKernel(2 * int(3 * width) + 3, width) for width in (across, down)]
    return cv2.sepFilter2D(noise, -1, *(kernel / np.linalg.norm(kernel) for kernel in kernels))


def _grain(rng: np.random.Generator, side: int, width: float) -> np.ndarray:
    noise = rng.integers(0, 256, (side, side, 3), np.uint8).astype(np.float32)
    return _blur((noise - 127.5) / 73.9, width, width)


def _spread(cells: np.ndarray, side: int) -> np.ndarray:
    return cv2.resize(cells.astype(np.float32), (side, side), interpolation=cv2.INTER_LINEAR)[..., None]


def _field(rng: np.random.Generator, side: int, down: float, across: float) -> np.ndarray:
    """A smooth stationary field of unit variance, cut from a larger one so that it does not wrap round."""
    margin, cells = int(3 * max(down, across) / _FIELD_STEP) + 2, side // _FIELD_STEP
    noise = rng.standard_normal((cells + 2 * margin,) * 2, np.float32)
    smooth = _blur(noise, down / _FIELD_STEP, across / _FIELD_STEP)
    return _spread(smooth[margin:-margin, margin:-margin], side)


def even(rng: np.random.Generator, side: int, fineness: float, grain: float) -> np.ndarray:
    return 30 * _grain(rng, side, grain / fineness)


def varying(
    rng: np.random.Generator, side: int, fineness: float, reach: tuple[int, int], depth: float
) -> np.ndarray:
    """Grain whose amplitude wanders by `depth` over distances of `reach` px."""
    return even(rng, side, fineness, 2) * np.exp(depth * _field(rng, side, *reach))


def patchy(rng: np.random.Generator, side: int, fineness: float) -> np.ndarray:
    """Grain with sharp-edged calm patches on about a sixth of it."""
    return even(rng, side, fineness, 2) * np.where(_field(rng, side, 64, 64) > 1, np.float32(0.4), 1)


def drifting(rng: np.random.Generator, side: int, fineness: float) -> np.ndarray:
    """Grain whose amplitude is a Brownian surface, fixed at one corner: each image has its own level."""
    cells = side // _FIELD_STEP
    walk = brownian_surface((cells, cells), 0.3, int(rng.integers(2**32)))
    return even(rng, side, fineness, 2) * np.exp(0.05 * _spread(walk - walk[0, 0], side))


def brownian(rng: np.random.Generator, side: int, fineness: float, hurst: float) -> np.ndarray:
    surface = brownian_surface((side, side), hurst / fineness, int(rng.integers(2**32)))
    return 45 / side ** (hurst / fineness) * surface[..., None]


def banded(rng: np.random.Generator, side: int, fineness: float) -> np.ndarray:
    """Grain that varies only from top to bottom, like a landscape."""
    return even(rng, side, fineness, 2) * np.exp(0.2 * _field(rng, side, 100, 100)[:, :1])


def layered(rng: np.random.Generator, side: int, fineness: float) -> np.ndarray:
    """Grain that varies over a short distance and, half as much, over a long one."""
    return varying(rng, side, fineness, (30, 30), 0.15) * np.exp(0.075 * _field(rng, side, 120, 120))


# Each with the side of its images in px. A field's correlation falls to 1/e at twice its `reach`.
TEXTURES: dict[str, tuple[Texture, int]] = {
    "fine grain": (partial(even, grain=1.2), 768),
    "coarse grain": (partial(even, grain=5), 768),
    "varying over 100 px": (partial(varying, reach=(50, 50), depth=0.12), 1024),
    "varying over 180 px": (partial(varying, reach=(90, 90), depth=0.2), 768),
    "varying over 300 px": (partial(varying, reach=(150, 150), depth=0.2), 1024),
    "varying over 260 px": (partial(varying, reach=(130, 130), depth=0.06), 1536),
    "streaked": (partial(varying, reach=(30, 200), depth=0.2), 768),
    "banded": (banded, 768),
    "patchy": (patchy, 768),
    "layered": (layered, 768),
    "drifting": (drifting, 768),
    "Brownian, H 0.3": (partial(brownian, hurst=0.3), 512),
    "Brownian, H 0.5": (partial(brownian, hurst=0.5), 512),
    "Brownian, H 0.7": (partial(brownian, hurst=0.7), 512),
}


def draw(name: str, seed: int, contrast: float = 1, fineness: float = 1) -> np.ndarray:
    texture, side = TEXTURES[name]
    levels = texture(np.random.default_rng([seed, *name.encode()]), side, fineness)
    return np.clip(contrast * levels + 128, 0, 255).astype(np.uint8)
