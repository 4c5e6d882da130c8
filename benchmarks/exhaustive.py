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
from dossier.analyses.signature.assess import TileModel
from dossier.analyses.signature.canvas_image import CanvasImage, sample_tiles
from dossier.imaging.backbone import choose_runtime
from dossier.imaging.tiles import sides_of
from dossier.models.file import read_model

SEED, DRAWN = 8, 50
RANKS = (1, 2, 4, 7, 13, 25, 45)
"""By hardness. A clearer work is given fewer tiles, so the hardest alone would not test that."""
SMALL_MURAL = (130, 300), (2600, 6000)
TUNED_ON = {"wa_208249", "wa_208834", "wa_211710", "wa_211794", "wa_218870"}


def hardest(paths, model):
    """By nearness of a few tiles' mean score to 0.5: an even Map is easy to estimate."""
    fitted = read_model(Path(model)).fitted["signature"]
    score = TileModel.of(fitted.fit, fitted.arrays, choose_runtime()).score

    def clearness(path):
        pixels = inputs.photograph([path], (3200, 2400))[..., ::-1].copy()
        surface = CanvasImage(pixels, *inputs.USUAL[0]).reduced(8)
        tiles = sample_tiles(surface.canvas, {"20": 2, "45": 1, "max": 1})
        return abs(score(surface.cut_all(tiles), sides_of(tiles)).mean() - 0.5)

    return sorted(paths, key=clearness)


def compare(name, paths, cm, px, model, image):
    inputs.write_photograph(image, paths, px)
    score = "score", image, "--size", f"{cm[0]} x {cm[1]} cm", "--model", model, "--json"
    runs = dossier(*score), dossier(*score, "--exhaustive")
    fast, exact = (json.loads(run.output) for run in runs)
    if not fast["assessed"]:
        print(f"| {name} | Not assessed | | | | |")
        return
    factor = abs(fast["matching_factor"] - exact["matching_factor"])
    gap = np.abs(np.subtract(fast["map"]["values"], exact["map"]["values"])).mean()
    slower = runs[1].seconds / runs[0].seconds
    tiles = f"{fast['scored_tiles']} of {exact['scored_tiles']}"
    figures = f"{exact['matching_factor']:.2f} | {factor:.3f} | {gap:.3f}"
    print(f"| {name} | {tiles} | {figures} | {slower:.0f}× |", flush=True)


def main(model, image):
    print("| Work | Grid tiles | Matching Factor | Its difference | The Map’s mean difference | Slower |")
    print("| --- " * 6 + "|")
    paths = hardest([path for path in inputs.paintings(DRAWN, SEED) if path.stem not in TUNED_ON], model)
    for rank in RANKS:
        compare(f"Rank {rank}", [paths[rank - 1]], *inputs.USUAL, model, image)
    compare("A mural of ten paintings", paths[:10], *SMALL_MURAL, model, image)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder, "front.jpg"))
