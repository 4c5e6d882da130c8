"""The signature of a case: its front, its mask and its further photographs."""

from pathlib import Path

from dossier.analyses.signature.assess import TileModel, assess
from dossier.analyses.signature.canvas_image import CanvasImage
from dossier.analyses.signature.fit import SampledWorks
from dossier.analyses.signature.head import Head
from dossier.analyses.signature.learn import unfit
from dossier.analyses.signature.result import Signature, SignatureFit
from dossier.analyses.signature.sample import TileSample
from dossier.cache import Arrays
from dossier.case.paths import relative_name
from dossier.errors import NotAssessed
from dossier.evidence.analysis import Evidence, Trained
from dossier.evidence.gate import why_unfit
from dossier.evidence.references import MOST_PIXELS
from dossier.imaging.backbone import choose_runtime
from dossier.imaging.decode import load_image
from dossier.imaging.masks import restored_areas
from dossier.imaging.pictures import Pictures


def assess_case(
    evidence: Evidence, model: Trained, fit: SignatureFit, arrays: Arrays
) -> tuple[Signature | NotAssessed, Pictures]:
    """The signature, with its own pictures and those that it takes from the model."""
    case, references = evidence.case, model.references
    if case.size is None:
        return NotAssessed("Tiles are cut by physical size, and the case gives none."), {}
    surface = CanvasImage(evidence.pixels, case.size.height_cm, case.size.width_cm)
    if reason := unfit(surface.height_cm, surface.width_cm, surface.canvas.px_per_cm, fit.least_px_per_cm):
        return NotAssessed(reason), {}

    def admitted(path: Path) -> CanvasImage | NotAssessed:
        other = model.work.showing(load_image(path, MOST_PIXELS))
        reason = why_unfit(other, references, model.learners)
        return NotAssessed(reason) if reason else surface.showing(other.pixels)

    exhaustive, known = evidence.depth == "exhaustive", None
    if fit.recipe == "default" and not exhaustive:  # The gate has had the networks see a sample of the grid.
        sample = TileSample.unpack(model.work["signature"])
        known = sample.scored(Head(arrays["head"]).of(sample))
    result, pictures = assess(
        surface,
        TileModel.of(fit, arrays, choose_runtime(exact=exhaustive)),
        evidence.depth,
        unfamiliarity=SampledWorks.among(references.for_manner()).unfamiliarity(model.work),
        known=known,
        left_out=tuple(work.file for work in model.left_out),
        mask=restored_areas(case.mask, case.front, case.facts.corners) if case.mask else None,
        others={relative_name(path, case.folder): admitted(path) for path in case.other_fronts},
    )
    pictures |= {control.picture: arrays[control.picture].tobytes() for control in fit.background.controls}
    examples = references.having("example")
    for work, example in zip(examples.works, examples.measured["example"], strict=True):
        pictures[work.thumbnail] = example["jpeg"].tobytes()
    return result, pictures
