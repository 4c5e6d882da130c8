"""Training on 1,000 real images: cold, again from the cache, with one row fewer, and leaving a work out.

python -m benchmarks.thousand
"""

import csv
import os
import tempfile
from itertools import chain, islice
from pathlib import Path

import cv2

from benchmarks import inputs
from benchmarks.processes import dossier
from benchmarks.speed import baseline_rate
from dossier.case.reference_folder import read_references

COUNT = 1000
SETS = ("van-gogh", "van-gogh-imitations", "monet", "many-hands", "cezanne")
COLUMNS = ("file", "artist", "height_cm", "width_cm", "relation", "imitates")


def rows_and_images(folder):
    """The sets hold fewer than 1,000 usable images, so the upper two thirds of some make up the number."""
    entries = chain.from_iterable(read_references(inputs.DATA / name).entries for name in SETS)
    usable = [each for each in entries if each.relation_to(inputs.VAN_GOGH) != "uncertain"]
    print(f"{len(usable)} whole images")
    parts = ((entry, share) for share in (1, 2 / 3) for entry in usable)
    for number, (entry, share) in enumerate(islice(parts, COUNT)):
        pixels = cv2.imread(str(entry.path))
        cv2.imwrite(str(folder / f"{number}.jpg"), pixels[: round(share * len(pixels))])
        size = share * entry.height_cm, entry.width_cm
        yield f"{number}.jpg", entry.artist, *size, entry.relation, entry.imitates


def write_table(folder, rows):
    with (folder / "works.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([COLUMNS, *rows])


def main(scratch):
    os.environ["DOSSIER_CACHE"] = str(scratch / "cache")
    (folder := scratch / "references").mkdir()
    write_table(folder, rows := list(rows_and_images(folder)))
    model, rate = scratch / "model.safetensors", baseline_rate()
    print("| Job | Seconds | Peak GB | Baseline passes an image |\n| --- | --- | --- | --- |")

    def row(job, *command):
        timed = dossier(*command)
        print(
            f"| {job} | {timed.shown} | {timed.gigabytes:.1f} | {timed.seconds * rate / COUNT:.2f} |",
            flush=True,
        )

    train = "train", folder, "--artist", inputs.VAN_GOGH, "--out", model
    row("`train`", *train)
    row("Again, from the cache", *train)
    write_table(folder, rows[:-1])
    row("Again, with one row fewer", *train)
    file, _, height, width, *_ = rows[0]
    score = "score", folder / file, "--size", f"{height} x {width} cm", "--model", model
    row("`score` of a reference, which is left out", *score)
    row("The same again: its scoring alone, since the refit is kept", *score)
    print(f"The model file has {model.stat().st_size / COUNT / 1000:.0f} kB a reference")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
