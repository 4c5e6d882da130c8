"""What each of two shortcuts saves of a build. Each is worth its code only if that is a tenth.

python -m benchmarks.shortcuts MODEL
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from statistics import median

from benchmarks import inputs
from benchmarks.processes import apart, python

ROUNDS = 3
BUILD = (
    "import sys, dossier.cli; from benchmarks import shortcuts; {}; dossier.cli.main(['build', sys.argv[1]])"
)
VARIANTS = {
    "As it is": "pass",
    "With timm’s forward passes": "shortcuts.use_timm()",
    "Typesetting in the same process": "shortcuts.use_one_process()",
}


def use_timm():
    import torch

    from dossier.imaging import features
    from dossier.imaging.backbone import pretrained
    from dossier.imaging.weights import BACKBONE, TRANSFORMER

    def placed(model, runtime):
        return model.to(runtime.device, runtime.dtype, memory_format=torch.channels_last)

    def channels_last(*modules):
        return lambda points: torch.nn.Sequential(*modules)(points.movedim(3, 1)).movedim(1, 3)

    def convolutional(runtime):
        model, blocks = placed(pretrained(BACKBONE), runtime), []
        for stage in model.stages:
            first, *rest = stage.blocks
            blocks += [channels_last(stage.downsample, first), *map(channels_last, rest)]
        return features.Network(channels_last(model.stem), blocks, runtime)

    def transformer(runtime, antialias=True):
        model = placed(pretrained(TRANSFORMER, dynamic_img_size=True), runtime)
        return features.Network(
            lambda images: model._pos_embed(model.patch_embed(images.movedim(3, 1))), model.blocks, runtime
        )

    features.convolutional, features.transformer = cache(convolutional), cache(transformer)


def use_one_process():
    from dossier.pipeline import build
    from dossier.report import pdf, render

    build.warm_up, render.typeset_apart = (lambda: None), pdf.typeset


def main(scratch, model):
    os.environ["DOSSIER_CACHE"] = str(scratch / "cache")
    seconds = {name: [] for name in VARIANTS}
    for turn in range(ROUNDS + 1):  # The first round only warms the caches that every build shares.
        for number, (name, change) in enumerate(VARIANTS.items()):
            case = scratch / f"{turn}-{number}"
            apart(inputs.write_case, case, inputs.paintings(1, 4), *inputs.USUAL, model)
            seconds[name].append(python("-c", BUILD.format(change), case).seconds)
    usual = median(seconds["As it is"][1:])
    for name, (_, *times) in seconds.items():
        print(
            f"{name}: {median(times):.1f} s ({min(times):.1f} to {max(times):.1f}); "
            f"the product's way saves {1 - usual / median(times):.0%}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), Path(sys.argv[1]).resolve())
