"""Counting threads: known answers, and what must get no count."""

import json

import cv2
import numpy as np
import pytest

from benchmarks import cloth, not_cloth
from benchmarks.weave import simulated
from dossier.analyses.weave.count import count_threads
from dossier.analyses.weave.lattice import Refusal


def canvas(vertical, horizontal, height=4, width=4, *, regular=False, alternate=0, **placing):
    rng = np.random.default_rng(0)
    unevenness = (0, 0, 0) if regular else (0.01, 0.04, 0.1)
    threads = (cloth.threads(rng, count, *unevenness, alternate) for count in (vertical, horizontal))
    return cloth.Canvas(*threads, height, width, **placing)


def waves(piece, px_per_cm, **look):
    return cloth.as_waves(np.random.default_rng(1), piece, px_per_cm, **look)


def counts(grey, px_per_cm):
    return count_threads(grey, px_per_cm).cloths[0].threads_per_cm


@pytest.mark.parametrize("style", ["sinusoids", "strong diagonals", "x-ray", "back"])
def test_95_percent_of_windows_are_within_half_a_thread(style):
    within = []
    for seed in range(3):
        piece, grey, scale = simulated(np.random.default_rng(seed), style, 4)
        maps = count_threads(grey, scale).maps
        within.append(np.mean(abs(maps.densities - piece.true_counts(maps.x_cm, maps.y_cm)) <= 0.5))
    assert np.mean(within) >= 0.95


@pytest.mark.parametrize(
    ("truth", "look"),
    [
        ((6, 30), {}),
        ((30, 6), {"diagonal": 3}),
        ((10, 20), {"harmonic": 0.9}),
        ((12, 12), {"diagonal": 3}),
        ((12, 12), {"paint": 0}),
        ((15, 9), {"diagonal": 2, "balance": 0}),
        ((9, 14), {"diagonal": 1, "harmonic": 1.5}),
    ],
)
def test_neither_harmonics_nor_diagonals_halve_or_double_a_count(truth, look):
    assert counts(waves(canvas(*truth, regular=True), 120, **look), 120) == pytest.approx(truth, abs=0.1)


def test_threads_thick_and_thin_by_turns_are_all_counted():
    grey = cloth.as_xray(np.random.default_rng(0), canvas(11, 16, alternate=0.15), 90)
    assert counts(grey, 90) == pytest.approx((11, 16), abs=0.3)


@pytest.mark.parametrize("seed", range(6))
def test_the_thick_threads_alone_are_never_counted(seed):
    rng = np.random.default_rng(seed)
    piece = cloth.Canvas(cloth.threads(rng, 13), cloth.threads(rng, 17, alternate=0.55), 4, 4)
    counted = count_threads(cloth.as_xray(rng, piece, 90, cover=0.65), 90)
    assert isinstance(counted, Refusal) or counted.cloths[0].threads_per_cm == pytest.approx((13, 17), abs=1)


def test_battens_across_a_fine_grain_are_no_cloth():
    assert count_threads(waves(canvas(4.5, 36, regular=True), 120, diagonal=1), 120) == Refusal.UNBALANCED


def test_an_even_square_weave_under_busy_paint_is_not_taken_for_a_screen():
    u, v = canvas(14, 14, regular=True).pixel_numbers(80)
    paint = cloth.strokes(np.random.default_rng(0), u.shape, 80, 3)
    grey = cloth.to_bytes(np.cos(2 * np.pi * u) + np.cos(2 * np.pi * v) + 6 * paint)
    assert counts(grey, 80) == pytest.approx((14, 14), abs=0.1)


def test_diagonals_alone_could_be_two_weaves():
    u, v = canvas(12, 16).pixel_numbers(80)
    assert isinstance(count_threads(cloth.to_bytes(np.cos(np.pi * u) * np.cos(np.pi * v)), 80), Refusal)


def test_a_turned_or_negative_or_finer_image_gives_the_same_cloth():
    grey = waves(canvas(12, 17, tilt=5), 200)
    assert count_threads(grey, 200).cloths[0].tilt == pytest.approx((5, 5), abs=0.1)
    assert counts(255 - np.rot90(grey), 200)[::-1] == pytest.approx(counts(grey, 200), abs=0.05)
    assert counts(waves(canvas(12, 17, tilt=5), 70), 70) == pytest.approx(counts(grey, 200), abs=0.05)


def test_the_angle_map_shows_cusping_at_the_edge_alone():
    maps = count_threads(waves(canvas(12, 16, 9, 24, cusp_cm=0.1), 60), 60).maps
    edge, middle = np.nanstd(maps.angles[0][:, [0, len(maps.x_cm) // 2]], axis=0)
    assert edge > 2.5 and middle < 0.5


@pytest.mark.parametrize("joined", [(17, 12), (20, 22)])
def test_a_seam_parts_two_cloths(joined):
    grey = np.hstack([waves(canvas(12, 17, 7, 21), 70), waves(canvas(*joined, 7, 14), 70)])
    counted = count_threads(grey, 70)
    assert [each.threads_per_cm for each in counted.cloths] == [
        pytest.approx((12, 17), abs=0.3),
        pytest.approx(joined, abs=0.3),
    ]
    assert np.nanmedian(counted.maps.densities[0][:, -10:]) == pytest.approx(joined[0], abs=0.3)


def test_windows_under_opaque_paint_are_blank():
    grey = waves(canvas(12, 17, 5, 10), 70)
    grey[:, 420:] = np.random.default_rng(0).normal(240, 3, grey[:, 420:].shape)
    maps = count_threads(grey, 70).maps
    assert np.isnan(maps.densities[..., maps.x_cm > 7]).all()
    assert np.isfinite(maps.densities[..., maps.x_cm < 5]).all()


@pytest.mark.parametrize("diagonal", [0, 2])
@pytest.mark.parametrize(
    ("truth", "px_per_cm"), [((14, 15), 20), ((24, 22), 30), ((30, 12), 40), ((17, 26), 51)]
)
def test_an_aliased_weave_gets_no_count(truth, px_per_cm, diagonal):
    grey = waves(canvas(*truth, 8, 8), px_per_cm, diagonal=diagonal, harmonic=0.5)
    assert isinstance(count_threads(grey, px_per_cm), Refusal)


@pytest.mark.parametrize("kind", not_cloth.KINDS, ids=lambda kind: kind.__name__)
def test_what_is_not_cloth_gets_no_count(kind):
    for seed in range(3):
        assert isinstance(count_threads(kind(np.random.default_rng(seed), (320, 320), 80), 80), Refusal)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (300, 300)])
def test_a_blank_or_tiny_image_gets_no_count(shape):
    assert isinstance(count_threads(np.full(shape, 90, np.uint8), 100), Refusal)


def test_less_than_two_centimetres_of_cloth_gets_no_count():
    assert count_threads(waves(canvas(12, 17, 1.5, 6), 100), 100) is Refusal.TOO_SMALL


def test_the_command_gives_counts_and_windows_or_nulls(run, tmp_path):
    cv2.imwrite(str(path := tmp_path / "x-ray.png"), waves(canvas(12, 17, 2, 3, regular=True), 500))
    found = json.loads(run("weave", path, "--px-per-cm", 500, "--json").stdout)
    assert found["vertical_threads_per_cm"] == pytest.approx(12, abs=0.05)
    assert found["windows"]["horizontal_threads_per_cm"] == pytest.approx(np.full((2, 4), 17), abs=0.1)
    assert "17.0 horizontal threads a cm" in run("weave", path, "--px-per-cm", 500).stdout
    none = json.loads(run("weave", path, "--px-per-cm", 10, "--json").stdout)
    assert none["vertical_threads_per_cm"] is none["horizontal_threads_per_cm"] is None
    assert "too coarse" in none["reason"]


@pytest.mark.parametrize("scale", ["0", "-3", "nan", "inf"])
def test_an_impossible_scale_is_bad_input(run, tmp_path, scale):
    result = run("weave", tmp_path / "x.png", "--px-per-cm", scale)
    assert result.exit_code == 1 and "--px-per-cm" in result.output


def test_the_real_canvas_gives_its_fourier_figures_and_the_panels_none(run, shared):
    def count(path, scale):
        found = json.loads(run("weave", path, "--px-per-cm", scale, "--json").stdout)
        return found["vertical_threads_per_cm"], found["horizontal_threads_per_cm"]

    folder = shared / "data/technical/images"
    assert count(folder / "canvas_xray.png", 236.22) == pytest.approx((11.3, 17.8), abs=0.25)
    assert {count(path, 100) for path in folder.glob("cranach*xray*")} == {(None, None)}
