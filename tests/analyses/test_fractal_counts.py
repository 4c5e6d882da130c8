"""Box counts against their definitions, and known answers."""

from fractions import Fraction
from math import ceil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fractal_textures import brownian_image
from dossier import DossierError, fractal_map
from dossier.analyses.fractal import colour
from dossier.analyses.fractal.grey import grey_counts, grey_dimension
from dossier.analyses.fractal.published import values_by_overlap
from dossier.analyses.fractal.result import OVERLAPS


def speckle(shape, seed=0):
    """Sparse extremes on a calm ground, so that large boxes differ from one another too."""
    rng = np.random.default_rng(seed)
    return np.clip(128 + 0.3 * rng.standard_cauchy((*shape, 3)), 0, 255).astype(np.uint8)


def by_definition(window):
    size, counts = len(window), []
    for side in 2 ** np.arange(1, size.bit_length() - 1):
        cells = window.reshape(size // side, side, size // side, side, 3).astype(int)
        height = side * 256 // size
        boxes = cells.max(1).max(2) // height - cells.min(1).min(2) // height + 1
        counts.append(int(boxes.prod(axis=2).sum()))
    return counts


@given(
    st.sampled_from(colour.WINDOWS), st.integers(0, 200), st.integers(0, 200), st.integers(0, 99), st.data()
)
def test_colour_counts_equal_the_definition(window, taller, wider, overlap, data):
    pixels = speckle((window + taller, window + wider), overlap)
    found, stride = fractal_map(pixels, window, overlap), window * (100 - overlap) // 100
    assert found.values.shape == (taller // stride + 1, wider // stride + 1)
    somewhere = [data.draw(st.integers(0, count - 1)) for count in found.values.shape]
    for i, j in somewhere, np.subtract(found.values.shape, 1):
        counts = by_definition(pixels[i * stride :, j * stride :][:window, :window])
        assert found.counts[i, j].tolist() == counts
        assert found.values[i, j] == pytest.approx(
            np.polyfit(np.log(window / found.sides), np.log(counts), 1)[0]
        )


@pytest.mark.parametrize("overlap", [0, 37, 90])
def test_strips_and_threads_change_no_count(overlap, monkeypatch):
    pixels = speckle((701, 163))
    whole = fractal_map(pixels, 128, overlap)
    expected = [by_definition(pixels[top : top + 128, :128]) for top in range(0, 701 - 127, whole.stride)]
    assert whole.counts[:, 0].tolist() == expected
    monkeypatch.setattr(colour, "_STRIP_PIXELS", 20_000)
    monkeypatch.setattr(colour, "_THREAD_PIXELS", 1)
    assert np.array_equal(fractal_map(pixels, 128, overlap).counts, whole.counts)


def test_the_largest_possible_counts_do_not_overflow():
    board = np.dstack([np.indices((1100, 520)).sum(0) % 2 * 255] * 3).astype(np.uint8)
    found = fractal_map(board, 512, 50)
    assert (found.counts[..., 0] == 256**5).all()
    assert found.values == pytest.approx(5)


def test_window_counts_are_the_papers():
    pixels = np.broadcast_to(np.uint8(9), (6272, 6528, 3))
    assert [values.size for values in values_by_overlap(pixels, 512)] == [144, 256, 552, 2208, 13334]


def test_thinned_maps_equal_those_computed_directly():
    pixels = speckle((400, 333))
    for overlap, values in zip(OVERLAPS, values_by_overlap(pixels, 128), strict=True):
        assert np.array_equal(values, fractal_map(pixels, 128, overlap).values)


def test_views_and_single_planes_are_read_as_they_look():
    pixels = speckle((150, 170))
    turned = np.rot90(pixels)[..., ::-1]
    assert np.array_equal(fractal_map(turned, 128).values, fractal_map(turned.copy(), 128).values)
    plane = pixels[..., 0]
    assert np.array_equal(fractal_map(plane, 128).values, fractal_map(np.dstack([plane] * 3), 128).values)


@given(st.integers(128, 900), st.integers(128, 900), st.integers(0, 255))
def test_flat_images_give_two_in_colour_and_one_in_grey(height, width, level):
    flat = np.full((height, width, 3), level, np.uint8)
    grey = grey_counts(flat)
    assert (fractal_map(flat, 128).values == 2).all()
    assert grey_dimension(grey.sides, grey.plain) == grey_dimension(grey.sides, grey.shifted) == 1


@pytest.mark.parametrize("shape", [(131, 160), (301, 259), (515, 517)])
def test_grey_counts_equal_the_definition(shape):
    plane, size = speckle(shape)[..., 0], min(shape)
    square = plane[(shape[0] - size) // 2 :, (shape[1] - size) // 2 :][:size, :size]
    found = grey_counts(np.dstack([plane] * 3))
    assert 256 * found.sides[0] >= size >= 2 * found.sides[-1]
    for side, plain, shifted in zip(found.sides.tolist(), found.plain, found.shifted, strict=True):
        height, cells = Fraction(256 * side, size), size // side
        grid = square[: cells * side, : cells * side].reshape(cells, side, cells, side)
        ranges = list(zip(grid.min((1, 3)).ravel().tolist(), grid.max((1, 3)).ravel().tolist(), strict=True))
        scale = (size / side / cells) ** 2
        assert plain == pytest.approx(scale * sum(ceil(b / height) - ceil(a / height) + 1 for a, b in ranges))
        assert shifted == pytest.approx(scale * sum(ceil((b - a + 1) / height) for a, b in ranges))


def test_brownian_surfaces_have_nearly_their_known_dimension():
    """Box counting reads low on rough surfaces, as pixels miss the extremes between them."""
    colours, greys = [], []
    for hurst in 0.3, 0.5, 0.7:
        pixels = brownian_image((512, 512), hurst, seed=0)
        grey = grey_counts(np.dstack([pixels[..., 0]] * 3))
        greys.append(grey_dimension(grey.sides, grey.plain))
        colours.append(fractal_map(pixels, 512).values.item())
        assert greys[-1] == pytest.approx(2 - hurst, abs=0.3)
        assert grey_dimension(grey.sides, grey.shifted) == pytest.approx(greys[-1], abs=0.08)
    assert max(np.diff(greys)) < -0.05
    assert max(np.diff(colours)) < -0.15


@pytest.mark.parametrize(
    ("shape", "px_per_cm", "window"),
    [((6000, 6000), 100, 512), ((6000, 6000), 50, 256), ((6000, 6000), 11, 128), ((900, 900), 100, 128),
     ((6000, 6000), None, 512), ((1600, 1600), None, 256), ((200, 200), None, 128)],
)  # fmt: skip
def test_the_default_window_is_near_five_centimetres_if_there_is_room(shape, px_per_cm, window):
    assert colour.window_for(shape, px_per_cm) == window


@pytest.mark.parametrize(
    ("pixels", "window", "overlap", "message"),
    [
        (speckle((130, 130)), 100, 0, "128, 256 or 512"),
        (speckle((130, 130)), "128", 0, "128, 256 or 512"),
        (speckle((130, 130)), 256, 0, "smaller window"),
        (speckle((130, 130)), 128, 100, "under 100"),
        (speckle((130, 130)), 128, float("nan"), "under 100"),
        (speckle((130, 130)), 128, 0.9, "give 90"),
        (speckle((130, 130)), 128, 99.9, "less than one pixel"),
        (np.zeros((130, 130, 3)), 128, 0, "uint8"),
        (np.zeros((130, 130, 4), np.uint8), 128, 0, "uint8"),
        ("front.jpg", 128, 0, "load_image"),
        (np.broadcast_to(np.uint8(0), (9000, 9000, 3)), 128, 99, "limit"),
    ],
)
def test_bad_arguments_are_named(pixels, window, overlap, message):
    with pytest.raises(DossierError, match=message):
        fractal_map(pixels, window, overlap)
