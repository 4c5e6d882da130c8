"""Aligning technical images: `python -m benchmarks.technical [real|warps|simulated|wrong|alike|speed]`.

It needs the images in `../shared`. The method was designed on the works in `DESIGNED_ON` and on the even
works of the many-hands set. The rest are held out.
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pyvips

from benchmarks import processes
from benchmarks.alignment import framed, image, rows, watermarked
from benchmarks.radiographs import error, warped, x_ray
from dossier.imaging.alignment import Placement, View, place
from dossier.imaging.alignment.overlay import reduced, side_of, to_transform
from dossier.imaging.pictures import resized
from dossier.threads import serial_algebra

DESIGNED_ON = ("cranach1", "cranach3", "cranach9", "rest-001", "rest-004", "rest-006", "portrait-19")
_FRONTS = ("visible", "visible_after_treatment")
_ASSESS = """
import pathlib, sys
from dossier.analyses.technical.assess import assess
from dossier.case.folder import read_case
print(len(assess(read_case(pathlib.Path(sys.argv[1])), reuse=False)[0].aligned))
"""


@cache
def view(path):
    return View(image(path))


def fronts():
    return {row["work"]: row["path"] for row in rows("technical") if row["modality"] in _FRONTS}


def plates():
    return [row for row in rows("technical") if row["modality"] not in _FRONTS]


def split(row):
    return "designed on" if row["work"] in DESIGNED_ON else "held out"


def held_out_paintings():
    return [row["path"] for row in rows("many-hands")[1::2]]


def shown(found):
    if not isinstance(found, Placement):
        return found
    return f"{found.agreeing} of {found.tried} patches, residual {found.residual:.2%}"


def real():
    """Each image on its own front."""
    for row in sorted(plates(), key=split):
        if front := fronts().get(row["work"]):
            print(
                f"{split(row)}, {row['path'].stem}: {shown(place(view(front), view(row['path'])))}",
                flush=True,
            )


def print_errors(name, errors):
    found = np.array([each for each in errors if each is not None])
    figures = f", median error {np.median(found):.3%}, worst {found.max():.3%}" if len(found) else ""
    print(f"{name}: {len(found)} of {len(errors)} aligned{figures}", flush=True)


def error_of(front, plate, true):
    found = place(front, View(plate))
    if not isinstance(found, Placement):
        return None
    shapes = front.pixels.shape, plate.shape
    return error(to_transform(found.warp, *shapes), true, *shapes)


def warps():
    """Each whole real image under three known warps, against its own unwarped alignment."""
    errors = {}
    for number, row in enumerate(plates()):
        if "detail" in row["modality"]:
            continue
        front, plate = view(fronts()[row["work"]]), image(row["path"])
        if not isinstance(found := place(front, View(plate)), Placement):
            continue
        rng, kind = np.random.default_rng(number), "X-rays" if row["modality"] == "xray" else "others"
        for part in (1.05, 0.85, 0.65) * (4 if kind == "X-rays" else 1):
            moved, known = warped(255 - plate if rng.random() < 0.5 else plate, rng, part, side=600)
            true = known @ to_transform(found.warp, front.pixels.shape, plate.shape)
            errors.setdefault(f"{kind}, {split(row)}", []).append(error_of(front, moved, true))
    for name, own in errors.items():
        print_errors(name, own)


def simulated():
    """Simulated X-rays and details of held-out paintings, whose true warps are known."""
    paths = held_out_paintings()
    kinds = {
        "X-rays, whole": {"shown": 1.05},
        "X-rays, half the side": {"shown": 0.5},
        "X-rays, at any angle": {"shown": 0.9, "tilt": 45},
        "details, a sixth of the side": {"shown": 1 / 6, "tilt": 5, "slant": 0.02},
    }
    for start, (name, how) in enumerate(kinds.items()):
        errors = []
        for number in range(20 * start, 20 * start + 20):
            rng, front = np.random.default_rng(number), reduced(image(paths[number]), 900)
            plate = x_ray(front, image(paths[-1 - number]), rng) if "X-ray" in name else front
            errors.append(error_of(View(front), *warped(plate, rng, side=700, **how)))
        print_errors(name, errors)


def wrong():
    """Every image on every other painting's front, in rounds. The first has its neighbour in the list."""
    tried, works = Counter(), list(fronts())
    for step in range(1, len(works)):
        for row in plates():
            own = works.index(row["work"]) if row["work"] in works else 0
            work = works[(own + step) % len(works)]
            tried["designed on" if {work, row["work"]} <= set(DESIGNED_ON) else "held out"] += 1
            if isinstance(found := place(view(fronts()[work]), view(row["path"])), Placement):
                print(f"  {row['path'].stem} on {work}: {shown(found)}", flush=True)
        print(f"of {dict(tried)} so far, only those above aligned", flush=True)


def in_oval(pixels):
    inside = cv2.ellipse(np.zeros((700, 560), np.uint8), (280, 350), (265, 335), 0, 0, 360, 1, -1)
    return np.where(inside[..., None], resized(pixels, 700, 560), 235).astype(np.uint8)


def alike():
    """Unrelated paintings with like layouts, and those with something added to both."""
    works = [*(row["path"] for name in ("van-gogh", "monet") for row in rows(name)), *held_out_paintings()]
    layouts = np.array([resized(image(path), 12, 12).mean(2).ravel() for path in works])
    likeness = np.corrcoef(layouts)
    pairs = sorted(combinations(range(len(works)), 2), key=lambda pair: -likeness[pair])
    closest = [(works[a], works[b]) for a, b in pairs if works[a].name != works[b].name][:80]
    others = held_out_paintings()
    unrelated = list(zip(others[:12], others[12:24], strict=True))
    kinds = {
        "the most alike in layout": (closest, lambda pixels: reduced(pixels, 700)),
        "in one oval": (unrelated, in_oval),
        "in one frame": (unrelated, lambda pixels: framed(pixels, image(others[40]))),
        "under one watermark": (unrelated, watermarked),
    }
    for name, (chosen, change) in kinds.items():
        print(f"{len(chosen)} pairs {name}; these aligned:")
        for a, b in chosen:
            if isinstance(found := place(View(change(image(a))), View(change(image(b)))), Placement):
                print(f"  {a.name}, {b.name}: {shown(found)}", flush=True)


def write_large(path):
    """A simulated X-ray of 100 MP, as a 16-bit TIFF."""
    rng, (front, beneath) = np.random.default_rng(0), map(image, held_out_paintings()[:2])
    shape = (np.array(front.shape[:2]) * 10_000 / side_of(front)).round().astype(int).tolist()
    levels = resized(x_ray(front, beneath, rng), *shape).astype(np.uint16) * 255
    levels += rng.integers(0, 500, levels.shape, np.uint16)
    pyvips.Image.new_from_array(levels, interpretation="grey16").tiffsave(path)


def speed():
    """A case's analysis as a process, and the CPU time of one alignment as a multiple of OpenCV's SIFT."""
    own, _, other = held_out_paintings()[:3]
    with tempfile.TemporaryDirectory() as folder:
        (images := Path(folder) / "images").mkdir()
        (images.parent / "case.toml").write_text('title = "A"\nartist = "B"\ndimensions = "unknown"\n')
        processes.apart(write_large, images / "x-ray.tif")
        for name, front in (("its front", own), ("another front", other)):
            shutil.copyfile(front, images / "front.jpg")
            timed = processes.python("-c", _ASSESS, folder)
            cost = f"{timed.cpu_seconds:.1f} s of CPU, {timed.gigabytes:.2f} GB"
            print(f"100 MP on {name}: {cost}; {timed.output.decode().strip()} aligned", flush=True)
    front, rng = reduced(image(own), 1200), np.random.default_rng(0)
    jobs = {
        "SIFT": lambda: cv2.SIFT_create().detectAndCompute(front, None),
        "an X-ray": lambda: place(View(front), View(plate)),
        "an image that does not align": lambda: place(View(front), View(image(other))),
    }
    plate, taken = warped(x_ray(front, image(other), rng), rng, tilt=1)[0], {}
    for name, job in jobs.items():
        start = time.process_time()
        with serial_algebra():
            job()
        taken[name] = time.process_time() - start
        print(f"{name}: {taken[name]:.2f} s, {taken[name] / taken['SIFT']:.1f} times SIFT")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for part in (real, warps, simulated, wrong, alike, speed):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
