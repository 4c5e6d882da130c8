"""Reading every passage for words of seizure, listed names, and words that were not understood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from dossier.analyses.provenance import commentary, understanding
from dossier.analyses.provenance.commentary import NotUnderstood
from dossier.analyses.provenance.masking import YEAR, Place, citations, mask
from dossier.analyses.provenance.red_flags import RedFlags
from dossier.analyses.provenance.result import NAZI_ERA, Bounds, Event, Flag, FlagKind, Quotation, Span
from dossier.analyses.provenance.seizure import seizure_words
from dossier.analyses.provenance.spans import reaches


@dataclass(frozen=True)
class Passage:
    """Some whole piece of the user's text."""

    text: str
    place: str  # as a message names it: "entry 3", "a note to entry 3"
    reach: Bounds = field(default_factory=Bounds)  # the years to which its place allows it to apply
    entry: int | None = None
    event: Event | None = None  # if it is that entry's own wording
    is_note_to_entry: bool = False
    must_be_understood: bool = True  # not so an exhibition, nor what is already shown as left out or unread

    def flag(self, kind: FlagKind, message: str, marks: Sequence[Place]) -> Flag:
        return Flag(kind, message, (self.entry,) if self.entry else (), quoted=_quotation(self.text, marks))


def passages_of(events: Sequence[Event], notes: Sequence[str]) -> list[Passage]:
    """Each entry, each note that an entry cites, and each other note, once."""
    passages: list[Passage] = []
    cited: dict[str, Passage] = {}
    for number, (event, reach) in enumerate(zip(events, reaches(events), strict=True), 1):
        is_read = event.role != "unparsed"
        passages.append(
            Passage(
                event.text,
                f"entry {number}",
                reach if is_read else Bounds(),
                number,
                event if is_read else None,
            )
        )
        for note in event.notes:
            if note not in cited or not cited[note].reach.meets(*NAZI_ERA):
                cited[note] = Passage(note, f"a note to entry {number}", reach, number, is_note_to_entry=True)
    others = [Passage(note, "a note") for note in dict.fromkeys(notes) if note not in cited]
    return [*passages, *cited.values(), *others]


def screen(passages: Sequence[Passage], era: Span, names: RedFlags) -> tuple[list[Flag], list[Quotation]]:
    """The flags of `passages`, and the further passages that are shown as not wholly understood."""
    flags: list[Flag] = []
    unclear: list[Quotation] = []
    for passage in passages:
        flags += _listed_names(passage, names)
        if marks := _seizures(passage):
            message = f"Research needed: {passage.place} has words of seizure, forced sale or restitution."
            flags.append(passage.flag("1933-1945", message, marks))
        elif passage.must_be_understood:
            found = _not_understood(passage, era)
            if found.pressing:
                message = (
                    f"Research needed: {passage.place} bears on 1933–1945 "
                    "and has words that were not understood."
                )
                flags.append(passage.flag("1933-1945", message, [*found.pressing, *found.others]))
            elif found.others:
                unclear.append(_quotation(passage.text, found.others))
    return flags, unclear


def _years(text: str) -> list[int]:
    return [int(year) for year in re.findall(rf"(?<!\d){YEAR}(?!\d)", mask(text))]


def _listed_names(passage: Passage, names: RedFlags) -> Iterator[Flag]:
    """The message has no name in it, lest a shared copy give away one that is confidential."""
    years = _years(passage.text)
    when = passage.reach if passage.event or not years else Bounds(min(years), max(years))
    if found := list(names.find(passage.text, when)):
        message = (
            f"A name in {passage.place} is on the list of red-flag names. "
            "That is a reason for research, not an accusation, and it may be a namesake’s."
        )
        flag = passage.flag("red-flag-name", message, [place for place, _ in found])
        yield replace(flag, listed=tuple(dict.fromkeys(name for _, name in found)))


def _seizures(passage: Passage) -> list[Place]:
    """A confiscation of 1793 is none of the era's: the passage and its place must both end before 1933."""
    years = _years(passage.text)
    is_earlier = (
        years and max(*years, passage.reach.latest or (NAZI_ERA[0] if passage.entry else 0)) < NAZI_ERA[0]
    )
    return [] if is_earlier else seizure_words(passage.text)


def _not_understood(passage: Passage, era: Span) -> NotUnderstood:
    """Away from the era nothing is pressing. But an entry's own words may hide a gap at any date."""
    has_era, touches_era = era.first <= era.last, passage.reach.meets(era.first, era.last)
    if passage.event is None:
        return (
            commentary.in_note(passage.text, passage.is_note_to_entry, touches_era)
            if has_era
            else NotUnderstood()
        )
    if not (touches_era or (has_era and understanding.gives_wartime_year(passage.event))):
        return NotUnderstood(others=understanding.away_from_era(passage.event))
    found = commentary.in_citations(passage.text, citations(passage.text))
    found.pressing += understanding.in_entry(passage.event)
    return found


def _quotation(text: str, places: Sequence[Place]) -> Quotation:
    """Marks that overlap, or that only a space parts, become one."""
    marks: list[Place] = []
    for start, end in sorted(places):
        if marks and not text[marks[-1][1] : start].strip(" -'’"):
            marks[-1] = marks[-1][0], max(marks[-1][1], end)
        else:
            marks.append((start, end))
    return Quotation(text, tuple(marks))
