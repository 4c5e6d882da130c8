"""Edges, whichever side of them is the lighter: what a painting keeps in every kind of light."""

import cv2
import numpy as np
import scipy

from dossier.imaging.alignment.overlay import Overlay, blurred, side_of
from dossier.imaging.alignment.patches import Patches, correlate

_FAINT = 0.5  # of an image's mean steepness: what is fainter is not brought up to full contrast
_USUAL_SPREAD = 0.7  # the log of the power that a frequency may have over others as fine
_SINKING = 0.75
_FLAT = 24  # grey levels; JPEG leaves ripples in a plain margin
_FRINGE = 2  # pixels
_MEAN_OF_COLOURS = np.full((1, 3), 1 / 3)


def edge_map(pixels: np.ndarray) -> np.ndarray:
    """Of RGB pixels, height × width × 2 at even contrast: the edges' run, as a doubled angle."""
    levels = blurred(np.sqrt(pixels.astype(np.float32) + 8), 0.6)
    across, down = cv2.Sobel(levels, -1, 1, 0), cv2.Sobel(levels, -1, 0, 1)
    xx, yy, xy = (cv2.transform(each, _MEAN_OF_COLOURS) for each in (across**2, down**2, across * down))
    steepness = np.sqrt(xx + yy)
    usual = blurred(steepness, 4) + _FAINT * steepness.mean() + 0.02
    damping = xx + yy + 2 * usual**2
    runs = blurred(cv2.merge([(xx - yy) / damping, 2 * xy / damping]), 0.5)
    return 6 * (runs - blurred(runs, 2.5))


def edge_patches(laid: Overlay, *, side: int, reach: int, step: int) -> Patches:
    first, second = edge_map(laid.first), edge_map(laid.second)
    return correlate(first, second, laid.inside, side=side, reach=reach, step=step)


def without_bars(pixels: np.ndarray) -> np.ndarray:
    """RGB pixels with a cradle, a stretcher, wood grain or a weave sunk, at whatever angle it lies.

    What is long and straight, or regular, has its power in a few frequencies. Those are turned down.
    """
    roots = np.sqrt(pixels.astype(np.float32) + 8)
    broad = cv2.blur(roots, (round(side_of(pixels) / 5) | 1,) * 2)
    spectrum = scipy.fft.rfft2(roots - broad, axes=(0, 1))
    centred = scipy.fft.fftshift(cv2.transform(np.square(np.abs(spectrum)), _MEAN_OF_COLOURS), 0)
    power = scipy.fft.ifftshift(np.log(blurred(centred, 0.6) + 1e-6), 0)
    down, across = scipy.fft.fftfreq(roots.shape[0]), scipy.fft.rfftfreq(roots.shape[1])
    rings = (np.hypot(down[:, None], across) * side_of(pixels)).astype(int)
    usual = np.bincount(rings.ravel(), power.ravel()) / np.bincount(rings.ravel()).clip(1)
    gain = np.exp(-_SINKING * (power - usual[rings] - _USUAL_SPREAD).clip(0)).astype(np.float32)
    roots = scipy.fft.irfft2(spectrum * gain[..., None], roots.shape[:2], axes=(0, 1)) + broad
    return (roots.clip(0) ** 2 - 7.5).clip(0, 255).astype(np.uint8)


def unpadded(pixels: np.ndarray) -> tuple[slice, slice]:
    """The rows and the columns of RGB pixels that are not a plain margin, such as black padding."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    flat = min(_FLAT, np.ptp(grey) // 8)

    def kept(varied: np.ndarray) -> slice:
        first, last = varied.argmax(), varied[::-1].argmax()
        start, stop = first + _FRINGE * bool(first), len(varied) - last - _FRINGE * bool(last)
        return slice(int(start), int(stop)) if stop - start > len(varied) / 8 else slice(0, len(varied))

    return kept(np.ptp(grey, axis=1) > flat), kept(np.ptp(grey, axis=0) > flat)
