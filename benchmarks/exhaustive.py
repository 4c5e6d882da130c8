"""How far the default Matching Factor and Map lie from those of `--exhaustive`, which scores in fp32.

python -m benchmarks.exhaustive MODEL
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import inputs
from benchmarks.processes import dossier

SEED = 7
SINGLE = 6


def compare(name, paths, cm, px, model, image):
    inputs.write_photograph(image, paths, px)
    score = "score", image, "--size", f"{cm[0]} x {cm[1]} cm", "--model", model, "--json"
    runs = dossier(*score), dossier(*score, "--exhaustive")
    fast, exact = (json.loads(run.output) for run in runs)
    if not fast["assessed"]:
        print(f"| {name} | Not assessed | | | |")
        return
    factor = abs(fast["matching_factor"] - exact["matching_factor"])
    gap = np.abs(np.subtract(fast["map"]["values"], exact["map"]["values"])).mean()
    slower = runs[1].seconds / runs[0].seconds
    print(
        f"| {name} | {exact['matching_factor']:.2f} | {factor:.3f} | {gap:.3f} | {slower:.0f}× |", flush=True
    )


def main(model, image):
    print("| Work | Matching Factor | Its difference | The Map’s mean difference | Slower |")
    print("| --- " * 5 + "|")
    paths = inputs.paintings(SINGLE + 10, SEED)
    for number, path in enumerate(paths[:SINGLE], 1):
        compare(f"Painting {number}", [path], *inputs.USUAL, model, image)
    compare("A mural of ten paintings", paths[SINGLE:], *inputs.MURAL, model, image)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder, "front.jpg"))
