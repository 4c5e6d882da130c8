"""Which of a version's exhibits go into a bundle, and what the bundle and the expert are told of each."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pypdf import PdfReader

from dossier.archive.exhibits.document import MOST_PAGES, Document
from dossier.archive.exhibits.read import read_document
from dossier.archive.manifest import RECORD
from dossier.archive.records import typed_record
from dossier.archive.redaction.copy import Copy
from dossier.archive.redaction.cover import NOTHING_WITHHELD, unlisted
from dossier.archive.redaction.exhibits import bars_to
from dossier.archive.redaction.files import Files
from dossier.archive.redaction.redactor import Redactor
from dossier.archive.redaction.walk import Walk
from dossier.archive.store import STORE, holds
from dossier.archive.version import Version
from dossier.errors import DossierError
from dossier.record import Exhibit, Record
from dossier.report.bundle import Tab, can_be_set, exhibit_pages
from dossier.text import fold, listed


@dataclass(frozen=True)
class Binding:
    """What the expert says of single exhibits, each by its number or file name, or of "all"."""

    include: Sequence[str] = ()
    leave_out: Sequence[str] = ()


@dataclass(frozen=True)
class Decision:
    """For the expert alone."""

    number: str
    file: str
    outcome: Literal["bound", "withheld", "left out", "cannot be bound"]
    reasons: tuple[str, ...]
    """Why it is not bound or, if the expert had it bound, why it would not have been."""
    lost: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bundle:
    record: Record
    """The copy's, with a cover and a list of exhibits that are true of the bundle."""
    tabs: tuple[Tab, ...]
    decisions: tuple[Decision, ...]

    def vouched_pages(self, pdf: bytes) -> set[int]:
        """Those of the exhibits that the expert had bound in spite of what they hold."""
        runs = zip(exhibit_pages(PdfReader(io.BytesIO(pdf))), self.decisions, strict=True)
        return {page for pages, each in runs if each.outcome == "bound" and each.reasons for page in pages}


def bundle_of(version: Version, copy: Copy, binding: Binding) -> Bundle:
    original = typed_record(version.read(RECORD))
    exhibits = original.exhibits
    included = _named(exhibits, binding.include, "--include")
    left_out = _named(exhibits, binding.leave_out, "--leave-out")
    documents = [Document() if each in left_out else _read(version, each) for each in exhibits]
    decisions = tuple(
        Decision(each.number, each.file, "left out", ())
        if each in left_out
        else _decided(each, document, copy, each in included)
        for each, document in zip(exhibits, documents, strict=True)
    )
    singled_out = _named(exhibits, [each for each in binding.include if fold(each) != "all"], "--include")
    for exhibit, document in zip(exhibits, documents, strict=True):
        if exhibit in singled_out and document.unbindable:
            raise DossierError(
                f"No copy was written: Exhibit {exhibit.number}, {exhibit.file}, cannot be bound, because "
                f"{document.unbindable}. Without --include, a slip sheet takes its place."
            )
    pages = sum(doc.pages for doc, each in zip(documents, decisions, strict=True) if each.outcome == "bound")
    if pages > MOST_PAGES:
        raise DossierError(
            f"No copy was written: the exhibits come to {pages:,} pages, and a bundle takes {MOST_PAGES:,}. "
            "Make several bundles, with --leave-out."
        )
    is_listed = bool(copy.record.exhibits)
    tabs = tuple(
        _tab(_as_listed(each, copy.redactor), document, decision, is_listed)
        for each, document, decision in zip(exhibits, documents, decisions, strict=True)
    )
    own = {
        "exhibits": copy.record.exhibits or tuple(tab.exhibit for tab in tabs if tab.is_bound),
        "withheld": _cover(copy.record.withheld, unlisted(original), decisions),
    }
    return Bundle(copy.record.model_copy(update=own), tabs, decisions)


def _named(exhibits: Sequence[Exhibit], names: Sequence[str], option: str) -> set[Exhibit]:
    chosen: set[Exhibit] = set()
    for typed in names:
        wanted = fold(typed).replace("\\", "/")
        numbered = {
            each for each in exhibits if wanted.removeprefix("exhibit ") in ("all", fold(each.number))
        }
        paths = {each: f"/documents/{fold(each.file)}" for each in exhibits}
        by_name = {
            each for each, path in paths.items() if path.endswith(f"/{wanted}") or wanted.endswith(path)
        }
        if not numbered and len(by_name) != 1 and wanted != "all":
            known = listed((f"{each.number} ({each.file})" for each in exhibits), "and") or "none"
            raise DossierError(f"{option} {typed} names no single exhibit of this version. It has {known}.")
        chosen |= numbered or by_name
    return chosen


def _read(version: Version, exhibit: Exhibit) -> Document:
    if not holds(stored := version.store / exhibit.sha256, exhibit.sha256):
        raise DossierError(
            f"No copy was written: the stored copy of Exhibit {exhibit.number} is changed or missing. A "
            f"bundle is made where the version was built, beside its `{STORE}` folder."
        )
    document = read_document(stored, exhibit.file)
    if document.texts and not document.leaves and not can_be_set(document.texts[0]):
        return Document(unbindable="no font at hand has all its characters")
    return document


def _decided(exhibit: Exhibit, document: Document, copy: Copy, is_included: bool) -> Decision:
    if document.unbindable:
        return Decision(exhibit.number, exhibit.file, "cannot be bound", (document.unbindable,))
    bars = bars_to(document, copy.redactor)
    if bars and not is_included:
        return Decision(exhibit.number, exhibit.file, "withheld", bars)
    return Decision(exhibit.number, exhibit.file, "bound", bars, document.lost)


def _as_listed(exhibit: Exhibit, redactor: Redactor) -> Exhibit:
    """A bound file's own name may stand. Its description is the expert's text, and may name another file."""
    uncounted = replace(redactor, doubtful=[])
    file = replace(uncounted, files=Files({})).text(exhibit.file)
    return replace(Walk(uncounted, {}).through(exhibit), file=file)


def _tab(exhibit: Exhibit, document: Document, decision: Decision, is_listed: bool) -> Tab:
    """The name of an exhibit that is not bound in stays out, unless the copy lists them all."""
    if decision.outcome != "bound":
        known = exhibit if is_listed else Exhibit("", "", 0, exhibit.number)
        return Tab(known, unbindable=document.unbindable)
    if document.leaves:
        return Tab(exhibit, tuple(document.leaves()), lost=document.lost)
    return Tab(exhibit, text=document.texts[0])


def _cover(sentences: Sequence[str], of_the_list: str, decisions: Sequence[Decision]) -> tuple[str, ...]:
    if not decisions:
        return tuple(sentences)
    kept = [each for each in sentences if each not in (of_the_list, NOTHING_WITHHELD)]
    absent = sum(each.outcome != "bound" for each in decisions)
    kept += [f"Exhibits not bound in: {absent} of {len(decisions)}, as the index shows."] if absent else []
    return (*kept, "Nothing is withheld within an exhibit that is bound in.")
