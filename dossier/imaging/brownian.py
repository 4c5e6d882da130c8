"""Seeded fractional Brownian surfaces: textures of known roughness that no hand painted."""

import numpy as np
from scipy import fft


def brownian_surface(shape: tuple[int, int], hurst: float, seed: int) -> np.ndarray:
    """Heights with mean 0, whose difference over d pixels has a standard deviation of exactly d ** `hurst`.

    `hurst` lies between 0 (roughest) and 1 (smooth); the surface's dimension is 3 − `hurst`. This is Stein's
    embedding: a stationary field drawn on a torus, plus a random plane that restores the longest distances.
    """
    if not 0 < hurst < 1:
        raise ValueError(f"the Hurst exponent lies between 0 and 1, not {hurst}")
    power, reach = 2 * hurst, 1 if hurst <= 0.75 else 2
    tail = 0 if reach == 1 else power * (2 - power) / 18
    curvature = power / 2 - 2 * tail

    diagonal = float(np.hypot(*shape))
    halves = [fft.next_fast_len(int(side + reach * diagonal) // 2 + 1, real=True) for side in shape]
    down, across = (np.arange(2 * half + 1) / diagonal for half in halves)
    covariance = np.zeros([half + 1 for half in halves])
    for y in down[: halves[0] + 1], down[: halves[0] - 1 : -1]:  # either way round the torus
        for x in across[: halves[1] + 1], across[: halves[1] - 1 : -1]:
            r = np.sqrt(y[:, None] ** 2 + x**2)
            near, far = r <= 1, (r > 1) & (r < reach)
            covariance[near] += tail + 1 - curvature - r[near] ** power + curvature * r[near] ** 2
            covariance[far] += tail * (reach - r[far]) ** 3 / r[far]
    amplitude = np.sqrt(np.maximum(fft.dctn(covariance, type=1), 0)).astype(np.float32)

    rng = np.random.default_rng(seed)
    spectrum = fft.rfft2(rng.standard_normal([2 * half for half in halves], dtype=np.float32))
    spectrum *= np.concatenate([amplitude, amplitude[-2:0:-1]])
    field = fft.irfft2(spectrum)[: shape[0], : shape[1]]
    tilt = rng.standard_normal(2) * np.sqrt(2 * curvature)
    field = field + tilt[0] * down[: shape[0], None] + tilt[1] * across[: shape[1]]
    return ((field - field.mean()) * diagonal**hurst / np.sqrt(2)).astype(np.float32)
