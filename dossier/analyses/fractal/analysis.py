"""The fractal comparison as a line of evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from dossier.analyses.fractal.result import Baseline, Fractal
from dossier.cache import Arrays
from dossier.case.dimensions import Dimensions
from dossier.case.folder import Case
from dossier.case.photographs import MOST_PIXELS
from dossier.errors import NotAssessed
from dossier.evidence.analysis import Classifier, Evidence, Fitted, Learner, Propositions
from dossier.evidence.findings import Finding
from dossier.evidence.manner import manner_finding
from dossier.evidence.references import Measure, References
from dossier.evidence.tolerance import CHANCES, Replay
from dossier.evidence.validation import Validation
from dossier.imaging.pictures import Pictures
from dossier.text import counted


class FractalComparison(Learner[Fractal, Baseline]):
    name = "fractal"
    title = "Fractal comparison"
    result = Fractal
    fit_type = Baseline
    version = 2
    replay = Replay(
        tolerances={"published_by_overlap": CHANCES}, changed={2: ("manner", "validation", "^pairs")}
    )

    def measures(self, px_per_cm: float) -> Sequence[Measure]:
        return [Measure(self.name, 2, _measure)]

    def classifier(self, references: References) -> Classifier | NotAssessed:
        from dossier.analyses.fractal.placement import classifier

        return classifier(references.measured[self.name], references.works)

    def fit(self, references: References, earlier: Fitted[Baseline] | None) -> Fitted[Baseline]:
        from dossier.analyses.fractal.placement import validate

        references = references.for_manner()
        return Fitted(validate(references.measured[self.name], references.works))

    def validation(self, fit: Baseline) -> Validation | NotAssessed:
        return fit.validation

    def inputs(self, case: Case) -> Sequence[object]:
        return [each for other in case.comparisons for each in vars(other).values()]

    def assess(self, evidence: Evidence) -> tuple[Fractal | NotAssessed, Pictures]:
        from dossier.analyses.fractal.assess import assess
        from dossier.analyses.fractal.surface import Image

        comparisons = []
        for other in evidence.case.comparisons:
            pixels = other.load(MOST_PIXELS)
            comparisons.append(Image(pixels, _px_per_cm(pixels, other.size), other.title))
        scale = _px_per_cm(evidence.pixels, evidence.case.size)
        if isinstance(learnt := self.learnt(evidence), NotAssessed):
            return assess(evidence.pixels, scale, baseline=learnt, comparisons=comparisons)
        model, baseline = learnt
        references = model.references.for_manner()
        measured = references.measured[self.name]
        return assess(evidence.pixels, scale, measured, references.works, baseline, comparisons)

    def findings(self, result: Fractal, propositions: Propositions) -> Sequence[Finding]:
        figures = f"mean dimension {result.work.spread.mean:.2f}"
        placement = result.placement
        if placement.assessed and placement.manner and isinstance(placement.baseline.validation, Validation):
            found = manner_finding(
                partial(self.manner, figures=figures),
                placement.manner,
                placement.baseline.validation,
                propositions,
                aspect="the roughness of its pattern",
                limit="Roughness also changes with the subject, the camera and the lighting.",
            )
        else:
            found = self.finding(
                figures=figures,
                direction="neither",
                verdict="Description only",
                text="The roughness of the work’s pattern was mapped, but not weighed against references.",
                limit="Without a measured error rate, roughness says nothing about who made the work.",
                in_summary=bool(result.pairs),
            )
        return [replace(found, text=found.text + _against_comparisons(result))]

    def copied(self, result: Mapping[str, Any]) -> Sequence[str]:
        return (r"^placement\.baseline\.references",)


def _px_per_cm(pixels: np.ndarray, size: Dimensions | None) -> float | None:
    return len(pixels) / size.height_cm if size else None


def _measure(pixels: np.ndarray, size: Dimensions | None) -> Arrays:
    from dossier.analyses.fractal.placement import measure

    return measure(pixels, _px_per_cm(pixels, size))


def _against_comparisons(result: Fractal) -> str:
    tested = [pair.differs for pair in result.pairs if pair.differs is not None]
    if not tested:
        return ""
    usual = ", as works by one hand often do" if any(tested) else ""
    works = counted(len(tested), "comparison work")
    return f" Its surface differs measurably from {sum(tested)} of {works}{usual}."
