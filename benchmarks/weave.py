"""Thread counts on simulated canvases, and on what must get none.

python -m benchmarks.weave [counts|crops|coarse|others|real] [--seed N] [--each N] [--list]

The docs report the default seeds. Lower ones, and the photographs at other scales, were seen in design.
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from scipy import fft

from benchmarks import cloth, not_cloth
from dossier.analyses.weave.count import count_threads
from dossier.analyses.weave.lattice import Refusal

DATA = Path("../shared/data")
WITHIN = 0.5
STYLES = ("sinusoids", "strong diagonals", "x-ray", "back", "thick and thin", "twill", "very thick and thin")


def simulated(rng, style, side_cm, px_per_cm=None):
    """A canvas of 6 to 30 threads a cm each way, its image, and the image's scale."""
    first = rng.uniform(6, 30)
    counts = rng.permutation([first, rng.uniform(max(6, first / 2.5), min(30, first * 2.5))])
    sets = [
        cloth.threads(
            rng,
            count,
            drift=rng.uniform(0, 0.05),
            jitter=rng.uniform(0, 0.1),
            uneven=rng.uniform(0, 0.2),
            alternate=rng.uniform(0.1, 0.3) * ("thick and thin" in style) + 0.3 * ("very" in style),
        )
        for count in counts
    ]
    cusp_cm = rng.uniform(0, 0.15) * min(1, side_cm / 8)
    canvas = cloth.Canvas(*sets, side_cm, side_cm, tilt=rng.uniform(-8, 8), cusp_cm=cusp_cm)
    scale = px_per_cm or rng.uniform(max(60, 3.5 * counts.max()), 160)
    if style in ("sinusoids", "strong diagonals"):
        diagonal = rng.uniform(1, 4) * (style == "strong diagonals")
        paint, noise, balance, harmonic = rng.uniform((1, 0.2, 0.4, 0), (5, 2, 1, 0.6))
        return canvas, cloth.as_waves(rng, canvas, scale, paint, noise, diagonal, balance, harmonic), scale
    look = rng.uniform((0.3, 0.03, 0.55, 0.2), (1.5, 0.25, 1, 0.8))
    if style == "back":
        return canvas, cloth.as_back(rng, canvas, scale, *look, raking=rng.random()), scale
    return canvas, cloth.as_xray(rng, canvas, scale, *look, twill=style == "twill"), scale


def plain_fourier(grey, px_per_cm, side_cm):
    """The tallest peak within 10° of each axis and 5 to 32 threads a cm, in windows of 1.5 cm.

    Returns the windows' centres along a side, in cm, and their counts: vertical and horizontal × y × x.
    """
    side = min(round(1.5 * px_per_cm), len(grey))
    starts = np.linspace(0, len(grey) - side, max(1, round(side_cm / 1.5)), dtype=int)
    taper, padded = np.outer(*[np.hanning(side)] * 2), fft.next_fast_len(4 * side)
    across, down = np.meshgrid(fft.rfftfreq(padded, 1 / px_per_cm), fft.fftfreq(padded, 1 / px_per_cm))
    radius = np.hypot(across, down)
    sought = [
        (radius >= 5) & (radius <= 32) & (abs(aside) <= radius * np.sin(np.radians(10)))
        for aside in (down, across)
    ]
    found = np.empty((2, len(starts), len(starts)))
    for row, column in np.ndindex(found.shape[1:]):
        window = grey[starts[row] :, starts[column] :][:side, :side]
        spectrum = fft.rfft2(((window - window.mean()) * taper).astype(np.float32), (padded, padded))
        found[:, row, column] = [radius[wedge][abs(spectrum[wedge]).argmax()] for wedge in sought]
    return (starts + side / 2) / px_per_cm, found


def tally(options, style, side_cm, scales=None):
    """How many images are right, wrong or not counted. A window with no count is a miss."""
    found = Counter()
    for seed in range(options.seed, options.seed + options.each):
        rng = np.random.default_rng([seed, STYLES.index(style)])
        canvas, grey, scale = simulated(rng, style, side_cm, scales and rng.uniform(*scales))
        centres_cm, plain = plain_fourier(grey, scale, side_cm)
        truth = canvas.true_counts(centres_cm, centres_cm)
        found["plain within"] += np.mean(abs(plain - truth) <= WITHIN)
        found["plain within 1"] += np.mean(abs(plain - truth) <= 1)
        found["plain wrong"] += abs(np.median(plain, (1, 2)) - np.median(truth, (1, 2))).max() > WITHIN
        counted = count_threads(grey, scale)
        if isinstance(counted, Refusal):
            found["no count"] += 1
            if options.list and not scales:
                print(" ", style, seed, counted.name)
            continue
        truth = canvas.true_counts(counted.maps.x_cm, counted.maps.y_cm)
        errors, true_count = abs(counted.maps.densities - truth), np.median(truth, axis=(1, 2))
        off = abs(counted.cloths[0].threads_per_cm - true_count).max()
        found["right" if off <= WITHIN else "wrong"] += 1
        found["within"] += np.mean(errors <= WITHIN)
        found["worst"] = max(found["worst"], off)
        if options.list and (off > WITHIN or (not scales and np.mean(errors <= WITHIN) < 0.85)):
            shares = np.mean(errors <= WITHIN), np.isnan(errors).mean()
            print(" ", style, seed, scale, true_count, counted.cloths[0].threads_per_cm, shares)
    within, plain, plain_1 = (
        found[key] / options.each for key in ("within", "plain within", "plain within 1")
    )
    print(
        f"{style}, {side_cm} cm | {found['right']} right, {found['wrong']} wrong, {found['no count']} none | "
        f"worst {found['worst']:.2f} | {within:.1%} of all windows within {WITHIN} | "
        f"plain Fourier: {found['plain wrong']} wrong, {plain:.1%} within {WITHIN}, {plain_1:.1%} within 1",
        flush=True,
    )


def counts(options):
    for style in STYLES:
        tally(options, style, 8)


def crops(options):
    for style in STYLES[:4]:
        tally(options, style, 2)


def coarse(options):
    for style in STYLES[:4]:
        tally(options, style, 8, scales=(10, 70))


def others(options):
    for number, kind in enumerate(not_cloth.KINDS):
        wrongly = 0
        for seed in range(options.seed, options.seed + options.each):
            rng = np.random.default_rng([seed, number])
            scale, side_cm = rng.uniform(50, 130), rng.choice([2, 3, 6, 10])
            counted = count_threads(kind(rng, (round(side_cm * scale),) * 2, scale), scale)
            if not isinstance(counted, Refusal):
                wrongly += 1
                if options.list:
                    print(" ", kind.__name__, seed, scale, side_cm, counted.cloths)
        print(f"{kind.__name__} | {wrongly} of {options.each} counted", flush=True)


def real(options):
    """The one real canvas, ever coarser; then images of panels and of photographs, at made-up scales."""
    whole = cv2.imread(str(DATA / "technical/images/canvas_xray.png"), cv2.IMREAD_GRAYSCALE)
    for scale in (236.22, 120, 80, 60, 50, 40, 30, 20):
        grey = cv2.resize(whole, None, fx=scale / 236.22, fy=scale / 236.22, interpolation=cv2.INTER_AREA)
        counted = count_threads(grey, scale)
        print(f"canvas at {scale} px/cm | {counted.name if isinstance(counted, Refusal) else counted.cloths}")
    for pattern in ("technical/images/cranach*", "photographers/**/*.jpg"):
        images = [cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in DATA.glob(pattern)]
        refused = [
            isinstance(count_threads(each, scale), Refusal) for each in images for scale in (70, 140, 190)
        ]
        print(f"{pattern}, {len(images)} images | {refused.count(False)} of {len(refused)} counted")


def main():
    parts = {part.__name__: part for part in (counts, crops, coarse, others, real)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=500_000)
    parser.add_argument("--each", type=int, default=60)
    parser.add_argument("--list", action="store_true", help="name each failure")
    options = parser.parse_args()
    for name in options.parts:
        print(name)
        parts[name](options)


if __name__ == "__main__":
    main()
