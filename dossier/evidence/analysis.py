"""The one shape of a line of evidence. `dossier/registry.py` lists those that there are.

An analysis's module imports nothing heavy until it assesses, since reading a record imports them all.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

import numpy as np

from dossier.cache import Arrays
from dossier.case.authorship import Authorship, parse_authorship
from dossier.case.folder import Case
from dossier.case.relations import artist_key
from dossier.errors import NotAssessed, Problem
from dossier.evidence.findings import Finding
from dossier.evidence.folds import Scorer
from dossier.evidence.pastiches import Pastiches
from dossier.evidence.references import Measure, Measurements, References
from dossier.evidence.register import Omitted, Work
from dossier.evidence.tolerance import Replay
from dossier.evidence.validation import Validation
from dossier.imaging.pictures import Pictures
from dossier.threads import THREADS

if TYPE_CHECKING:
    from dossier.imaging.alignment import Likeness

Each = TypeVar("Each", bound="Analysis[Any]")
Outcome = TypeVar("Outcome")
Result = TypeVar("Result")
Fit = TypeVar("Fit")

Depth = Literal["findings", "dossier", "exhaustive"]
"""How much to compute: what the findings need, what a dossier prints too, or that with no short cuts."""

NO_REFERENCES = NotAssessed("The case names no reference works.")


@dataclass(frozen=True)
class Fitted(Generic[Fit]):
    """What one method learnt from the references."""

    fit: Fit | NotAssessed
    arrays: Arrays = field(default_factory=dict)
    """What does not go into JSON, such as fitted weights."""


@dataclass(frozen=True)
class Trained:
    """A model as it is set against one work, which it has not seen."""

    references: References
    learners: tuple["Learner[Any, Any]", ...]
    fitted: Mapping[str, Fitted[Any]]
    work: Measurements
    """The questioned work, measured as the references were."""
    left_out: tuple[Work, ...]
    """The references that show that very object."""
    pastiches: Pastiches | NotAssessed
    pictures: Pictures


@dataclass(frozen=True)
class Resembling:
    """A reference that shows the questioned object, or has its composition."""

    work: Work
    same_object: bool
    likeness: "Likeness | None"
    """From the questioned image to `picture`. None if it resembles it only by way of another reference."""
    picture: np.ndarray
    """All that the model keeps of its marks: height × width × 3, uint8."""


@dataclass(frozen=True)
class Evidence:
    """What an analysis may look at. One that reads only documents gets the case alone."""

    case: Case
    pixels: np.ndarray = field(default_factory=lambda: np.empty((0, 0, 3), np.uint8))
    """The front, cut to the canvas: height × width × 3, uint8."""
    model: Trained | NotAssessed = NO_REFERENCES
    """Or why the image may not be set against references."""
    resembling: tuple[Resembling, ...] = ()
    """The references that were taken out of the model, whether or not the image is fit for it."""
    index: Path | None = None
    depth: Depth = "dossier"
    reuse: bool = True
    """If not, as in a replay, nothing may come from the cache."""


@dataclass(frozen=True)
class Propositions:
    """Whom a finding is about."""

    artist: str
    """As it is claimed, with any qualifier."""
    references: tuple[Work, ...] = ()

    @property
    def claim(self) -> Authorship:
        """References that are themselves catalogued as "Circle of Titian" test that claim as it stands."""
        own = {artist_key(work.artist) for work in self.references if work.by_artist}
        claim = parse_authorship(self.artist)
        return Authorship(self.artist, "", claim.words) if artist_key(self.artist) in own else claim


class Analysis(ABC, Generic[Result]):
    """A line of evidence. Its section is `templates/sections/NAME.html`."""

    name: str
    """Its key in the record."""
    title: str
    result: type[Result]
    version: int
    """Raised, once a release, if the same evidence may now give another result or finding."""
    replay: Replay = Replay()
    reads_images: bool = True
    """If so its result is cached by content. If not it is quick, and `check` runs it too."""
    reads_plates: bool = False
    """If so it gets the case alone, and is cached by itself, so that a new plate runs no network."""
    uses_all_cores: bool = False
    """If not, it runs beside the others."""

    @abstractmethod
    def assess(self, evidence: Evidence) -> tuple[Result | NotAssessed, Pictures]:
        """`NotAssessed` is for unfit evidence only: a bug must stop the build."""

    @abstractmethod
    def findings(self, result: Result, propositions: Propositions) -> Sequence[Finding]: ...

    def findings_without_result(self, reason: str, propositions: Propositions) -> Sequence[Finding]:
        """For an analysis whose silence a reader could take for a pass."""
        return ()

    def findings_from(self, result: Result | NotAssessed, propositions: Propositions) -> Sequence[Finding]:
        if isinstance(result, NotAssessed):
            return self.findings_without_result(result.reason, propositions)
        return self.findings(result, propositions)

    def bearing_on(self, finding: Finding, result: Result) -> Finding:
        """Any analysis's finding, in the light of this one's result."""
        return finding

    def inputs(self, case: Case) -> Sequence[object]:
        """What it reads of the case beside the front and its size, for the cache. Paths count by content."""
        return ()

    def warnings(self, result: Result, case: Case) -> Sequence[Problem]:
        """What `check` tells the expert to look at."""
        return ()

    def copied(self, result: Mapping[str, Any]) -> Sequence[str]:
        """Patterns for the paths in a stored result that a replay can only read from the model file."""
        return ()

    @property
    def finding(self) -> Callable[..., Finding]:
        """Makes a `Finding` of this analysis from its other fields."""
        return partial(Finding, analysis=self.name, section=self.name, title=self.title)


@dataclass(frozen=True)
class Classifier:
    """A method set up to tell the artist's references from the rest. Its scores run from 0 to 1."""

    works: tuple[Work, ...]
    """The references that it can use."""
    scorer: Scorer
    """For cross-validation among those."""
    score: Callable[[Measurements], float | NotAssessed]
    """Of a new image, by a fit on them all."""


class Trainable(Analysis[Result], Generic[Result, Fit]):
    """An analysis that is fitted on references. A dossier needs only what the model file keeps of them."""

    fit_type: type[Fit]
    networks: tuple[str, ...] = ()
    """Those that its fit uses, beside its measures' own."""

    @abstractmethod
    def measures(self, px_per_cm: float) -> Sequence[Measure]:
        """What it needs of each image, given the references' common resolution."""

    @abstractmethod
    def fit(self, references: References, earlier: Fitted[Fit] | None) -> Fitted[Fit]:
        """Learn and validate. `earlier` is the model's own, when this is done again from stored measures."""

    def passed_over(self, references: References) -> Sequence[Omitted]:
        """The references that it cannot use, though other methods can."""
        return ()

    def learnt(self, evidence: Evidence) -> tuple[Trained, Fit] | NotAssessed:
        """The model and this analysis's fit, or why there is none to use."""
        if isinstance(model := evidence.model, NotAssessed):
            return model
        fit = model.fitted[self.name].fit
        return fit if isinstance(fit, NotAssessed) else (model, fit)


class Learner(Trainable[Result, Fit]):
    """A method that tells the artist from others. Its own fit and findings are on the question of manner.

    Through its `classifier` it also answers on imitators and on named rivals, and judges pastiches.
    """

    @abstractmethod
    def classifier(self, references: References) -> Classifier | NotAssessed: ...

    @abstractmethod
    def validation(self, fit: Fit) -> Validation | NotAssessed:
        """The errors of its `classifier` on the question of manner."""

    @property
    def manner(self) -> Callable[..., Finding]:
        """Makes its `Finding` on the question of manner."""
        return partial(self.finding, question="manner", topic="manner", method=self.title)

    def objection(self, references: References, work: Measurements) -> str | None:
        """Why the picture is not of the references' kind, so that no method may judge it by them."""
        return None


class Ranker(Learner[Result, Fit]):
    """A learner that can also rank many makers, for `dossier attribute`. Its one measure needs no size."""

    method: str
    """Its name after `--method`."""
    side: int
    """It sees an image at the area of a square of this many pixels."""

    def too_many(self, images: int) -> NotAssessed | None:
        return None

    @abstractmethod
    def maker_scorer(self, references: References) -> Scorer:
        """Gives a row for each image: a decision value for each maker, and then its familiarity."""

    @abstractmethod
    def score_makers(
        self, questioned: Sequence[Arrays], references: References
    ) -> tuple[np.ndarray, np.ndarray]:
        """Such rows for new images, and their likeness to each reference (images × references)."""


def run_each(analyses: Sequence[Each], job: Callable[[Each], Outcome]) -> dict[str, Outcome]:
    """`job` of each, by name. Those that use all the cores take turns, and the rest fill their pauses."""
    with ThreadPoolExecutor(max(1, THREADS - 1)) as beside:
        small = {each.name: beside.submit(job, each) for each in analyses if not each.uses_all_cores}
        large = {each.name: job(each) for each in analyses if each.uses_all_cores}
    return large | {name: outcome.result() for name, outcome in small.items()}
