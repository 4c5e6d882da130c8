"""What a version stores in `record.json`: every number and every word of evidence that its dossier prints."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dossier.analyses.attribution.result import Attribution
from dossier.analyses.descriptors.result import Descriptors
from dossier.analyses.fractal.result import Fractal
from dossier.analyses.links.result import Links, Pastiches
from dossier.analyses.materials.result import Materials
from dossier.analyses.provenance.result import Provenance
from dossier.analyses.signature.result import Signature
from dossier.case.facts import Facts
from dossier.errors import NotAssessed
from dossier.evidence.register import Work

WORK_PICTURE = "work.jpg"


@dataclass(frozen=True)
class Front:
    """The image that was analysed, after cropping to the canvas."""

    file: str
    sha256: str
    height_px: int
    width_px: int
    height_cm: float | None
    width_cm: float | None
    px_per_cm: float | None
    shape_error: float | None
    """By what share the image's proportions differ from the stated size's."""
    rectified: bool
    grey: bool
    clipped_share: float
    """Of pixels that are pure black or pure white."""


@dataclass(frozen=True)
class Plate:
    """Another image of the object."""

    file: str
    sha256: str
    kind: str
    caption: str
    picture: str


@dataclass(frozen=True)
class Exhibit:
    """A file in `documents/`."""

    file: str
    sha256: str
    size_bytes: int


@dataclass(frozen=True)
class Omitted:
    """A reference image that was not used, and why."""

    file: str
    reason: str


@dataclass(frozen=True)
class Register:
    """The references. `works` were used; the thumbnails of `left_out` are among the pictures too."""

    artist: str
    model_sha256: str
    weights: dict[str, str]
    """The SHA-256 of each network's weights, by name."""
    works: tuple[Work, ...]
    left_out: tuple[Work, ...]
    """Images that show the questioned work itself."""
    unfit: tuple[Omitted, ...]
    assessed: Literal[True] = True


@dataclass(frozen=True)
class Earlier:
    """An earlier version of the case: what was tried, and what came of it."""

    version: int
    date: str
    status: str
    content_hash: str
    settings: dict[str, str]
    outcomes: dict[str, str]
    """A few words per analysis."""


class Record(BaseModel):
    """One version of one case."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: Literal[1] = 1
    version: int
    date: str
    """The day of the build, as YYYY-MM-DD."""
    content_hash: str
    software: dict[str, str]
    history: tuple[Earlier, ...]
    changes: tuple[str, ...]
    """Since the version before, in plain words."""
    withheld: tuple[str, ...] = ()
    """What a shared copy leaves out, as sentences for its cover. Empty in every stored version."""

    case: Facts
    simulated: bool
    """Whether the work or any reference is simulated."""
    settings: dict[str, str]
    """Every choice that can move a result, by a name that a reader understands."""
    notes: dict[str, str]
    """The expert's own words in Markdown: opinion, instructions, condition, connoisseurship."""
    front: Front
    plates: tuple[Plate, ...]
    exhibits: tuple[Exhibit, ...]
    references: Register | NotAssessed

    provenance: Provenance | NotAssessed
    materials: Materials | NotAssessed
    signature: Signature | NotAssessed
    fractal: Fractal | NotAssessed
    descriptors: Descriptors | NotAssessed
    attribution: Attribution | NotAssessed
    links: Links | NotAssessed
    pastiches: Pastiches | NotAssessed | None = None
    """The control with generated pastiches, if the model was trained with it."""
