"""The provenance as a line of evidence."""

from collections.abc import Iterator, Sequence

from dossier.analyses.provenance.result import Event, Provenance
from dossier.case.folder import Case
from dossier.errors import NotAssessed, Problem
from dossier.evidence.analysis import Analysis, Evidence, Propositions
from dossier.evidence.findings import Finding
from dossier.imaging.pictures import Pictures
from dossier.text import counted, listed

_QUOTED = 40
_CLEAR = "No gap found"


class OwnershipHistory(Analysis[Provenance]):
    name = "provenance"
    title = "Provenance"
    result = Provenance
    version = 2
    reads_images = False

    def assess(self, evidence: Evidence) -> tuple[Provenance | NotAssessed, Pictures]:
        from dossier.analyses.provenance.assess import Background, assess

        case = evidence.case
        if case.provenance is None:
            return NotAssessed("No provenance was supplied."), {}
        return assess(case.provenance, Background.of(case)), {}

    def findings(self, result: Provenance, propositions: Propositions) -> Sequence[Finding]:
        return [self.conclusion(result)]

    def conclusion(self, result: Provenance) -> Finding:
        verdict, entries = _verdict(result), counted(len(result.events), "entry", "entries")
        errors = result.screening and {
            "wartime gaps missed": result.screening.missed_gaps,
            "texts without one flagged": result.screening.false_alarms,
        }
        return self.finding(
            direction="neither" if verdict == _CLEAR else "caution",
            verdict=verdict,
            text=" ".join(_sentences(result)),
            limit="The history is taken as supplied: the software tests its dates and words, not its truth, "
            "and searched no register of lost art.",
            errors=errors or {},
            figures=f"{entries} with {counted(len(result.flags), 'flag')}",
            details=tuple(flag.message for flag in result.flags),
        )

    def warnings(self, result: Provenance, case: Case) -> Sequence[Problem]:
        warnings = []
        for number, event in enumerate(result.events, 1):
            start = event.text if len(event.text) <= _QUOTED else event.text[:_QUOTED] + "…"
            warnings += [
                Problem(result.source, None, f"entry {number}, “{start}”, {fault}", remedy)
                for fault, remedy in _faults(event)
            ]
        for part in result.unread_parts:
            message = f"{part.name} could not be read, and will be printed as supplied."
            warnings.append(Problem(result.source, None, message, "Head its columns owner, from, to."))
        return warnings


def _verdict(result: Provenance) -> str:
    if any(flag.kind == "before-creation" for flag in result.flags):
        return "Dates conflict with the claim"
    if result.flags:
        return "Research needed"
    if not any(event.possible for event in result.events):
        return "No dates to test"
    if any(_not_read(result)):
        return "Partly read"
    return "Partly documented" if _unidentified(result) or _overlong(result) else _CLEAR


def _unidentified(result: Provenance) -> int:
    """The count of holders whom no one could look up. The last one is known to whoever has the work."""
    holders = [event for event in result.events if event.role in ("owner", "dealer", "sale")]
    return sum(
        not event.certain or (not event.is_identified and event.role != "sale" and event is not holders[-1])
        for event in holders
    )


def _overlong(result: Provenance) -> int:
    return sum(event.tenure != "plausible" for event in result.events)


def _sentences(result: Provenance) -> Iterator[str]:
    kinds = [flag.kind for flag in result.flags]
    yield (
        f"The provenance has {counted(len(result.events), 'entry', 'entries')}"
        + (f" and {counted(kinds.count('gap'), 'gap')}." if "gap" in kinds else ".")
    )
    if _verdict(result) == _CLEAR:
        yield "As read, they follow one another without a break."
    if unidentified := _unidentified(result):
        yield f"In {counted(unidentified, 'entry', 'entries')}, the holder is unnamed or in doubt."
    if overlong := _overlong(result):
        yield f"In {counted(overlong, 'entry', 'entries')}, the dates ask too much of one life."
    if "before-creation" in kinds:
        yield "The work is recorded before the claimed date."
    if "order" in kinds:
        yield "Some dates are out of order."
    if "1933-1945" in kinds:
        yield "For 1933–1945, research is needed."
    if transfers := kinds.count("wartime-transfer"):
        yield f"In 1933–1945 the text shows or allows {counted(transfers, 'change')} of hands."
    if passages := kinds.count("red-flag-name"):
        yield f"A red-flag name stands in {counted(passages, 'passage')}."
    yield from _not_read(result)


def _not_read(result: Provenance) -> Iterator[str]:
    if unparsed := sum(event.role == "unparsed" for event in result.events):
        yield f"{counted(unparsed, 'entry', 'entries')} could not be read."
    if unread := sum(bool(event.unread) for event in result.events):
        yield f"In {counted(unread, 'entry', 'entries')}, a date could not be read."
    if result.unclear_notes:
        yield f"{counted(len(result.unclear_notes), 'passage')} could be read only in part."
    if result.unread_parts:
        yield "Part of the table could not be read."
    if result.hidden:
        yield "The file has hidden content, which was not read."


def _faults(event: Event) -> Iterator[tuple[str, str]]:
    if event.role == "unparsed":
        yield "could not be read, and will be shown as unparsed.", "Reword it, or give a table."
    if event.holder == "unclear" and event.role != "sale":
        yield "has a word that may or may not be a name.", "Add a given name or a town."
    if event.unread:
        yield f"has figures not read as dates: {listed(event.unread)}.", "Write years in full."
    if event.missing_exhibits:
        yield f"names {listed(event.missing_exhibits)}, not in documents/.", "Add or rename it."
