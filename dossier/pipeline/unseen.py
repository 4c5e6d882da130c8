"""A model that has not seen the questioned work."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from dossier.cache import Arrays, cached_arrays, code_version
from dossier.errors import DossierError
from dossier.evidence.register import Work
from dossier.files import sha256
from dossier.imaging.pictures import Pictures
from dossier.imaging.weights import default_weights
from dossier.pipeline.model_file import Learnt, Model, read_model


@dataclass(frozen=True)
class Searched:
    """A model, the hash of its file, and which of its references show the questioned work."""

    model: Model
    sha256: str
    same: list[int]


@dataclass(frozen=True)
class Unseen:
    model: Model
    left_out: tuple[Work, ...]
    thumbnails: Pictures
    """Of every reference, those left out included."""


@dataclass(frozen=True)
class _File:
    sha256: str
    path: Path = field(compare=False)


@lru_cache(maxsize=1)
def _read(file: _File) -> Model:
    """Cases that are built together read their one model once, though each has its own copy."""
    return read_model(file.path)


def search_model(model_file: Path, pixels: np.ndarray, image: Path) -> Searched:
    """Read a model and look among its references for the work in `pixels`, which come from `image`."""
    model = _read(file := _File(sha256(model_file), model_file))
    return Searched(model, file.sha256, model.collection.showing(pixels, sha256(image)))


def unseen_by(searched: Searched, reuse: bool = True) -> Unseen:
    """The model, fitted again without the references that show the work, if any do."""
    model, same = searched.model, searched.same
    for name, digest in default_weights().items():
        if model.header.weights.get(name) != digest:
            raise DossierError(
                f"The model was trained on other weights of {name} than this machine has, so its scores "
                "would be wrong. Train it again here, or copy the weights that it was trained with."
            )
    collection = model.collection
    if not same:
        return Unseen(model, (), collection.thumbnails())

    def refit() -> Arrays:
        from dossier.pipeline.train import learn_again

        learnt, weights = learn_again(model, kept)
        return weights | {"learnt": np.frombuffer(learnt.model_dump_json().encode(), np.uint8)}

    kept = collection.only(index for index in range(len(collection.works)) if index not in same)
    weights = cached_arrays("refits", (code_version(), searched.sha256, same), refit) if reuse else refit()
    learnt = Learnt.model_validate_json(weights.pop("learnt").tobytes())
    header = model.header.model_copy(update={"works": kept.works, "learnt": learnt})
    smaller = Model(header, kept.measured, model.parts | {"signature": weights})
    return Unseen(smaller, tuple(collection.works[index] for index in same), collection.thumbnails())
