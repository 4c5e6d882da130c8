"""Alignment on the paintings in `../shared`: `python -m benchmarks.alignment [pairs|changed|sets|speed]`.

The thresholds were set on the pairs marked "tuned" and on changed forms of them. The rest are held out.
"""

import csv
import os
import sys
import tempfile
import time
from collections import Counter
from functools import cache, lru_cache, partial
from itertools import combinations
from unittest import mock

import cv2
import numpy as np

from benchmarks.inputs import DATA
from dossier.imaging import alignment, duplicates
from dossier.imaging.decode import load_image
from dossier.imaging.pictures import from_bytes, resized, shrink, to_jpeg

TUNED_TREATMENTS = ("rest-001", "rest-004", "rest-006", "cranach3", "portrait-19")
HELD_OUT_COPIES = ("copy-4", "copy-6", "copy-7")
# Model-labelled: the Cézanne that each replica copies. The even replicas were tuned on.
REPLICAS = {2: 58, 6: 22, 8: 22, 14: 59, 20: 69, 22: 11, 26: 7, 36: 41, 42: 77, 44: 28, 50: 55, 54: 22, 62: 0}
REPLICAS |= {17: 22, 23: 42, 33: 42, 37: 50, 41: 75, 53: 20, 57: 20}

image = lru_cache(40)(load_image)


def rows(name):
    with (DATA / name / "works.csv").open(encoding="utf-8") as table:
        return [row | {"path": DATA / name / row["file"]} for row in csv.DictReader(table)]


@cache
def fingerprint(path):
    return duplicates.fingerprint(image(path))


def labelled_pairs():
    """By kind, (first, second, whether it was tuned on)."""
    again = rows("second-photographs")
    copies = list(combinations([row["path"] for row in rows("copies")], 2))[1:]
    cezanne = DATA / "cezanne" / "images"
    return {
        "second photographs": [
            (row["path"], DATA / "second-photographs" / row["same_work_as"], n % 2 == 0)
            for n, row in enumerate(again)
        ],
        "treatment and black-and-white": [
            (a["path"], b["path"], a["work"] in TUNED_TREATMENTS)
            for a, b in combinations(rows("technical"), 2)
            if a["work"] == b["work"] and comparable(a["modality"], b["modality"])
        ],
        "Raphael copies": [(a, b, not {a.stem, b.stem} & set(HELD_OUT_COPIES)) for a, b in copies],
        "Cézanne replicas": [
            (cezanne / f"hand-replica-{replica}.jpg", cezanne / f"authentic-{work}.jpg", replica % 2 == 0)
            for replica, work in REPLICAS.items()
        ],
    }


def comparable(first, second):
    treated = "treatment" in first and ("detail" in first) == ("detail" in second)
    return treated or {first, second} == {"visible", "bw_photograph"}


def summary(likenesses):
    relations = Counter(each.relation if each else "different" for each in likenesses)
    marks = sorted(each.marks_agreement for each in likenesses if each and each.marks_agreement is not None)
    return f"{dict(relations)}" + (f", marks {marks[0]} to {marks[-1]}" if marks else "")


def pairs():
    for kind, labelled in labelled_pairs().items():
        for tuned in (True, False):
            chosen = [(a, b) for a, b, was_tuned in labelled if was_tuned == tuned]
            whole = [alignment.compare(image(a), image(b)) for a, b in chosen]
            kept = [duplicates.related(image(a), [fingerprint(b)]).get(0) for a, b in chosen]
            print(f"{kind}, {'tuned' if tuned else 'held out'}: {summary(whole)}")
            print(f"  against a fingerprint: {summary(kept)}")
            groups = np.array([duplicates.group([fingerprint(a), fingerprint(b)]) for a, b in chosen])
            works, designs = (groups[..., 1] == 0).sum(0)
            print(f"  as two fingerprints: {works} of one work, {designs} of one design")


def enlarged(pixels, interpolation):
    return cv2.resize(shrink(pixels, 256), None, fx=4, fy=4, interpolation=interpolation)


def woven(pixels):
    rows, columns = np.indices((700, 600))
    weave = 10 * (np.sin(1.4 * rows) + np.sin(1.2 * columns))
    return np.clip(resized(pixels, 700, 600) + weave[..., None], 0, 255).astype(np.uint8)


def framed(pixels, frame, margin=160):
    whole, side = resized(frame, 900, 900), 900 - 2 * margin
    whole[margin:-margin, margin:-margin] = resized(pixels, side, side)
    return whole


def watermarked(pixels):
    plain = resized(pixels, 700, 700)
    marked = plain.copy()
    for row in range(4):
        cv2.putText(marked, "PICTURE ARCHIVE", (40 + 30 * row, 110 + 165 * row), 0, 2, (255, 255, 255), 5)
    return cv2.addWeighted(plain, 0.6, marked, 0.4, 0)


def lettered(pixels):
    """With opaque letters all over."""
    marked = resized(pixels, 700, 700)
    for row in range(7):
        cv2.putText(
            marked, "PICTURE ARCHIVE XY"[row % 3 :], (5 + 10 * row, 70 + 98 * row), 0, 2.4, (255,) * 3, 9
        )
    return marked


def turned(pixels):
    height, width = pixels.shape[:2]
    return cv2.warpAffine(pixels, cv2.getRotationMatrix2D((width / 2, height / 2), 25, 1), (width, height))


def changed():
    """Held-out pairs, with one image changed or both alike."""
    held_out = {
        kind: [(a, b) for a, b, tuned in found if not tuned] for kind, found in labelled_pairs().items()
    }
    same, copies = (
        held_out["second photographs"],
        held_out["Raphael copies"][::2] + held_out["Cézanne replicas"],
    )
    others = [row["path"] for row in rows("many-hands")[1::2]]
    kinds = {
        "one object": same,
        "copies": copies,
        "unrelated": list(zip(others[:15], others[15:30], strict=True)),
    }
    of_one = {
        "mirrored and on its side": lambda pixels: pixels.swapaxes(0, 1),
        "turned 25°": turned,
        "a corner quarter": lambda pixels: pixels[: len(pixels) // 2, : pixels.shape[1] // 2],
    }
    of_both = {
        "256 px": partial(shrink, long_side=256),
        "256 px, enlarged": partial(enlarged, interpolation=cv2.INTER_CUBIC),
        "256 px, pixels repeated": partial(enlarged, interpolation=cv2.INTER_NEAREST),
        "blurred": lambda pixels: cv2.GaussianBlur(resized(pixels, 800, 800), (0, 0), 3),
        "JPEG quality 5": lambda pixels: from_bytes(to_jpeg(resized(pixels, 640, 640), 640, 5)),
        "one weave": woven,
        "one frame": partial(framed, frame=image(others[40])),
        "black padding": partial(framed, frame=np.zeros((9, 9, 3), np.uint8)),
        "one watermark": watermarked,
        "one wall": partial(framed, frame=image(others[40]), margin=350),  # A twentieth is the picture.
        "opaque letters": lettered,
    }
    for name, change in (of_one | of_both).items():
        print(name)
        for kind, chosen in kinds.items():
            found = [
                alignment.compare(change(image(a)), change(image(b)) if name in of_both else image(b))
                for a, b in chosen
            ]
            print(f"  {kind}: {summary(found)}", flush=True)


def print_groups(paths):
    for name, numbers in zip(("works", "designs"), duplicates.group([*map(fingerprint, paths)]), strict=True):
        shared = [number for number, count in Counter(numbers).items() if count > 1]
        print(f"  {name}:", [[paths[i].stem for i in np.flatnonzero(numbers == number)] for number in shared])


def sets():
    """Each set's groups; then every pair of three sets' works, as a questioned image and a reference."""
    paths = {
        name: [row["path"] for row in rows(name)] for name in ("van-gogh", "monet", "many-hands", "cezanne")
    }
    for name, own in paths.items():
        print(name)
        print_groups(own)
    works = [*paths["van-gogh"], *paths["monet"], *paths["many-hands"]]
    print(f"of {len(works) * (len(works) - 1) // 2:,} pairs, these are related:")
    for later, path in enumerate(works):
        for earlier, found in duplicates.related(image(path), [*map(fingerprint, works[:later])]).items():
            print(
                " ", *(each.relative_to(DATA) for each in (works[earlier], path)), found.relation, flush=True
            )


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def group_afresh(fingerprints):
    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, DOSSIER_CACHE=cache):
        duplicates.group(fingerprints)


def speed():
    """CPU time, also as a multiple of OpenCV's SIFT on the same questioned image."""
    cv2.setNumThreads(1)
    names = ("van-gogh", "monet", "many-hands", "cezanne", "van-gogh-imitations", "photographers")
    paths = [path for name in names for path in sorted((DATA / name).rglob("*.jpg"))]
    kept = [fingerprint(path) for path in paths]
    kept += [duplicates.fingerprint(image(path)[::-1, 40:]) for path in paths[: 1000 - len(kept)]]
    sizes = [sum(array.nbytes for array in each.values()) for each in kept[:125]]
    print(f"a fingerprint: {np.mean(sizes) / 1000:.0f} kB, at most {max(sizes) / 1000:.0f}")
    first, second, _ = labelled_pairs()["second photographs"][5]
    pixels = image(first)
    baseline = seconds(cv2.SIFT_create().detectAndCompute, pixels, None)
    jobs = {
        "fingerprint": (duplicates.fingerprint, pixels),
        "compare": (alignment.compare, pixels, image(second)),
        "compare, 100 MP": (alignment.compare, resized(pixels, 9000, 11000), image(second)),
    }
    jobs |= {f"related, {count}": (duplicates.related, pixels, kept[:count]) for count in (125, 1000)}
    jobs |= {f"group, {count}": (group_afresh, kept[:count]) for count in (125, 250, 500, 1000)}
    for name, job in jobs.items():
        taken = seconds(*job)
        print(f"{name}: {taken:.2f} s, {taken / baseline:.1f} times SIFT", flush=True)


if __name__ == "__main__":
    for part in (pairs, changed, sets, speed):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
