"""Putting an image to a model file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dossier.analyses.signature.assess import assess
from dossier.analyses.signature.result import Signature
from dossier.analyses.signature.surface import Surface
from dossier.cache import Arrays, cached_arrays, code_version
from dossier.case.dimensions import Dimensions
from dossier.case.photographs import MOST_PIXELS, Photograph
from dossier.errors import DossierError, NotAssessed
from dossier.evidence.register import Work
from dossier.files import sha256
from dossier.imaging.backbone import choose_runtime
from dossier.imaging.pictures import Pictures
from dossier.imaging.weights import default_weights
from dossier.pipeline.model_file import Learnt, Model, read_model
from dossier.pipeline.signature import judge
from dossier.threads import serial_algebra


@dataclass(frozen=True)
class Unseen:
    """A model that has not seen the questioned work."""

    model: Model
    left_out: tuple[Work, ...]
    thumbnails: Pictures
    """Of every reference, those left out included."""


@serial_algebra()
def score_image(
    image: Path, size: Dimensions, model_file: Path, exhaustive: bool = False
) -> Signature | NotAssessed:
    """The signature figures of one image that shows the canvas alone."""
    photograph = Photograph(image, image.name, size, None)
    if problem := photograph.misfit():
        raise DossierError(f"{image}: {problem}")
    model = read_model(model_file)
    pixels = photograph.load(MOST_PIXELS)
    return signature_of(
        pixels, size, unseen_by(model, sha256(model_file), pixels, sha256(image)), exhaustive
    )[0]


def unseen_by(
    model: Model, model_sha256: str, pixels: np.ndarray, image_sha256: str, reuse: bool = True
) -> Unseen:
    """Find the references that show the work in `pixels`, and fit again without them."""
    for name, digest in default_weights().items():
        if model.header.weights.get(name) != digest:
            raise DossierError(
                f"The model was trained on other weights of {name} than this machine has, so its scores "
                "would be wrong. Train it again here, or copy the weights that it was trained with."
            )
    collection = model.collection
    if not (same := collection.showing(pixels, image_sha256)):
        return Unseen(model, (), collection.thumbnails())

    def refit() -> Arrays:
        from dossier.pipeline.train import learn_again

        learnt, weights = learn_again(model, kept)
        return weights | {"learnt": np.frombuffer(learnt.model_dump_json().encode(), np.uint8)}

    kept = collection.only(index for index in range(len(collection.works)) if index not in same)
    weights = cached_arrays("refits", (code_version(), model_sha256, same), refit) if reuse else refit()
    learnt = Learnt.model_validate_json(weights.pop("learnt").tobytes())
    header = model.header.model_copy(update={"works": kept.works, "learnt": learnt})
    smaller = Model(header, kept.measured, model.parts | {"signature": weights})
    return Unseen(smaller, tuple(collection.works[index] for index in same), collection.thumbnails())


def signature_of(
    pixels: np.ndarray,
    size: Dimensions | None,
    unseen: Unseen,
    exhaustive: bool,
    mask: np.ndarray | None = None,
    others: Mapping[str, np.ndarray] | None = None,
) -> tuple[Signature | NotAssessed, Pictures]:
    """The signature, with its own pictures and those that it takes from the model."""
    if size is None:
        return NotAssessed("Tiles are cut by physical size, and the case gives none."), {}
    model = unseen.model
    ready = judge(model, [work.file for work in unseen.left_out], choose_runtime(exact=exhaustive))
    if isinstance(ready, NotAssessed):
        return ready, {}
    surface = Surface(pixels, size.height_cm, size.width_cm)
    photographs = {file: surface.showing(other) for file, other in (others or {}).items()}
    result, pictures = assess(surface, ready, exhaustive=exhaustive, mask=mask, others=photographs)
    if isinstance(result, Signature):
        pictures |= {
            c.picture: model.parts["controls"][c.picture].tobytes() for c in result.background.controls
        }
        examples = zip(model.header.works, model.measured["example"], strict=True)
        pictures |= {work.thumbnail: arrays["jpeg"].tobytes() for work, arrays in examples if arrays}
    return result, pictures
