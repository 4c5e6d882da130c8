"""Putting one work to a signature model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from dossier.analyses.signature.canvas_image import CanvasImage, spread, spread_tiles
from dossier.analyses.signature.checks import ScoreTiles, run_checks
from dossier.analyses.signature.embed import embed
from dossier.analyses.signature.head import Head
from dossier.analyses.signature.maps import estimated_layers, further_tiles, layer, map_of
from dossier.analyses.signature.result import Masked, Method, OtherPhotograph, Signature, SignatureFit
from dossier.analyses.signature.rounding import without_rounding
from dossier.analyses.signature.summary import (
    Scores,
    by_size,
    figures,
    interval,
    matching_factor,
    sampling_error,
)
from dossier.cache import Arrays
from dossier.errors import NotAssessed
from dossier.evidence.analysis import Depth
from dossier.evidence.strength import Weight, weigh
from dossier.imaging.backbone import Runtime
from dossier.imaging.pictures import Pictures, resized, shrink, to_jpeg, to_png
from dossier.imaging.tiles import (
    Canvas,
    Tile,
    grid_tiles,
    sides_of,
    slid_starts,
    slid_tiles,
    tile_counts,
    tile_sizes,
)
from dossier.progress import track

# An even scatter stands for the whole grid of a small size. The more sizes a work has, the less each weighs
# in the Matching Factor, and the fewer tiles it needs.
_TILES_A_SIZE = (40, 100)
_TILES_IN_ALL = 1600
_ALWAYS_WHOLE = 100  # tiles
_EARLY_SHARES = (0.2, 0.45)
_SETTLED = 0.003
"""If an early share of those tiles gives the Matching Factor within this standard error, it stands."""
_MOST_MASKED = 0.1
_SHOWN_SIZES = 5


@dataclass(frozen=True)
class TileModel:
    """A fitted model, ready to score tiles."""

    fit: SignatureFit
    score: ScoreTiles
    score_in_fp32: ScoreTiles
    precision: str

    @classmethod
    def of(cls, fit: SignatureFit, arrays: Arrays, runtime: Runtime) -> "TileModel":
        def in_fp32(tiles: Iterable[np.ndarray], sides_cm: Sequence[float]) -> np.ndarray:
            return _scorer(fit, arrays, replace(runtime, precision="fp32"))(tiles, sides_cm)

        return cls(fit, _scorer(fit, arrays, runtime), in_fp32, runtime.precision)


def _scorer(fit: SignatureFit, arrays: Arrays, runtime: Runtime) -> ScoreTiles:
    if fit.recipe == "paper":
        from dossier.analyses.signature.finetune import load_network

        network = load_network(fit.backbone, arrays, runtime)
        return lambda tiles, _: network.score(tiles, runtime)
    return lambda tiles, sides_cm: Head(arrays["head"])(embed(tiles, runtime), sides_cm)


def assess(
    image: CanvasImage,
    model: TileModel,
    depth: Depth,
    *,
    unfamiliarity: float,
    known: Scores | None = None,
    left_out: tuple[str, ...] = (),
    mask: np.ndarray | None = None,
    others: Mapping[str, CanvasImage | NotAssessed] | None = None,
) -> tuple[Signature, Pictures]:
    """Score `image`, of whose grid some tiles may be `known` already.

    `mask` is true where it is restored or damaged; `others` are further photographs.
    """
    fit, validation, exhaustive = model.fit, model.fit.background.validation, depth == "exhaustive"
    surface = image.reduced(fit.common_px_per_cm)
    scores = _grid(surface, model, exhaustive, known)
    layers = _layers(surface, model.score, scores, depth)
    surface_map = map_of(surface.canvas, layers)
    five = figures(scores, surface_map, validation.threshold)
    checked = run_checks(surface, model.score, scores, validation.threshold, depth)
    photographs = tuple(_photograph(file, other, model, exhaustive) for file, other in (others or {}).items())
    factors = [
        five.matching_factor,
        *(p.matching_factor for p in photographs if p.matching_factor is not None),
    ]

    def weighed(*found: float) -> Weight:
        """Of the first score. The interval takes in the others too: no photograph is the true one."""
        low, high = interval(found[0], validation.refit_spread, checked.photograph_spread)
        return weigh(validation, found[0], (min(low, *found), max(high, *found)))

    pictures: Pictures = {}

    def keep(name: str, picture: bytes) -> str:
        pictures[f"signature/{name}"] = picture
        return f"signature/{name}"

    masked = None
    if mask is not None:
        covered = resized(mask.astype(np.uint8) * 255, *surface.pixels.shape[:2])
        masked = _masked(scores, covered / 255, keep("mask.png", to_png(shrink(covered, 800))), weighed)
    canvas = image.canvas
    signature = Signature(
        **vars(five),
        threshold=validation.threshold,
        manner=weighed(*factors),
        tiles=tile_counts(canvas.height_px, canvas.width_px, canvas.height_cm, canvas.width_cm),
        scored_tiles=len(scores.tiles),
        map=surface_map,
        orientations=checked.orientations,
        left_out=left_out,
        unfamiliarity=unfamiliarity,
        checks=checked.checks,
        masked=masked,
        photographs=photographs,
        photograph_spread=round(max(factors) - min(factors), 4) if len(factors) > 1 else None,
        background=fit.background,
        method=_method(model, surface, exhaustive),
        layers={
            name: keep(f"layer-{name}.png", to_png((values * 255).round().clip(0, 255).astype(np.uint8)))
            for name, values in zip(five.by_size, layers, strict=True)
        },
        sample_tiles={
            tile.size.name: keep(f"tile-{tile.size.name}.jpg", to_jpeg(surface.cut(tile), 256))
            for tile in _central_tiles(surface)
        },
    )
    return signature, pictures


def score_grid(
    surface: CanvasImage, score: ScoreTiles, exhaustive: bool = False, known: Scores | None = None
) -> Scores:
    """Score the centred grid of every size, or as much of it as settles the Matching Factor."""
    scores = known or Scores(surface.canvas, [], np.empty(0))
    for tiles in _rounds(surface.canvas, exhaustive):
        scored = set(scores.tiles)
        more = [tile for tile in tiles if tile not in scored]
        scores = scores.joined(more, _scored(surface, score, more, "Scoring tiles"))
        if sampling_error(scores) <= _SETTLED:
            break
    return scores


def _rounds(canvas: Canvas, exhaustive: bool) -> list[list[Tile]]:
    """Ever larger choices of the grid's tiles. Each holds the one before."""
    sizes = tile_sizes(canvas)
    if exhaustive:
        return [[tile for size in sizes for tile in grid_tiles(canvas, size)]]
    most = int(np.clip(_TILES_IN_ALL / len(sizes), *_TILES_A_SIZE))
    rows = [spread_tiles(canvas, size, most) for size in sizes]
    largest_first = [list(chain(*rows))]
    if len(largest_first[0]) > _ALWAYS_WHOLE:
        for share in reversed(_EARLY_SHARES):
            rows = [spread(row, round(share * most)) for row in rows]
            largest_first.append(list(chain(*rows)))
    return largest_first[::-1]


def _grid(surface: CanvasImage, model: TileModel, exhaustive: bool, known: Scores | None = None) -> Scores:
    scores = score_grid(surface, model.score, exhaustive, known)
    if model.precision == "fp32":
        return scores
    return without_rounding(scores, lambda tiles: _scored(surface, model.score_in_fp32, tiles, "Refining"))


def _scored(surface: CanvasImage, score: ScoreTiles, tiles: Sequence[Tile], doing: str) -> np.ndarray:
    return score(surface.cut_all(track(tiles, doing)), sides_of(tiles)) if tiles else np.empty(0)


def _layers(surface: CanvasImage, score: ScoreTiles, grid: Scores, depth: Depth) -> np.ndarray:
    """Sizes × rows × columns of scores."""
    if depth == "exhaustive":
        return _slid_layers(surface, score)
    further = further_tiles(grid) if depth == "dossier" else []
    return estimated_layers(grid.joined(further, _scored(surface, score, further, "Mapping")))


def _slid_layers(surface: CanvasImage, score: ScoreTiles) -> np.ndarray:
    canvas = surface.canvas
    slid = {size: slid_tiles(canvas, size) for size in tile_sizes(canvas)}
    # A tile as tall as the work has but one place to be.
    distinct = list(dict.fromkeys(tile for tiles in slid.values() for tile in tiles))
    values = dict(zip(distinct, _scored(surface, score, distinct, "Sliding tiles"), strict=True))
    rows = {size: len(slid_starts(canvas.height_px, size.px)) for size in slid}
    return np.array([layer(canvas, s, np.reshape([values[t] for t in slid[s]], (rows[s], -1))) for s in slid])


def _photograph(
    file: str, image: CanvasImage | NotAssessed, model: TileModel, exhaustive: bool
) -> OtherPhotograph:
    if isinstance(image, NotAssessed):
        return OtherPhotograph(file, None, image.reason)
    surface = image.reduced(model.fit.common_px_per_cm)
    return OtherPhotograph(file, matching_factor(_grid(surface, model, exhaustive)))


def _masked(scores: Scores, covered: np.ndarray, picture: str, weighed: Callable[[float], Weight]) -> Masked:
    shares = [covered[t.top : t.top + t.size.px, t.left : t.left + t.size.px].mean() for t in scores.tiles]
    clear = np.flatnonzero(np.array(shares) <= _MOST_MASKED)
    share = round(float(covered.mean()), 4)
    if not len(clear):
        return Masked(picture, share, 0, None, {}, None)
    rest = Scores(scores.canvas, [scores.tiles[index] for index in clear.tolist()], scores.values[clear])
    means = {
        name: mean for name, mean in by_size(rest).items() if any(t.size.name == name for t in rest.tiles)
    }
    factor = matching_factor(rest)
    return Masked(picture, share, len(clear), factor, means, weighed(factor))


def _central_tiles(surface: CanvasImage) -> Sequence[Tile]:
    canvas, sizes = surface.canvas, tile_sizes(surface.canvas)
    shown = [
        sizes[rank - 1] for rank in np.unique(np.geomspace(1, len(sizes), _SHOWN_SIZES).round().astype(int))
    ]
    return [Tile(size, (canvas.height_px - size.px) // 2, (canvas.width_px - size.px) // 2) for size in shown]


def _method(model: TileModel, surface: CanvasImage, exhaustive: bool) -> Method:
    fit = model.fit
    reduced = f"Every finer image is first reduced to {fit.common_px_per_cm:g} px/cm."
    treatments = {
        "resolution": reduced,
        "compression": "The same reduction averages much of it away.",
        "source": "Not removed: only references from shared sources can do that.",
        "colour": "Not removed: it is partly the painter’s own. See the grey check.",
    }
    return Method(
        recipe=fit.recipe,
        backbone=fit.backbone,
        precision=model.precision,
        exhaustive=exhaustive,
        px_per_cm=round(surface.canvas.px_per_cm, 1),
        common_px_per_cm=fit.common_px_per_cm,
        least_px_per_cm=fit.least_px_per_cm,
        treatments=treatments if fit.recipe == "default" else dict.fromkeys(treatments, "Not removed."),
    )
