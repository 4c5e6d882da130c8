"""False alarms and power of the comparison of fractal maps: `python -m benchmarks.fractal_statistics`.

Every pair is two fresh images, and no image is used twice in one figure. The maps take about five minutes of
one core to draw, and are cached.
"""

import numpy as np

from benchmarks.fractal_textures import TEXTURES, brownian_image, draw
from dossier.analyses.fractal.colour import FractalMap, fractal_map, stride_for
from dossier.analyses.fractal.grey import grey_counts, grey_dimension
from dossier.analyses.fractal.published import rank_sum
from dossier.analyses.fractal.result import LEVEL, OVERLAPS
from dossier.analyses.fractal.uncertainty import error_of_difference
from dossier.cache import cached_arrays

WINDOW, POWER_PAIRS = 128, 100
NULL_SEEDS = range(20_000, 20_600)
SMALL = (384, 512)
CHANGES = {"contrast": (22_000, 1.15, 1), "fineness": (23_000, 1, 1.15)}  # first seed, contrast, fineness


def draw_maps(name: str, seeds: range, contrast: float = 1, fineness: float = 1) -> dict[str, np.ndarray]:
    def compute() -> dict[str, np.ndarray]:
        maps: dict[str, list[np.ndarray]] = {"75": [], "90": []}
        for seed in seeds:
            pixels = draw(name, seed, contrast, fineness)
            for overlap, values in maps.items():
                values.append(fractal_map(pixels, WINDOW, int(overlap)).values.astype(np.float32))
        return {overlap: np.array(values) for overlap, values in maps.items()}

    return cached_arrays("fractal-simulation", [name, seeds, contrast, fineness], compute)


def changed_maps(name: str, change: str) -> dict[str, np.ndarray]:
    first, contrast, fineness = CHANGES[change]
    return draw_maps(name, range(first, first + POWER_PAIRS), contrast, fineness)


def at(maps: dict[str, np.ndarray], overlap: int, crop: tuple[int, int] | None = None) -> list[FractalMap]:
    """The maps at `overlap`, of the whole images or of their top left corners."""
    stride = stride_for(WINDOW, overlap)
    step = 1 if overlap == 90 else stride // stride_for(WINDOW, 75)
    values = maps["90" if overlap == 90 else "75"][:, ::step, ::step].astype(float)
    if crop:
        values = values[:, : (crop[0] - WINDOW) // stride + 1, : (crop[1] - WINDOW) // stride + 1]
    return [FractalMap(one, np.empty(0), WINDOW, stride, 0) for one in values]


def rejected(firsts: list[FractalMap], seconds: list[FractalMap]) -> float:
    """The percentage of pairs whose `p_value` is under 5%."""
    p_values = [
        error_of_difference(a, b).beyond(b.values.mean() - a.values.mean())
        for a, b in zip(firsts, seconds, strict=True)
    ]
    return 100 * np.mean(np.less(p_values, LEVEL))


def ideal(nulls: list[FractalMap], changed: list[FractalMap]) -> float:
    """The power of a test that is told how far two means of this texture stray by chance."""
    means, others = (np.array([one.values.mean() for one in maps]) for maps in (nulls, changed))
    return 100 * np.mean(np.abs(others - means[: len(others)]) > 1.96 * np.sqrt(2) * means.std())


def known_answers() -> None:
    """Eight Brownian images of 512 px for each Hurst exponent."""
    for hurst in 0.1, 0.3, 0.5, 0.7, 0.9:
        found = []
        for seed in range(8):
            pixels = brownian_image((512, 512), hurst, seed)
            grey = grey_counts(pixels[..., [0, 0, 0]].copy())
            plain, shifted = (grey_dimension(grey.sides, counts) for counts in (grey.plain, grey.shifted))
            found.append([plain, shifted, fractal_map(pixels).values.item()])
        print(f"H {hurst}: DBC, Shift-DBC, DBC-RGB {np.mean(found, axis=0).round(2)}")


def main() -> None:
    known_answers()
    print("texture | false alarms by overlap | small, 0 and 90% | published, 90% | power (ideal) by change")
    for name in TEXTURES:
        nulls = draw_maps(name, NULL_SEEDS)
        cells = [name]
        for crop, overlaps in (None, OVERLAPS), (SMALL, (0, 90)):
            by_overlap = [at(nulls, overlap, crop) for overlap in overlaps]
            cells.append(" ".join(f"{rejected(maps[::2], maps[1::2]):.1f}" for maps in by_overlap))
        dense = at(nulls, 90)
        published = [rank_sum(a.values, b.values) for a, b in zip(dense[::2], dense[1::2], strict=True)]
        cells.append(f"{100 * np.mean(np.less(published, LEVEL)):.0f}")
        for change in CHANGES:
            changed = at(changed_maps(name, change), 90)
            cells.append(f"{rejected(dense[:POWER_PAIRS], changed):.0f} ({ideal(dense, changed):.0f})")
        print(" | ".join(cells), flush=True)


if __name__ == "__main__":
    main()
