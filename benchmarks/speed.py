"""Whole commands against the published pipeline's network passes; and how every command's cost grows.

python -m benchmarks.speed [dossier] [megapixels] [papers] [versions] [references] [archive] [sizes]

With no part named, all run. The cache starts empty.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks import growth, inputs
from benchmarks.processes import apart, dossier, python

# Name: the size, how many paintings fill it, and the passes of the published report.
WORKS = {
    "100 × 75 cm, 27 MP": (inputs.USUAL, 1, 1_900),
    "210.8 × 487.6 cm, 51 MP": (inputs.MURAL, 10, 20_819),
}
BASELINE = """
import time, timm, torch
from dossier.imaging.backbone import choose_runtime
device = choose_runtime().device
model, best = timm.create_model("resnet50").eval().to(device), 0
with torch.inference_mode():
    for size in (1, 2, 4, 8, 16) if device == "cpu" else (32, 64, 128, 256):
        batch, rounds = torch.randn(size, 3, 256, 256, device=device), max(3, 48 // size)
        model(batch).cpu()
        start = time.perf_counter()
        for _ in range(rounds):
            model(batch).cpu()
        best = max(best, size * rounds / (time.perf_counter() - start))
print(best)
"""
# The mural's slid tiles, from cutting to features: all of them on a GPU, and an even share on a processor.
SCORING = """
import sys, time, dossier
from dossier.analyses.signature.embed import embed
from dossier.analyses.signature.canvas_image import CanvasImage
from dossier.imaging.backbone import choose_runtime
from dossier.imaging.tiles import slid_tiles, tile_sizes
runtime, surface = choose_runtime(), CanvasImage(dossier.load_image(sys.argv[1]), 210.8, 487.6).reduced(8)
tiles = [tile for size in tile_sizes(surface.canvas) for tile in slid_tiles(surface.canvas, size)]
some = tiles[:: 40 if runtime.device == "cpu" else 1]
embed(surface.cut_all(some[: 2 * runtime.batch]), runtime)
start = time.perf_counter()
embed(surface.cut_all(some), runtime)
print(f"Scoring on {runtime}: {len(some) / (time.perf_counter() - start):.0f} tiles a second")
start = time.perf_counter()
count = sum(1 for _ in surface.cut_all(tiles))
print(f"Cutting alone: {count / (time.perf_counter() - start):.0f} tiles a second")
"""


def baseline_rate():
    """Passes a second. It varies from one process to the next, and a slow one would flatter us."""
    slowest, *_, rate = sorted(float(python("-c", BASELINE).output) for _ in range(3))
    print(f"Baseline: ResNet-50, fp32, eager: {rate:.1f} passes a second (slowest of three: {slowest:.1f})\n")
    return rate


def dossiers(scratch, model, trained):
    rate = baseline_rate()
    print("| Job | Seconds | Peak GB | Baseline’s seconds | Ratio |\n| --- | --- | --- | --- | --- |")

    def row(job, timed, passes=None):
        against = f"{passes / rate:.0f} | {passes / rate / timed.seconds:.1f}×" if passes else " | "
        print(f"| {job} | {timed.shown} | {timed.gigabytes:.1f} | {against} |", flush=True)

    row("`train`, 125 references and 44 imitations", trained)
    # A first build also compiles kernels and templates, once for all later ones.
    apart(inputs.write_case, scratch / "first", inputs.paintings(1, 5), *inputs.USUAL, model)
    row("The first `build` after installing", dossier("build", scratch / "first"))
    for number, (name, (size, count, passes)) in enumerate(WORKS.items()):
        apart(inputs.write_case, case := scratch / str(number), inputs.paintings(count, 4), *size, model)
        row(f"`build`, {name}", dossier("build", case), passes)
        assert b"matching_factor" in (case / "dossiers" / "v1" / "record.json").read_bytes()
    usual = scratch / "0"
    (usual / "opinion.md").write_text("A change to the notes.")
    row("`build` after a change to the notes", dossier("build", usual))
    row("`build` with nothing changed", dossier("build", usual))
    row("`check`", dossier("check", usual))
    row("`--help`", dossier("--help"))
    print("\n" + python("-c", SCORING, case / "images" / "front.jpg").output.decode())


def main(scratch, parts):
    os.environ["DOSSIER_CACHE"] = str(scratch / "cache")
    model = scratch / "model.safetensors"
    references = inputs.DATA / "van-gogh", inputs.DATA / "van-gogh-imitations"
    trained = dossier("train", *references, "--artist", inputs.VAN_GOGH, "--out", model)
    if not parts or "dossier" in parts:
        dossiers(scratch, model, trained)
    if parts != ["dossier"]:
        growth.table(scratch, model, parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:])
