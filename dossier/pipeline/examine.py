"""Every analysis of a case's images. The result is cached by content, so a change to the notes reuses it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from dossier.case.folder import Case
from dossier.case.paths import relative_name
from dossier.case.photographs import MOST_PIXELS
from dossier.errors import NotAssessed
from dossier.evidence.analysis import NO_REFERENCES, Analysis, Depth, Evidence, Resembling, Trained, run_each
from dossier.evidence.gate import why_unfit
from dossier.files import sha256
from dossier.imaging.monochrome import clipped_share, is_grey
from dossier.imaging.pictures import Pictures, to_jpeg
from dossier.imaging.shape import mismatch
from dossier.models.leave_out import ModelFile, opened, resembling, set_against
from dossier.record import WORK_PICTURE, Front, Register
from dossier.report.pictures import ZOOM_BYTES, reduced
from dossier.threads import serial_algebra

_WORK_PX, _WORK_PIXELS = 12_000, 27e6

Examined = tuple[dict[str, Any], Pictures]
"""Some of a record's fields, and their pictures."""


@dataclass(frozen=True)
class Examination:
    """What to examine a case's images with."""

    analyses: Sequence[Analysis[Any]]
    model: ModelFile | None = None
    index: Path | None = None
    depth: Depth = "dossier"
    reuse: bool = True
    """If not, the model is fitted and validated again from its stored measures."""


def examine(case: Case, how: Examination) -> Examined:
    """The record's fields that come from pixels, and their pictures."""
    with ThreadPoolExecutor(1) as aside:
        reading = aside.submit(_read, case, how)
        if how.model:
            import torch  # noqa: F401 (this takes one core for a second, while the image is read on another)
        pixels, pictures, taken_out = reading.result()
    evidence = Evidence(case, pixels, resembling=tuple(taken_out.values()), index=how.index, depth=how.depth)
    fields: dict[str, Any] = {"front": _front(case, pixels), "references": NO_REFERENCES}
    with serial_algebra():
        if how.model:
            model = set_against(how.model, taken_out, pixels, case.size, reuse=how.reuse)
            fields["references"] = _register(how.model, model, evidence.resembling)
            pictures |= opened(how.model).references.thumbnails()
            reason = why_unfit(model.work, model.references, model.learners, cropped=bool(case.facts.corners))
            evidence = replace(evidence, model=NotAssessed(reason) if reason else model)
        assessed = run_each(how.analyses, lambda each: each.assess(evidence))
    for name, (result, own) in assessed.items():
        fields[name] = result
        pictures |= own
    if how.model or how.index:
        from dossier.imaging.backbone import choose_runtime

        fields["runtime"] = str(choose_runtime(exact=how.depth == "exhaustive"))
    return fields, pictures


def _read(case: Case, how: Examination) -> tuple[np.ndarray, Pictures, dict[int, Resembling]]:
    """The pixels, their picture for the dossier, and the references that resemble them."""
    pixels, pictures = case.photograph.load(MOST_PIXELS), {}
    if how.depth != "findings":
        side = round(max(pixels.shape[:2]) * np.sqrt(_WORK_PIXELS / (pixels.size / 3)))
        pictures[WORK_PICTURE] = reduced(to_jpeg(pixels, min(side, _WORK_PX)), _WORK_PX, ZOOM_BYTES)
    alike = resembling(opened(how.model).references, pixels, sha256(case.front)) if how.model else {}
    return pixels, pictures, alike


def _register(file: ModelFile, model: Trained, taken_out: Sequence[Resembling]) -> Register:
    header = opened(file).header
    return Register(
        artist=header.artist,
        model_sha256=file.sha256,
        weights=header.weights,
        works=model.references.works,
        left_out=model.left_out,
        unfit=header.unfit,
        same_composition=tuple(each.work for each in taken_out if not each.same_object),
    )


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
