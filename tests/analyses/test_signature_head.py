"""The head's scores, on weights that are simple enough to follow by hand."""

import numpy as np
import pytest

from dossier.analyses.signature.canvas_image import SAMPLE, sample_tiles
from dossier.analyses.signature.head import Head
from dossier.analyses.signature.sample import TileSample
from dossier.evidence.calibration import logit
from dossier.imaging.tiles import Canvas


@pytest.mark.parametrize(("side_cm", "vote"), [(5, 0.1), (10, 0.1), (200**0.5, 0.15), (30, 0.3), (90, 0.4)])
def test_a_tile_between_two_scales_takes_a_blend_of_their_votes(side_cm, vote):
    weights = np.zeros((3, 2, 2), np.float32)
    weights[:, 0, 0] = 0.1, 0.2, 0.4
    score = Head(weights)(np.ones((1, 1)), [side_cm])
    assert logit(score)[0] == pytest.approx(8 * 0.6 * vote, abs=1e-5)


def test_works_scored_together_get_what_each_gets_alone():
    rng = np.random.default_rng(0)
    head, samples = Head(rng.normal(0, 0.05, (3, 9, 4)).astype(np.float32)), []
    for height_cm, width_cm in (15, 12), (100, 75), (40, 60):
        canvas = Canvas(8 * height_cm, 8 * width_cm, height_cm, width_cm)
        tiles = sample_tiles(canvas, SAMPLE)
        samples.append(TileSample(canvas, tiles, rng.normal(size=(len(tiles), 8))))
    alone = [sample.weights @ head.of(sample) for sample in samples]
    assert head.matching_factors(samples) == pytest.approx(alone, abs=1e-6)
