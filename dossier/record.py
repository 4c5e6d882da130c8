"""What a version stores in `record.json`: every number and every word of evidence that its dossier prints."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, create_model

from dossier.case.details import Detail
from dossier.case.facts import Facts
from dossier.errors import NotAssessed
from dossier.evidence.findings import Finding
from dossier.evidence.register import Omitted, Work
from dossier.registry import ANALYSES

FORMAT = 2
READING_VERSION = 2
"""Of the reading of a case's own files. Raised, once a release, if the same ones may now read otherwise."""
WORK_PICTURE = "work.jpg"
ANSWERS = "answers"
"""The note that a supplemental report adds."""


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
    number: int
    """The same in every version and copy. Plate 1 is the front."""


@dataclass(frozen=True)
class NoteDetail:
    """A picture in a note that was cut from a file of the case, or has the expert's marks on it."""

    picture: str
    plate: int | None
    """The number of the plate that it is taken from, if its file is one."""
    detail: Detail


@dataclass(frozen=True)
class Exhibit:
    """A file in `documents/`."""

    file: str
    sha256: str
    size_bytes: int
    number: str
    """Such as "5", "5a" or "K3": the one in its name, or else the one that it first had."""
    description: str = ""
    date: str = ""
    """The document's own, as it was typed."""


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
    same_composition: tuple[Work, ...] = ()
    """Images that share only its design. They are left out of the fit too."""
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
    of_another_case: bool = False
    """If so, it came with a copied folder, and its settings and outcomes are left out."""


@dataclass(frozen=True)
class Supplement:
    """What a supplemental report says of the version that it supplements, whose record it repeats."""

    report: int
    report_date: str
    report_content_hash: str
    report_manifest: str
    is_draft: bool
    newer_report: int | None
    """The newest full report at the time, if that was not the one supplemented."""


@dataclass(frozen=True)
class EarlierSupplement:
    version: int
    date: str
    content_hash: str
    report: int


class _CaseRecord(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    format: Literal[2] = 2
    version: int
    date: str
    """The day of the build, as YYYY-MM-DD."""
    content_hash: str
    software: dict[str, str]
    runtime: str = ""
    """The device and precision on which the networks computed its results, if any ran."""
    methods: dict[str, int]
    """The version of each analysis that ran, and of the "reading" of the case."""
    history: tuple[Earlier, ...]
    changes: tuple[str, ...]
    """Since the version before, in plain words."""
    withheld: tuple[str, ...] = ()
    """What a shared copy leaves out, as sentences for its cover. Empty in every stored version."""
    supplement: Supplement | None = None
    """None in a full report."""
    earlier_supplements: tuple[EarlierSupplement, ...] = ()
    """`history` has the full reports alone."""

    case: Facts
    simulated: bool
    """Whether the work or any reference is simulated."""
    settings: dict[str, str]
    """Every choice that can move a result, by a name that a reader understands."""
    notes: dict[str, str]
    """The expert's own words in Markdown: "opinion" and the other notes, then "section-1" and so on."""
    details: tuple[NoteDetail, ...] = ()
    front: Front
    plates: tuple[Plate, ...]
    exhibits: tuple[Exhibit, ...]
    references: Register | NotAssessed

    findings: tuple[Finding, ...]
    """Everything that the summary says."""


_LATER = NotAssessed("This version was written before dossier had this analysis.")
_results: dict[str, Any] = {analysis.name: (analysis.result | NotAssessed, _LATER) for analysis in ANALYSES}
_WithResults: Any = create_model("_WithResults", __base__=_CaseRecord, **_results)


class Record(_WithResults):  # type: ignore[misc]
    """One version of one case. Each analysis's result stands under its name."""

    @property
    def is_outdated(self) -> bool:
        """Whether it was written by methods that have changed since."""
        return self.methods != present_methods()


def present_methods() -> dict[str, int]:
    return {"reading": READING_VERSION} | {analysis.name: analysis.version for analysis in ANALYSES}


def typed_fields(plain: dict[str, Any]) -> dict[str, Any]:
    """Some of a record's fields, from what JSON gives to their own types."""
    return {
        name: TypeAdapter(Record.model_fields[name].annotation).validate_python(value)
        for name, value in plain.items()
    }
