"""From a case and its basis to the fields of its record."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import to_json

from dossier.analyses.materials import assess as materials
from dossier.analyses.provenance import assess as provenance
from dossier.cache import Arrays, cached_arrays, cached_bytes, code_version
from dossier.case.folder import Case
from dossier.case.paths import relative_name
from dossier.errors import NotAssessed
from dossier.files import sha256
from dossier.imaging.decode import load_image
from dossier.imaging.pictures import Pictures, shrink, to_jpeg, to_png
from dossier.pipeline.basis import INDEX, MODEL, Basis, machine_choices
from dossier.record import Exhibit, Plate
from dossier.threads import THREADS, in_order

_PLATE_PX = 1600
_LOGO_PX = 600
_FIELDS = "fields.json"


@dataclass(frozen=True)
class Analysed:
    fields: dict[str, Any]
    """All of a record's fields but the version's own."""
    pictures: Pictures


def analyse(case: Case, basis: Basis, *, exhaustive: bool = False, reuse: bool = True) -> Analysed:
    """Run every analysis. With `reuse`, those of unchanged images come from the cache."""
    facts = case.facts
    # The texts go first: a fault in them should not wait for the networks.
    texts = {
        "provenance": provenance.assess(
            case.provenance, case.claimed, case.exhibit_names, case.provenance_prose, facts.artist
        )
        if case.provenance
        else NotAssessed("No provenance was supplied."),
        "materials": materials.assess(case.materials, case.claimed, facts.artist_died, case.extra_materials)
        if case.materials
        else NotAssessed("No laboratory findings were supplied."),
    }
    examined, pictures = _examined(case, basis, exhaustive, reuse)
    plates = tuple(
        Plate(
            relative_name(plate.path, case.folder),
            sha256(plate.path),
            plate.kind,
            plate.caption,
            f"plate-{n}.jpg",
        )
        for n, plate in enumerate(case.plates, 1)
    )
    sources = zip((plate.path for plate in case.plates), (plate.sha256 for plate in plates), strict=True)
    pictures |= zip(
        (plate.picture for plate in plates), in_order(_plate_picture, sources, THREADS), strict=True
    )
    if case.logo:
        pictures["logo.png"] = to_png(shrink(load_image(case.logo), _LOGO_PX))
    references = examined["references"].get("works", ())
    fields = {
        "case": facts,
        "simulated": facts.simulated or any(work["simulated"] for work in references),
        "settings": _settings(case, basis, examined, exhaustive),
        "notes": case.notes,
        "plates": plates,
        "exhibits": tuple(
            Exhibit(name, sha256(path), path.stat().st_size)
            for name, path in zip(case.exhibit_names, case.exhibits, strict=True)
        ),
    }
    return Analysed(fields | texts | examined, pictures)


def _plate_picture(source: tuple[Path, str]) -> bytes:
    path, digest = source
    return cached_bytes(
        "plates", (code_version(), digest), lambda: to_jpeg(load_image(path, _PLATE_PX**2), _PLATE_PX)
    )


def _examined(case: Case, basis: Basis, exhaustive: bool, reuse: bool) -> tuple[dict[str, Any], Pictures]:
    def compute() -> Arrays:
        from dossier.pipeline.examine import examine

        fields, pictures = examine(case, basis, exhaustive, reuse)
        return {
            name: np.frombuffer(each, np.uint8)
            for name, each in (pictures | {_FIELDS: to_json(fields)}).items()
        }

    images = [
        case.front,
        case.mask,
        *case.other_fronts,
        *case.link_masks,
        *(c.path for c in case.comparisons),
    ]
    key = (
        code_version(),
        machine_choices(),
        exhaustive,
        [(relative_name(path, case.folder), sha256(path)) if path else None for path in images],
        {name: sha256(path) for name, path in sorted(basis.files.items())},
        (
            case.size,
            case.facts.corners,
            case.facts.links,
            INDEX in basis.files and case.claimed,
            case.facts.comparisons,
            len(case.other_fronts),
        ),
    )
    arrays = cached_arrays("examined", key, compute) if reuse else compute()
    contents = {name: arrays[name].tobytes() for name in sorted(arrays)}
    return json.loads(contents.pop(_FIELDS)), contents


def _settings(case: Case, basis: Basis, examined: dict[str, Any], exhaustive: bool) -> dict[str, str]:
    """Every choice that could be varied in search of a better result."""
    facts, front, register = case.facts, examined["front"], examined["references"]

    def marked(name: str, digest: str) -> str:
        return f"{name} ({digest[:12]})"

    settings = {
        "claimed artist": facts.artist,
        "claimed date": facts.date,
        "image": marked(front["file"], front["sha256"]),
        "size": f"{case.size.height_cm:g} × {case.size.width_cm:g} cm" if case.size else "",
        "corners": "; ".join(f"{x:g}, {y:g}" for x, y in facts.corners or ()),
        "mask": marked(relative_name(case.mask, case.folder), sha256(case.mask)) if case.mask else "",
        "comparison works": "; ".join(marked(other.title, sha256(other.path)) for other in case.comparisons),
    }
    if MODEL in basis.files:
        own = sum(work["by_artist"] for work in register["works"])
        others = len(register["works"]) - own
        settings["references"] = f"{own} by the artist and {others} by others"
        settings["model"] = register["model_sha256"][:12]
        settings["tiles"] = "exhaustive" if exhaustive else "default"
    if INDEX in basis.files:
        settings["figure index"] = sha256(basis.files[INDEX])[:12]
        settings["figure boxes"] = "; ".join(", ".join(f"{e:g}" for e in box) for box in facts.links.boxes)
        settings["figure masks"] = "; ".join(sha256(path)[:12] for path in case.link_masks)
    return {name: value for name, value in settings.items() if value}
