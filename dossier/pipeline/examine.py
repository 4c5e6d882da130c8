"""Every analysis of a case's images. The result is cached by content, so a change to the notes reuses it."""

import operator
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from dossier.analyses.fractal import assess as fractal
from dossier.analyses.links.result import Links
from dossier.case.folder import Case
from dossier.case.paths import relative_name
from dossier.case.photographs import MOST_PIXELS, Photograph
from dossier.errors import NotAssessed
from dossier.files import sha256
from dossier.imaging.decode import load_image
from dossier.imaging.masks import read_mask
from dossier.imaging.monochrome import clipped_share, is_grey
from dossier.imaging.pictures import Pictures, to_jpeg
from dossier.imaging.shape import mismatch
from dossier.pipeline import links
from dossier.pipeline.basis import INDEX, MODEL, Basis
from dossier.pipeline.model_file import Learnt
from dossier.pipeline.references import MOST_PIXELS as MOST_OTHER_PIXELS
from dossier.pipeline.unseen import Searched, search_model, unseen_by
from dossier.record import WORK_PICTURE, Front, Register
from dossier.report.pictures import ZOOM_BYTES, reduced
from dossier.threads import THREADS, in_order, serial_algebra

_WORK_PX, _WORK_PIXELS = 12_000, 27e6
_LIGHT_GROUND = 0.75
_UNLIKE = NotAssessed("The image cannot be set against the references, for the signature’s reason.")
_NO_REFERENCES = NotAssessed("The case names no reference works.")


def examine(case: Case, basis: Basis, exhaustive: bool, reuse: bool) -> tuple[dict[str, object], Pictures]:
    """The record's fields that come from pixels, and their pictures."""
    model_file = basis.files.get(MODEL)
    with ThreadPoolExecutor(1) as aside:
        loading = aside.submit(_loaded, case.photograph, model_file)
        if model_file:
            import torch  # noqa: F401 (this takes one core for a second, while the image is read on another)
        pixels, picture, searched = loading.result()
    work = _measured(case.photograph, pixels)
    comparisons = [_measured(other, other.load(MOST_PIXELS)) for other in case.comparisons]
    front = _front(case, pixels)
    if searched:
        fields, pictures = _by_references(case, work, comparisons, searched, exhaustive, reuse)
    else:
        fields = dict.fromkeys(("references", "signature", "descriptors", "attribution"), _NO_REFERENCES)
        fields["fractal"], pictures = fractal.assess(pixels, work.px_per_cm, comparisons=comparisons)
    fields["links"], figures = _links(case, pixels, basis.files.get(INDEX))
    return fields | {"front": front}, pictures | figures | {WORK_PICTURE: picture}


def _loaded(photograph: Photograph, model_file: Path | None) -> tuple[np.ndarray, bytes, Searched | None]:
    """The pixels, their picture for the dossier, and the model searched for them."""
    pixels = photograph.load(MOST_PIXELS)
    side = round(max(pixels.shape[:2]) * np.sqrt(_WORK_PIXELS / (pixels.size / 3)))
    picture = reduced(to_jpeg(pixels, min(side, _WORK_PX)), _WORK_PX, ZOOM_BYTES)
    return pixels, picture, search_model(model_file, pixels, photograph.path) if model_file else None


@serial_algebra()
def _by_references(
    case: Case,
    work: fractal.Image,
    comparisons: list[fractal.Image],
    searched: Searched,
    exhaustive: bool,
    reuse: bool,
) -> tuple[dict[str, object], Pictures]:
    # These bring in torch, which a case without references never needs.
    from dossier.analyses.attribution import assess as attribution
    from dossier.analyses.descriptors import assess as descriptors
    from dossier.analyses.signature.assess import Unlike
    from dossier.imaging.backbone import choose_runtime
    from dossier.pipeline.score import signature_of

    pixels, digest, unseen = work.pixels, searched.sha256, unseen_by(searched, reuse)
    header, measured = unseen.model.header, unseen.model.measured
    works, learnt = header.works, header.learnt
    others = {relative_name(p, case.folder): load_image(p, MOST_OTHER_PIXELS) for p in case.other_fronts}
    signature, tiles = signature_of(pixels, case.size, unseen, exhaustive, _mask(case), others)
    if isinstance(signature, Unlike):
        learnt = Learnt(**dict.fromkeys(Learnt.model_fields, _UNLIKE))
    jobs: list[Callable[[], Any]] = [
        lambda: attribution.assess(
            pixels, measured["attribution"], works, learnt.attribution, choose_runtime()
        ),
        lambda: descriptors.assess(pixels, measured["descriptors"], works, learnt.descriptors),
        lambda: fractal.assess(
            pixels, work.px_per_cm, measured["fractal"], works, learnt.fractal, comparisons
        ),
    ]
    ranked, described, (surface, maps) = in_order(operator.call, jobs, THREADS)
    fields: dict[str, object] = {
        "references": Register(header.artist, digest, header.weights, works, unseen.left_out, header.unfit),
        "signature": signature,
        "fractal": surface,
        "descriptors": described,
        "attribution": ranked,
        "pastiches": header.pastiches,
    }
    stored = {name: picture.tobytes() for name, picture in unseen.model.parts.get("pictures", {}).items()}
    return fields, unseen.thumbnails | stored | tiles | maps


def _front(case: Case, pixels: np.ndarray) -> Front:
    (height, width), size = case.photograph.canvas_px(), case.size
    return Front(
        file=relative_name(case.front, case.folder),
        sha256=sha256(case.front),
        height_px=height,
        width_px=width,
        height_cm=size.height_cm if size else None,
        width_cm=size.width_cm if size else None,
        px_per_cm=round(height / size.height_cm, 2) if size else None,
        shape_error=round(mismatch(width / height, size.width_cm / size.height_cm), 4) if size else None,
        rectified=case.facts.corners is not None,
        grey=is_grey(pixels),
        clipped_share=round(clipped_share(pixels), 4),
    )


def _measured(photograph: Photograph, pixels: np.ndarray) -> fractal.Image:
    size = photograph.size
    return fractal.Image(pixels, pixels.shape[0] / size.height_cm if size else None, photograph.title)


def _mask(case: Case) -> np.ndarray | None:
    """Where the work is restored or damaged: the light part, unless the marks are dark on a light ground."""
    if case.mask is None:
        return None
    light = read_mask(case.mask, case.front, case.facts.corners)
    return ~light if _LIGHT_GROUND < light.mean() < 1 else light


def _links(case: Case, pixels: np.ndarray, index: Path | None) -> tuple[Links | NotAssessed, Pictures]:
    if index is None:
        return NotAssessed("The case names no archive of images to search for shared figures."), {}
    return links.assess_case(case, pixels, index)
