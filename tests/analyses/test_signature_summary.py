from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dossier.analyses.signature import maps, summary
from dossier.analyses.signature.assess import _layers, _slid_layers, score_grid
from dossier.analyses.signature.canvas_image import CanvasImage, sample_tiles
from dossier.analyses.signature.checks import run_checks
from dossier.analyses.signature.rounding import without_rounding
from dossier.analyses.signature.summary import Scores
from dossier.evidence.calibration import logit, sigmoid
from dossier.evidence.resolution import common_px_per_cm
from dossier.imaging.brownian import brownian_surface
from dossier.imaging.tiles import Canvas, grid_tiles, slid_tiles, tile_sizes

CANVAS = Canvas(88, 124, 22, 31)


def scored(canvas, value):
    tiles = [tile for size in tile_sizes(canvas) for tile in grid_tiles(canvas, size)]
    return Scores(canvas, tiles, np.array([value(tile) for tile in tiles], float))


def described(scores, threshold=0.5):
    surface_map = maps.map_of(scores.canvas, maps.estimated_layers(scores))
    return summary.figures(scores, surface_map, threshold), surface_map


def brightness(tiles, sides_cm):
    """A stand-in for the network whose answers can be worked out."""
    return np.array([tile.mean() / 255 for tile in tiles])


def test_every_size_weighs_the_same_however_many_tiles_it_has():
    figures, _ = described(scored(CANVAS, lambda tile: tile.size.name == "10"))
    assert figures.by_size == {"10": 1, "15": 0, "20": 0, "max": 0}
    assert figures.matching_factor == 0.25
    assert figures.scale_invariance == pytest.approx(1 - 2 * np.std([1, 0, 0, 0]), abs=1e-4)
    assert (figures.magnification, figures.uniformity, figures.coverage) == pytest.approx((2, 1, 0), abs=0.01)


def test_blue_poles_has_a_magnification_of_21():
    canvas = Canvas(4698, 10898, 210.8, 487.6)
    tiles = sample_tiles(canvas)
    figures, _ = described(Scores(canvas, tiles, np.full(len(tiles), 0.5)))
    assert (figures.magnification, figures.matching_factor, figures.coverage) == (21, 0.5, 1)


def test_a_layer_is_the_mean_of_the_slid_tiles_over_each_pixel():
    size = tile_sizes(CANVAS)[1]
    tiles = slid_tiles(CANVAS, size)
    values = np.random.default_rng(0).random(len(tiles))
    total, count = np.zeros((2, CANVAS.height_px, CANVAS.width_px))
    for tile, value in zip(tiles, values, strict=True):
        place = np.s_[tile.top : tile.top + size.px, tile.left : tile.left + size.px]
        total[place] += value
        count[place] += 1
    assert maps.layer(CANVAS, size, values.reshape(7, 8)) == pytest.approx(total / count)


def test_uniformity_coverage_and_rings_of_known_maps():
    scores = scored(CANVAS, lambda tile: 0.5)
    halves = np.tile(np.arange(90) < 45, (60, 1)).astype(float)
    figures = summary.figures(scores, maps.map_of(CANVAS, halves[None]), 0.5)
    assert (figures.uniformity, figures.coverage) == (0.5, 0.5)
    centre = np.zeros((60, 90))
    centre[20:40, 30:60] = 1
    assert maps.map_of(CANVAS, centre[None]).radial == (1, 0, 0)


@given(st.floats(10.5, 250), st.floats(10.5, 250), st.floats(3, 12), st.integers(0, 99))
def test_the_map_stays_within_its_scores(height, width, scale, seed):
    canvas = Canvas(round(height * scale), round(width * scale), height, width)
    tiles = sample_tiles(canvas)
    values = np.random.default_rng(seed).uniform(0.2, 0.7, len(tiles))
    figures, surface_map = described(Scores(canvas, tiles, values))
    assert summary.tile_weights(canvas, tiles).sum() == pytest.approx(1)
    assert figures.matching_factor == pytest.approx(np.mean(list(figures.by_size.values())), abs=1e-3)
    assert 0.2 <= np.min(surface_map.values) <= np.max(surface_map.values) <= 0.7


def test_a_murals_scatter_of_tiles_stands_for_its_grid():
    ramp = np.add.outer(np.linspace(0, 120, 320), np.linspace(0, 135, 700)).astype(np.uint8)
    surface = CanvasImage(np.dstack([ramp] * 3), 160, 350)
    fast, whole = (score_grid(surface, brightness, exhaustive) for exhaustive in (False, True))
    assert sum(tile.size.name == "10" for tile in fast.tiles) == 51  # 1,600 tiles over 31 sizes
    assert summary.by_size(fast) == pytest.approx(summary.by_size(whole), abs=0.01)


@pytest.mark.parametrize("seed", range(12))
def test_an_even_work_is_settled_by_few_tiles_and_none_strays_from_its_whole_grid(seed):
    heights, contrast = brownian_surface((400, 300), 0.1 + seed % 4 / 5, seed), (8, 40, 200)[seed % 3]
    grey = (128 + contrast * heights / heights.std()).clip(0, 255).astype(np.uint8)
    surface = CanvasImage(np.dstack([grey] * 3), 100, 75)
    fast, whole = (score_grid(surface, brightness, exhaustive) for exhaustive in (False, True))
    assert summary.matching_factor(fast) == pytest.approx(summary.matching_factor(whole), abs=0.01)
    assert summary.sampling_error(whole) == 0
    assert contrast > 8 or (len(fast.tiles), len(whole.tiles)) == (88, 148)


def test_tiles_that_are_known_count_once_and_are_not_scored_again():
    surface = CanvasImage(np.random.default_rng(0).integers(0, 256, (200, 160, 3), np.uint8), 50, 40)
    whole, asked = score_grid(surface, brightness), []

    def counting(tiles, sides_cm):
        asked.extend(sides_cm)
        return brightness(tiles, sides_cm)

    resumed = score_grid(surface, counting, known=Scores(whole.canvas, whole.tiles[::3], whole.values[::3]))
    assert (len(whole.tiles), len(resumed.tiles), len(asked)) == (35, 35, 23)
    assert summary.by_size(resumed) == summary.by_size(whole)


def test_an_uneven_work_has_its_whole_grid_scored():
    squares = np.random.default_rng(0).integers(0, 2, (10, 8), np.uint8).repeat(40, 0).repeat(40, 1)
    assert len(score_grid(CanvasImage(np.dstack([255 * squares] * 3), 100, 80), brightness).tiles) > 150


def test_a_few_further_tiles_bring_the_map_close_to_that_of_every_slid_tile():
    heights = brownian_surface((400, 300), 0.7, 3)
    surface = CanvasImage(np.dstack([np.where(heights > 0, 255, 0).astype(np.uint8)] * 3), 100, 75)
    exact = _slid_layers(surface, brightness).mean(0)
    grid = score_grid(surface, brightness)
    assert exact.std() > 0.1
    assert np.abs(_layers(surface, brightness, grid, "dossier").mean(0) - exact).mean() < 0.01
    even = replace(grid, values=np.full(len(grid.tiles), 0.9))
    assert len(maps.further_tiles(even)) < len(maps.further_tiles(grid)) < 110


def test_rounding_is_taken_out_of_a_middling_score_and_a_clear_one_is_left_alone():
    canvas = Canvas(400, 300, 100, 75)
    true = scored(canvas, lambda tile: 0.3 + 0.001 * tile.top)
    rounded = replace(true, values=sigmoid(logit(true.values) + 0.1))
    mended = without_rounding(rounded, lambda tiles: true.values[[true.tiles.index(t) for t in tiles]])
    assert mended.values == pytest.approx(true.values)
    clear = scored(canvas, lambda tile: 0.97)
    assert without_rounding(clear, None) is clear


def all_at(score):
    return scored(Canvas(200, 300, 40, 60), lambda tile: score)


def test_a_clear_score_is_checked_on_fewer_tiles_than_a_middling_one():
    surface = CanvasImage(np.full((200, 300, 3), 100, np.uint8), 40, 60)
    clear, middling = (run_checks(surface, brightness, all_at(s), 0.7, "dossier") for s in (0.05, 0.4))
    assert (clear.checks.sampled_tiles, middling.checks.sampled_tiles) == (3, 5)


def test_the_checks_make_the_changes_that_they_name():
    pixels = np.full((200, 300, 3), 100, np.uint8)
    found = run_checks(CanvasImage(pixels, 40, 60), brightness, all_at(0.4), 0.55, depth="dossier")
    assert [t.matching_factor for t in found.checks.brightness] == pytest.approx(
        [0.2, 0.3, 0.4, 0.5, 0.6], abs=0.005
    )
    assert [t.setting for t in found.checks.resolution] == [5, 3.5, 2.5, 1.25, 0.5]
    assert {t.matching_factor for t in found.checks.contrast} == {0.4}
    assert found.checks.cliff_px_per_cm is None


def test_the_eight_orientations_differ_and_the_cliff_is_found():
    pixels = np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)
    surface, weights = CanvasImage(pixels, 40, 60), np.random.default_rng(1).normal(size=(256, 256, 3))
    lopsided = run_checks(
        surface,
        lambda ts, _: np.array([0.5 + (t * weights).mean() / 9 for t in ts]),
        all_at(0.5),
        0,
        "dossier",
    )
    assert next(iter(lopsided.orientations.items())) == ("upright", 0.5)
    assert len(set(lopsided.orientations.values())) == 8
    sharp = run_checks(
        surface, lambda ts, _: np.array([float(t.std() > 20) for t in ts]), all_at(1), 0.5, "dossier"
    )
    assert sharp.checks.cliff_px_per_cm == 1.25


def test_the_common_resolution_is_one_that_both_classes_reach():
    assert common_px_per_cm([[30, 40, 50], [5, 9, 9, 10, 12]]) == 8
    assert common_px_per_cm([[60] * 3, [90] * 3]) == 25.6


@pytest.mark.parametrize(
    ("factor", "expected"), [(0.5, (0.273, 0.727)), (0.998, (0.953, 0.999)), (0.017, (0, 0.062))]
)
def test_no_interval_is_narrower_than_real_photographs_differ(factor, expected):
    low, high = summary.interval(factor, 0.3, 0.4)
    assert (low, high) == pytest.approx(expected, abs=0.0011)
