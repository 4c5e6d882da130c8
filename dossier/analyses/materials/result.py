"""What the check of materials stores."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

Outcome = Literal["predates-invention", "predates-supply", "later-addition", "no-conflict", "unknown"]
Stratum = Literal["original", "later", "unclear"]
DateVerdict = Literal["conflict", "possible-conflict", "no-conflict", "not-tested"]
DatingMethod = Literal["radiocarbon", "tree rings", "mark", "other"]
DatingOutcome = Literal["conflict", "possible-conflict", "later-addition", "no-conflict", "unknown"]
CONFLICTS: tuple[Outcome, ...] = ("predates-invention", "predates-supply")


@dataclass(frozen=True)
class Material:
    """One entry of the table of first dates. A year of None means "since antiquity"."""

    name: str
    kind: str
    colour_index: tuple[str, ...]
    first_possible: int | None
    first_commercial: int | None
    note: str
    sources: tuple[str, ...]
    from_case: bool
    """The entry comes from the case's own table, not the shipped one."""
    in_a_sentence: str = ""
    """Its name with a capital only where it has one of its own."""
    elements: tuple[str, ...] = ()
    is_look_alike: bool = False
    """A natural or ancient form of a later pigment's compound. A name that may be either is not cleared."""
    doubt: str = ""
    """Why its dates are less than well sourced."""
    firm_before: int | None = None
    """Despite the doubt, a sound source rules it out before this year."""
    class_until: int | None = None
    """Its dates are those of a class's first member. Others may have come at any time up to this year."""


@dataclass(frozen=True)
class Sample:
    """One row of the laboratory's table, in its own words."""

    line: int
    material: str
    layer: str
    site: str
    method: str
    laboratory: str
    remarks: str = ""
    """Its other cells, each after its heading."""
    file: str = ""
    sheet: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, {f'sheet “{self.sheet}”, row' if self.sheet else 'line'} {self.line}"


@dataclass(frozen=True)
class MaterialTest:
    """One material that a row reports, and what follows from it."""

    material: str
    """As the laboratory wrote it."""
    outcome: Outcome
    explanation: str
    sample: Sample
    stratum: Stratum
    entries: tuple[str, ...] = ()
    """The table's entries that the name can mean, earliest first. Empty for an unknown name."""
    first_possible: int | None = None
    first_commercial: int | None = None
    after_death: bool = False
    """The material did not exist until after the artist's death."""
    doubts: tuple[str, ...] = ()
    """What must be settled before the finding counts against the claim, such as an unstated layer."""
    suggestions: tuple[str, ...] = ()

    @property
    def conflicts(self) -> bool:
        return self.outcome in CONFLICTS


@dataclass(frozen=True)
class Absence:
    """A material that the laboratory looked for and did not find. It dates nothing."""

    material: str
    sample: Sample


@dataclass(frozen=True)
class Span:
    """Calendar years, inclusive. None where a result sets no bound."""

    earliest: int | None
    latest: int | None


@dataclass(frozen=True)
class DatingTest:
    """One result of radiocarbon, tree rings, a watermark or a stamp, against the claim."""

    subject: str
    """What was dated, as the laboratory wrote it."""
    result: str
    """As the laboratory wrote it."""
    method: DatingMethod
    outcome: DatingOutcome
    explanation: str
    sample: Sample
    stratum: Stratum
    spans: tuple[Span, ...] = ()
    """The years in which the result allows the sample to have been made."""
    not_before: int | None = None
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class FollowUp:
    """Elements that a late material would explain. They do not show that it is there."""

    elements: str
    """In words: "cadmium with selenium"."""
    explanation: str
    samples: tuple[Sample, ...]


@dataclass(frozen=True)
class NotUnderstood:
    """A cell, or anything else in a file, that stands in the way of an all-clear."""

    file: str
    line: int | None
    place: str
    """Within the file or the line: "column “Score”"."""
    text: str
    """As supplied. Empty for what the file hides."""
    reason: str


@dataclass(frozen=True)
class Grid:
    """A table as supplied. Its first row is the headings, if it has any."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    rows_left_out: int = 0

    def strips(self, width: int) -> list[dict[int, int]]:
        """Its columns in groups that fit `width` characters: each column's width, by its index.

        Every group starts with the first column.
        """
        widths = [_width(column) for column in zip(*self.rows, strict=True)]
        strips = [{0: widths[0]}]
        for index, needed in enumerate(widths[1:], 1):
            if sum(strips[-1].values()) + needed > width:
                strips.append({0: widths[0]})
            strips[-1][index] = needed
        return strips


def _width(column: tuple[str, ...]) -> int:
    """Room for the longest word and a gutter, and for longer cells to wrap only a few times."""
    longest_word = max((len(word) for cell in column for word in cell.split()), default=0)
    return min(max(longest_word, min(max(map(len, column[1:]), default=0), 18)), 30) + 3


@dataclass(frozen=True)
class Materials:
    findings: tuple[MaterialTest, ...]
    absent: tuple[Absence, ...]
    verdict: DateVerdict
    summary: str
    """The result in a sentence or two, with how much was and was not tested."""
    claimed_earliest: int | None
    claimed_latest: int | None
    died: int | None
    not_before: int | None
    """The latest first date among the undoubted findings and dating results in original layers."""
    entries: tuple[Material, ...]
    """The entries of the table that the findings rest on."""
    dating: tuple[DatingTest, ...] = ()
    element_tables: tuple[Grid, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    not_understood: tuple[NotUnderstood, ...] = ()
    unread_tables: tuple[Grid, ...] = ()
    """The sheets, and parts of sheets, that `not_understood` names but does not quote."""
    assessed: Literal[True] = True

    @property
    def findings_by_row(self) -> list[list[MaterialTest]]:
        return [list(row) for _, row in groupby(self.findings, lambda finding: finding.sample)]
