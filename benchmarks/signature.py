"""The default signature model's errors, its steadiness between photographs, and what it turns away.

python -m benchmarks.signature [TASK...]
"""

import sys
from functools import cache, partial
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dossier.analyses.signature.assess import score_grid
from dossier.analyses.signature.canvas_image import CanvasImage
from dossier.analyses.signature.checks import run_checks
from dossier.analyses.signature.embed import embed
from dossier.analyses.signature.fit import SampledWorks, measured_controls
from dossier.analyses.signature.head import Examples
from dossier.analyses.signature.measures import control_samples
from dossier.analyses.signature.novelty import Familiarity
from dossier.analyses.signature.sample import TileSample
from dossier.analyses.signature.summary import interval, matching_factor
from dossier.case.reference_folder import read_references
from dossier.case.tables import read_table
from dossier.evidence.folds import held_out_scores, splits
from dossier.evidence.register import groups_of
from dossier.evidence.validation import validate
from dossier.imaging.backbone import choose_runtime, in_batches, on_device
from dossier.imaging.decode import load_image
from dossier.imaging.features import convolutional
from dossier.models.collect import collect, common_resolution
from dossier.models.compact import as_stored
from dossier.registry import LEAD
from dossier.simulate.painting import pour

DATA = Path(__file__).parents[2] / "shared" / "data"
TASKS = {
    "van-gogh": ("van-gogh", "Vincent van Gogh"),
    "monet": ("monet", "Claude Monet"),
    "renoir": ("monet", "Pierre-Auguste Renoir"),
    "pissarro": ("monet", "Camille Pissarro"),
}
SPLITS = 10
FIRST_SEED = 2000  # The model was designed on these works, but on other splits of them.


@cache
def measured(task):
    folder, artist = TASKS[task]
    references = read_references(DATA / folder)
    common = common_resolution(references, artist)
    measures = LEAD.measures(common)
    stored = as_stored(collect(references, artist, measures), measures)
    return SampledWorks.among(stored), measured_controls(common), common


def errors(task):
    sampled, _, common = measured(task)
    found = validate(sampled.classifier().scorer, sampled.works, SPLITS, FIRST_SEED)
    counts, unseen = found.errors_by_repeat, found.unseen_false_positives
    print(
        f"{task}: {np.mean(counts):.1f} errors in {len(found.held_out)} works "
        f"({min(counts)} to {max(counts)} over {SPLITS} nested splits) at {common} px/cm; "
        f"AUC {found.auc}, Cllr {found.cllr}; {unseen.errors} of {unseen.works} accepted from unseen artists"
    )


def unnested():
    """The validation that many works get, on sets that are small enough to compare it with the nested one."""
    for task in ("van-gogh", "pissarro"):
        sampled = measured(task)[0]
        with mock.patch("dossier.evidence.validation.MOST_NESTED", 0):
            runs = [
                validate(sampled.classifier().scorer, sampled.works, seed=FIRST_SEED + n)
                for n in range(SPLITS)
            ]
        print(f"{task}, not nested: {np.mean([run.errors for run in runs]):.1f} errors")


def plain_baseline():
    """Frozen ConvNeXt (mean and spread of four stages) under a logistic head; same tiles and splits."""
    sampled, _, common = measured("monet")
    rows, weights, runtime = [], [], choose_runtime()

    network = convolutional(runtime)

    def stages(tiles):
        outputs = [each.float() for each in network.outputs(on_device(tiles, runtime), (2, 5, 14, 17))]
        return np.hstack(
            [part.cpu().numpy() for each in outputs for part in (each.mean(1), each.std(1, False))]
        )

    for work, sample in zip(sampled.works, sampled.samples, strict=True):
        surface = CanvasImage(load_image(DATA / "monet" / work.file), work.height_cm, work.width_cm).reduced(
            common
        )
        rows.append(np.concatenate(in_batches(stages, surface.cut_all(sample.tiles), runtime)))
        weights.append(sample.size_means.diagonal() / sample.size_means.trace())
    for task in ("monet", "renoir", "pissarro"):
        labels = np.array([work.artist == TASKS[task][1] for work in sampled.works])

        def scorer(train, test, labels=labels):
            share = np.concatenate([weights[i] / (labels[train] == labels[i]).mean() for i in train])
            targets = np.concatenate([np.full(len(rows[i]), labels[i]) for i in train])
            head = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=500))
            head.fit(
                np.concatenate([rows[i] for i in train]), targets, logisticregression__sample_weight=share
            )
            return np.array([sampled.samples[i].weights @ head.predict_proba(rows[i])[:, 1] for i in test])

        parts = (splits(labels, groups_of(sampled.works), FIRST_SEED + n) for n in range(SPLITS))
        counts = [((held_out_scores(scorer, each) >= 0.5) != labels).sum() for each in parts]
        print(f"{task}, plain baseline: {np.mean(counts):.1f} errors at a threshold of 0.5")


def photographs():
    """Each pair is scored, on its whole grid, by a head that saw every work but that one."""
    sampled, _, common = measured("van-gogh")
    examples, groups = Examples(sampled.samples, sampled.works), groups_of(sampled.works)
    validation = validate(sampled.classifier().scorer, sampled.works)
    moves, shortcuts, covered, crossed = [], [], 0, 0
    for row in read_table(DATA / "second-photographs" / "works.csv", ["file"]).rows:
        cells = row.cells
        index = next(i for i, work in enumerate(sampled.works) if cells["same_work_as"].endswith(work.file))
        head = examples.fit(np.flatnonzero(groups != groups[index]))
        size = float(cells["height_cm"]), float(cells["width_cm"])
        surfaces = [
            CanvasImage(load_image(DATA / "second-photographs" / cells[column]), *size).reduced(common)
            for column in ("same_work_as", "file")
        ]

        def score(tiles, sides_cm, head=head):
            return head(embed(tiles), sides_cm)

        grids = [score_grid(surface, score, exhaustive=True) for surface in surfaces]
        first, second = map(matching_factor, grids)
        spread = run_checks(surfaces[0], score, grids[0], validation.threshold, "findings").photograph_spread
        moves.append(abs(first - second))
        low, high = interval(first, validation.refit_spread, spread)
        covered += low <= second <= high
        crossed += (first >= validation.threshold) != (second >= validation.threshold)
        shortcuts.append(abs(first - sampled.samples[index].weights @ head.of(sampled.samples[index])))
    means = [np.mean([w.score for w in validation.held_out if w.by_artist == side]) for side in (True, False)]
    print(
        f"photographs: over {len(moves)} pairs the Matching Factor moves by {np.mean(moves):.3f} on average "
        f"and {max(moves):.3f} at most; the classes' means are {means[0] - means[1]:.2f} apart; "
        f"{crossed} cross the threshold; {covered} lie in the first's interval. "
        f"A reference's sampled tiles give its whole grid's figure within {np.mean(shortcuts):.3f} on average"
    )


def refusals():
    sampled, controls, common = measured("van-gogh")
    head = Examples(sampled.samples, sampled.works).fit(np.arange(len(sampled.works)))

    def sample(pixels, height_cm=60):
        surface = CanvasImage(pixels, height_cm, height_cm * pixels.shape[1] / pixels.shape[0])
        return TileSample.of(surface.reduced(common))

    # The other halves were looked at while the test was designed.
    photographs = sorted((DATA / "photographers" / "images").iterdir())[1::2]
    painters = [e for e in read_references(DATA / "monet").entries if "Pissarro" in e.artist]
    kinds = {
        "control patterns": control_samples(controls),
        "photographs": [sample(load_image(path)) for path in photographs],
        "poured paintings": [sample(pour(hand, 60, 75, 10, seed)) for hand in "ABCDE" for seed in (902, 903)],
        "Pissarros, which should pass": [sample(load_image(entry.path)) for entry in painters[1::2]],
    }
    groups, own = groups_of(sampled.works), [i for i, work in enumerate(sampled.works) if work.by_artist]
    refused = 0
    for index in own:
        rest = np.flatnonzero(groups != groups[index])
        familiarity = Familiarity([sampled.samples[i] for i in rest], groups[rest])
        refused += familiarity.unfamiliarity(sampled.samples[index]) > 1
    print(f"the artist's own works, each left out: {refused} of {len(own)} turned away")
    for kind, samples in kinds.items():
        distances = np.array([sampled.familiarity.unfamiliarity(each) for each in samples])
        passed = [each.weights @ head.of(each) for each, d in zip(samples, distances, strict=True) if d <= 1]
        print(
            f"{kind}: {(distances > 1).sum()} of {len(samples)} turned away "
            f"(distance {distances.min():.2f} to {distances.max():.2f}); "
            f"highest score of the rest {max(passed, default=float('nan')):.2f}"
        )


if __name__ == "__main__":
    runs = {task: partial(errors, task) for task in TASKS} | {
        "unnested": unnested,
        "baseline": plain_baseline,
        "photographs": photographs,
        "refusals": refusals,
    }
    for name in sys.argv[1:] or runs:
        runs[name]()
