import numpy as np
import pytest

from benchmarks.fractal_textures import brownian_image
from dossier.imaging.brownian import brownian_surface


@pytest.mark.parametrize("hurst", [0.1, 0.5, 0.75, 0.9])
def test_differences_grow_as_distance_to_the_hurst_exponent(hurst):
    surfaces = np.array([brownian_surface((24, 40), hurst, seed) for seed in range(400)])
    for down, across in [(0, 1), (1, 0), (3, 4), (20, 21)]:
        steps = surfaces[:, down:, across:] - surfaces[:, : 24 - down, : 40 - across]
        assert steps.std() == pytest.approx(np.hypot(down, across) ** hurst, rel=0.07)


def test_an_image_depends_only_on_its_seed_and_fills_the_levels():
    image = brownian_image((33, 50), 0.4, seed=1)
    assert (image.shape, image.dtype, image.min(), image.max()) == ((33, 50, 3), np.uint8, 0, 255)
    assert np.array_equal(image, brownian_image((33, 50), 0.4, seed=1))
    assert not np.array_equal(image, brownian_image((33, 50), 0.4, seed=2))
