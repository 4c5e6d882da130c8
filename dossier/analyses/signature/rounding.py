"""Taking the error of 16-bit arithmetic out of a Matching Factor.

Rounding shifts a work's log odds a little. That moves a middling score by up to about 0.01, and a clear one
by nothing to speak of.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from dossier.analyses.signature.summary import Scores, tile_weights
from dossier.evidence.calibration import logit, sigmoid
from dossier.imaging.tiles import Tile

_MIDDLING = 0.4
"""How steep the scores' curve is where the tiles lie on it, as a share of its steepest."""
_RESCORED = 16


def without_rounding(scores: Scores, exact: Callable[[Sequence[Tile]], np.ndarray]) -> Scores:
    """Score again by `exact` the tiles that can move the result most, and shift the rest as those shifted."""
    sway = tile_weights(scores.canvas, scores.tiles) * 4 * scores.values * (1 - scores.values)
    if sway.sum() < _MIDDLING:
        return scores
    chosen = np.argsort(-sway, kind="stable")[:_RESCORED]
    again = exact([scores.tiles[index] for index in chosen])
    values = sigmoid(logit(scores.values) + np.mean(logit(again) - logit(scores.values[chosen])))
    values[chosen] = again
    return replace(scores, values=values)
