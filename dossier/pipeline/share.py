"""A copy of a version for one recipient: redacted, rendered again, searched and logged."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from dossier.archive.manifest import PICTURES, RECORD, TEMPLATES
from dossier.archive.output import Output
from dossier.archive.records import typed_record
from dossier.archive.redaction.copy import Choices, Circumstances, Copy, in_short, redacted
from dossier.archive.redaction.cover import naming_marks
from dossier.archive.redaction.leaks import Texts, leaks_in, pdf_texts
from dossier.archive.series import case_of, numbers_in, read_index, records_in, version_in
from dossier.archive.share_log import LoggedCopy, is_logged, log_copy
from dossier.archive.version import Version, open_version
from dossier.case.settings import read_settings, settings_file
from dossier.errors import DossierError
from dossier.files import sha256
from dossier.pipeline.bundle import Binding, Decision, bundle_of
from dossier.record import ANSWERS, Record
from dossier.report.brief import brief_of
from dossier.report.bundle import with_exhibits
from dossier.report.page import Page, TemplateFault
from dossier.report.press import warm_up
from dossier.report.render import page_of, printed
from dossier.text import listed

_MOST_LEAKS_SHOWN = 10

Templates = dict[str, bytes]
Made = TypeVar("Made")


@dataclass(frozen=True)
class Shared:
    """The copy as it was logged, and what only the expert is told."""

    logged: LoggedCopy
    owner: tuple[str, ...]
    """The names that were taken for the present owner's."""
    left_out: dict[str, str]
    doubtful: tuple[str, ...]
    warnings: tuple[str, ...]
    exhibits: tuple[Decision, ...] = ()
    """Of a bundle."""


@dataclass(frozen=True)
class Order:
    """What every form of copy starts from. Making one refuses a bad path or label, before any typesetting."""

    version: Version
    recipient: str
    output: Output
    copy: Copy
    choices: Choices
    warnings: tuple[str, ...]

    @property
    def templates(self) -> Templates:
        return self.version.manifest.under(TEMPLATES, self.version.read)

    def page(self, record: Record, templates: Templates) -> Page:
        """`record` is the copy's, with whatever its form adds."""
        stored = typed_record(self.version.read(RECORD))
        return page_of(record, self.copy.pictures, self.recipient, templates, stored)

    def with_marks_named(self) -> "Order":
        """For a whole report, whose cover says which kinds of mark stand in it."""
        record = self.copy.record
        if record.supplement:
            return self
        _, html = in_house_style(lambda *made_of: self.page(*made_of).write("print"), record, self.templates)
        named = record.model_copy(update={"withheld": naming_marks(record.withheld, html)})
        return replace(self, copy=replace(self.copy, record=named))

    def deliver(self, content: bytes, texts: Texts, record: Record, form: str) -> Shared:
        """Write and log the finished file, or nothing at all if a confidential name remains in `texts`."""
        copy = self.copy
        _check_finished(texts, copy)
        logged = LoggedCopy(
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            version=self.version.number,
            content_hash=record.content_hash,
            recipient=self.recipient,
            file=self.output.path.name,
            sha256=sha256(content),
            withheld=record.withheld,
            form=form,
        )
        with self.output.writing() as partial:
            partial.write_bytes(content)
            log_copy(logged, self.version.path.parent)
        doubtful = tuple(dict.fromkeys(copy.redactor.doubtful))
        owner = () if self.choices.owner else copy.owner.names
        return Shared(logged, owner, copy.left_out, doubtful, self.warnings)


def share(
    path: Path,
    recipient: str,
    out: Path,
    choices: Choices,
    *,
    brief: bool = False,
    bundle: Binding | None = None,
    case: Path | None = None,
    force: bool = False,
) -> Shared:
    """Write a redacted PDF of the version at `path`, or its `brief`. With `bundle`, exhibits are bound in.

    `case` is where the case now lies, if that cannot be told from the version.
    """
    if not recipient.strip():
        raise DossierError("The recipient’s name is empty. Give it with --to.")
    warm_up()
    order = order_copy(path, recipient, out, ".pdf", choices, case, force)
    if brief and (report := order.version.manifest.supplements):
        raise DossierError(f"{path} is a supplemental report, which has no short form. Version {report} has.")
    order = replace(order, copy=in_short(order.copy, "opinion")) if brief else order.with_marks_named()
    copy = order.copy
    bound = bundle_of(order.version, copy, bundle) if bundle else None

    def pdf_of(record: Record, templates: Templates) -> bytes:
        page = order.page(record, templates)
        page = brief_of(page, record) if brief else page
        return printed(with_exhibits(page, bound.tabs, record.case.paper) if bound else page)

    record, pdf = in_house_style(pdf_of, bound.record if bound else copy.record, order.templates)
    texts = pdf_texts(pdf, bound.vouched_pages(pdf) if bound else ())
    shared = order.deliver(pdf, texts, record, "bundle" if bound else "brief" if brief else "report")
    return replace(shared, exhibits=bound.decisions if bound else ())


def order_copy(
    path: Path, recipient: str, out: Path, suffix: str, choices: Choices, case: Path | None, force: bool
) -> Order:
    version = open_version(path)
    folder = version.path.parent
    output = Output(out, (suffix,), force, lambda file: is_logged(sha256(file), folder))
    recipient = " ".join(recipient.split())
    case = case or _case_of(version)
    copy = copy_of(version, case, recipient, choices)
    _check_labels(copy, recipient, out)
    if version.manifest.supplements:
        copy = in_short(copy, ANSWERS)
    warnings = (*_warnings(copy, case, choices), *_later_supplements(version))
    return Order(version, recipient, output, copy, choices, warnings)


def copy_of(version: Version, case: Path | None, recipient: str, choices: Choices) -> Copy:
    """The redacted record and pictures, from which any form of copy is made."""
    known = Circumstances(
        records=records_in(version.path.parent) if version.is_at_home else (),
        listed_now=_listed_in(case) if case else (),
        files=version.manifest.inputs.evidence,
        recipient=recipient,
    )
    pictures = version.manifest.under(PICTURES, version.read)
    return redacted(typed_record(version.read(RECORD)), pictures, known, choices)


def _case_of(version: Version) -> Path | None:
    """None for a version that was handed over, or whose folder does not tell where its case was."""
    folder = version.path.parent
    case = case_of(folder)
    if not case and version.is_at_home and read_index(folder).case_path:
        raise DossierError(
            "No copy was written: the case is no longer where these versions were built from, so its present "
            "list of confidential names cannot be read. Name its folder with --case."
        )
    return case


def _listed_in(case: Path) -> tuple[str, ...]:
    """A name that became confidential after a version was written must not leave in a copy of it."""
    if not (file := case if case.is_file() else settings_file(case)):
        raise DossierError(f"{case}: there is no case.toml in this folder.")
    settings = read_settings(file)
    if settings.problems:
        raise DossierError(
            "No copy was written, because the case’s present list of confidential names cannot be relied "
            f"on. {settings.problems[0]}"
        )
    return settings.facts.confidential


def _check_labels(copy: Copy, recipient: str, out: Path) -> None:
    labels = {"the recipient’s name, printed on every page,": recipient, "the file’s name": out.name}
    for what, label in labels.items():
        text = copy.redactor.kept.sub("", label)
        if found := copy.redactor.listed.whole(text):
            raise DossierError(f"No copy was written: {what} holds the confidential name “{found[0]}”.")
        if found := copy.redactor.owners.whole(text):
            raise DossierError(
                f"No copy was written: {what} holds “{found[0]}”, who seems to be the present owner. "
                "If the owner may be named, give --owner."
            )


def _check_finished(texts: Texts, copy: Copy) -> None:
    if leaks := leaks_in(texts, copy.redactor.listed, copy.redactor.kept):
        raise DossierError(
            "No copy was written, because a confidential name, or something close to one, remains in it:\n"
            + "".join(f"  - {leak}\n" for leak in leaks[:_MOST_LEAKS_SHOWN])
            + "If that is the name, add it as it is spelt there to `confidential` in case.toml. If it is "
            "someone else or the dossier’s own words, let it stand with --keep WORDS."
        )


def _warnings(copy: Copy, case: Path | None, choices: Choices) -> Iterator[str]:
    if not case:
        yield (
            "the case folder was not found, so a name that was listed after the last build is not withheld. "
            "Name the folder with --case."
        )
    if copy.record.is_outdated and not copy.record.supplement:
        yield (
            "an earlier release wrote this version. The copy has today’s order, so its paragraphs and "
            "figures may be numbered otherwise than in the version’s own PDF. It says so."
        )
    if copy.is_front_cut:
        yield "Plate 1 seems to show a frame or wall, which is blanked out. If that is paint, give --show 1."
    if not copy.redactor.listed:
        yield "no name is listed under `confidential` in case.toml."
    if not (choices.owner or copy.owner.names or copy.owner.is_public):
        yield "the provenance names no present owner. If your notes do, list the name under `confidential`."


def _later_supplements(version: Version) -> Iterator[str]:
    folder = version.path.parent
    for number in numbers_in(folder) if version.is_at_home else ():
        with suppress(DossierError):
            if version_in(folder, number).manifest.supplements == version.number:
                yield f"version {number} supplements this version, and is not in this copy. Share it too."


def in_house_style(
    make: Callable[[Record, Templates], Made], copy: Record, templates: Templates
) -> tuple[Record, Made]:
    """A firm's template for an earlier release may not fit. It is then set aside, as the cover says."""
    try:
        return copy, make(copy, templates)
    except TemplateFault as fault:
        unfit = [fault.name] if fault.name else [name for name in templates if name.endswith(".html")]
        if not (copy.is_outdated and unfit):
            raise
    note = (
        f"The firm’s own {listed(unfit)}, written for an earlier release, gave way to the standard wording."
    )
    noted = copy.model_copy(update={"withheld": (*copy.withheld, note)})
    return in_house_style(make, noted, {name: templates[name] for name in templates if name not in unfit})
