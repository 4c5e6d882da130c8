"""What the provenance analysis stores in the record.

Names occur only inside whole passages of the user's text, so that replacing a name removes it everywhere.
A message gives numbers of entries, and single words are kept as places within their passage.
"""

from dataclasses import dataclass
from typing import Literal

from dossier.evidence.rates import Rate

Role = Literal["owner", "dealer", "sale", "loan", "unknown", "unparsed"]
Transfer = Literal["direct", "descent", "break", "unstated"]
HolderKind = Literal["artist", "person", "family", "firm", "institution", "relative", "unclear", "unnamed"]
Tenure = Literal["plausible", "very long", "impossible"]
FlagKind = Literal["gap", "1933-1945", "wartime-transfer", "red-flag-name", "order", "before-creation"]

NAZI_ERA = (1933, 1945)


@dataclass(frozen=True)
class Bounds:
    """The years between which something happened; None leaves that side open."""

    earliest: int | None = None
    latest: int | None = None

    @property
    def years(self) -> tuple[int, ...]:
        return tuple(year for year in (self.earliest, self.latest) if year is not None)

    def meets(self, first: int, last: int) -> bool:
        """Whether it allows any year from `first` to `last`."""
        return first <= last and (self.earliest or first) <= last and (self.latest or last) >= first

    def in_words(self, is_end: bool = False) -> str:
        """The date as the dossier prints it, and as a table of corrections reads it back."""
        if self.earliest and self.latest:
            exact = self.earliest == self.latest
            return str(self.earliest) if exact else f"between {self.earliest} and {self.latest}"
        if self.earliest:
            return f"at least {self.earliest}" if is_end else f"{self.earliest} or later"
        return f"by {self.latest}" if self.latest else ""


@dataclass(frozen=True)
class Span:
    """A run of years on the timeline."""

    first: int
    last: int


@dataclass(frozen=True)
class Event:
    """One entry of the provenance, in its own words, and what was read from them."""

    text: str
    earliest: int | None = None  # the first and last year that the words give
    latest: int | None = None
    start: Bounds = Bounds()  # when this holder got the work
    end: Bounds = Bounds()  # when this holder parted with it
    to_present: bool = False
    role: Role = "owner"
    certain: bool = True  # False after "possibly", "probably" and the like
    transfer: Transfer = "unstated"  # how the work came from the entry before
    held: Span | None = None  # years in which the text puts the work with this holder
    possible: Span | None = None  # years in which it may have been there
    unread: tuple[str, ...] = ()  # figures that look like dates but could not be read as such
    notes: tuple[str, ...] = ()  # the footnotes that the entry cites
    exhibits: tuple[str, ...] = ()  # files that the entry or its footnotes name
    suggested_exhibits: tuple[str, ...] = ()  # the few files whose names most resemble the entry
    missing_exhibits: tuple[str, ...] = ()  # files that it names and the case does not hold
    holder: HolderKind | None = None  # None where the entry has none, or it was not looked for
    born: int | None = None
    died: int | None = None
    tenure: Tenure = "plausible"  # whether one life allows the years that the dates ask of this holder
    exhibited: tuple[int, ...] = ()  # years in which an exhibition names this holder as the lender

    @property
    def until(self) -> str:
        """The end of this holding in words, or nothing if the entry gives none."""
        return self.end.in_words(is_end=True) or ("present" if self.to_present else "")

    @property
    def is_identified(self) -> bool:
        """Whether the entry states, without doubt, a holder whom someone could look up."""
        is_named = self.holder not in (None, "unclear", "unnamed")
        return is_named and self.certain and self.role not in ("unknown", "unparsed")


@dataclass(frozen=True)
class Exhibition:
    """One dated item of the note on exhibitions."""

    text: str
    years: Span
    places_work: bool = False  # it names its lender without doubt, and its year is plain
    entry: int | None = None  # the number of the entry whose holder that lender is


@dataclass(frozen=True)
class Quotation:
    """A whole passage of the user's, with the places of the words to look at."""

    text: str
    marks: tuple[tuple[int, int], ...] = ()  # each from one character up to another, before any redaction

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether it is marked."""
        edges = [0, *(edge for mark in self.marks for edge in mark), len(self.text)]
        return [(self.text[edges[n] : edges[n + 1]], n % 2 == 1) for n in range(len(edges) - 1)]

    @property
    def marked(self) -> list[str]:
        return [self.text[start:end] for start, end in self.marks]


@dataclass(frozen=True)
class ListedName:
    """An entry of the list of red-flag names."""

    name: str
    about: str
    source: str


@dataclass(frozen=True)
class Flag:
    """A place where the record falls short. `events` are entry numbers, counted from 1."""

    kind: FlagKind
    message: str
    events: tuple[int, ...]
    earliest: int | None = None
    latest: int | None = None
    quoted: Quotation | None = None
    listed: tuple[ListedName, ...] = ()


@dataclass(frozen=True)
class UnreadPart:
    """A sheet, or lines, of a table that has no headings that fit."""

    name: str
    rows: tuple[str, ...]


@dataclass(frozen=True)
class Screening:
    """What the flags rest on."""

    shipped_names: int
    own_names: int  # from the case's red_flag_names table
    missed_gaps: Rate  # on held-out museum texts
    false_alarms: Rate


@dataclass(frozen=True)
class Provenance:
    """The ownership history as given, as read, and its flags."""

    source: str  # the name of the file that the events come from
    text: str  # the prose as given; empty where there is only a table
    events: tuple[Event, ...]
    flags: tuple[Flag, ...]
    notes: tuple[str, ...] = ()  # headings, footnotes and remarks: text that names no holder
    claimed: Bounds = Bounds()
    superseded: str | None = None  # the prose file over which the table takes precedence
    corrected: tuple[int, ...] = ()  # entries of that table which differ from the reading of the prose
    omitted: tuple[str, ...] = ()  # entries of the prose whose words are not in that table
    exhibitions: tuple[Exhibition, ...] = ()
    unclear_notes: tuple[Quotation, ...] = ()  # entries and notes not wholly understood, but not flagged
    unread_parts: tuple[UnreadPart, ...] = ()
    hidden: tuple[str, ...] = ()  # what the file holds but does not show, by place alone
    screening: Screening | None = None  # None in a record of the first release, which looked for no names
    assessed: Literal[True] = True
