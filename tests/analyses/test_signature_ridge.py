import numpy as np
import pytest
from sklearn import linear_model

from dossier.analyses.signature.ridge import Ridge

FEATURES = 30
SIZES = pytest.mark.parametrize("count", [20, 120], ids=["fewer rows than features", "more rows"])


def table(count):
    random = np.random.default_rng(count)
    rows = random.normal(2, random.uniform(0.1, 3, FEATURES), (count, FEATURES)).astype(np.float32)
    targets = random.choice([-1, 1], (count, 3)).astype(np.float32)
    return rows, np.arange(count) % 3 == 0, random.uniform(0.1, 1, count), targets, np.arange(count) % 5 > 0


@SIZES
def test_it_gives_what_scikit_learn_gives_on_the_chosen_rows(count):
    rows, classes, weights, targets, chosen = table(count)
    fitted = Ridge(rows, classes, weights).fit(chosen, targets, 0.05)

    rows, classes, weights, targets = (each[chosen] for each in (rows, classes, weights, targets))
    balanced = weights / 2 / np.where(classes, weights[classes].sum(), weights[~classes].sum())
    scale = rows.std(0) * np.sqrt(FEATURES)
    expected = linear_model.Ridge(0.05).fit(rows.astype(float) / scale, targets, balanced)
    assert fitted[:-1] == pytest.approx((expected.coef_ / scale).T, abs=1e-4)
    assert fitted[-1] == pytest.approx(expected.intercept_, abs=1e-3)


@SIZES
def test_the_rows_that_are_left_out_have_no_say(count):
    rows, classes, weights, targets, chosen = table(count)
    fitted = Ridge(rows, classes, weights).fit(chosen, targets, 0.05)
    rows[~chosen], targets[~chosen], weights[~chosen] = rows[~chosen] + 1, -targets[~chosen], 1
    assert Ridge(rows, classes, weights).fit(chosen, targets, 0.05) == pytest.approx(fitted, abs=1e-3)
