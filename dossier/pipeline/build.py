"""From a case folder to its next version."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from dossier.archive.diff import describe_changes
from dossier.archive.history import (
    history_after,
    signs_of_another_case,
    supplements_after,
    without_other_cases,
)
from dossier.archive.manifest import HOUSE_STYLE, HTML, PDF, PICTURES, RECORD, TEMPLATES, Inputs
from dossier.archive.note_changes import discretion, quote_nothing
from dossier.archive.records import Plain, plain_record
from dossier.archive.series import Series, locked_series, records_in
from dossier.archive.store import changed_meanwhile, freeze, holds
from dossier.archive.tables import write_tables
from dossier.archive.version import Version
from dossier.cache import prune
from dossier.case.folder import Case, read_case
from dossier.case.paths import is_inside, relative_name
from dossier.case.problems import ProblemsFound
from dossier.errors import DossierError
from dossier.files import sha256
from dossier.imaging.pictures import Pictures
from dossier.pipeline.analyse import analyse
from dossier.pipeline.apparatus import arrangement_problems
from dossier.pipeline.basis import MODEL, prepare, stored_basis
from dossier.record import Record
from dossier.report.overrides import read_overrides
from dossier.report.press import warm_up
from dossier.report.typesetter import require_pango
from dossier.software import machine_choices, software_versions
from dossier.text import fold, listed


@dataclass(frozen=True)
class Built:
    """The version that stands for a case as it is now."""

    path: Path
    record: Plain
    """What `record.json` holds."""
    version: int
    new: bool
    """False if nothing had changed, and this is the version that was there already."""
    warnings: tuple[str, ...]


def build(
    case: str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    exhaustive: bool = False,
    *,
    same_case: bool = False,
) -> Built:
    """Write the next version of `case` under `out`, by default its `dossiers` folder.

    `exhaustive` scores every tile of the Map and of the checks, where the default samples them.
    `same_case` confirms that the versions under `out` are this case's, however much it has changed.
    """
    try:
        read = read_case(Path(case).expanduser())
        folder = read.folder / "dossiers" if out is None else Path(out).expanduser()
        return _build(read, folder, exhaustive, same_case)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise DossierError(f"No version was written. {where}{error.strerror or error}.") from error


def _build(case: Case, folder: Path, exhaustive: bool, same_case: bool) -> Built:
    if any(is_inside(folder, case.folder / name) for name in ("images", "documents")):
        raise DossierError(f"{folder} lies among the case’s own evidence. Choose another folder.")
    warnings = [str(warning) for warning in case.warnings]
    files = {relative_name(path, case.folder): path for path in case.files}
    for name in files:
        if (readable := name.encode(errors="replace").decode()) != name:
            raise DossierError(f"{readable}: this file’s name is not valid Unicode. Rename it.")
    if problems := arrangement_problems(case, folder):
        raise ProblemsFound(*problems)
    require_pango()  # A missing Pango is said now, not after minutes of training.
    warm_up()
    basis = prepare(case)
    inputs = Inputs(
        evidence={name: sha256(path) for name, path in files.items()},
        basis={name: sha256(path) for name, path in basis.files.items()},
        sources=basis.hashes | _house_style(case),
        settings={
            "exhaustive": exhaustive,
            **dict(zip(("device", "precision"), machine_choices(), strict=True)),
        },
    )

    with locked_series(folder, case.folder) as series:
        if last := series.last_report:
            previous = plain_record(last.record_bytes())
            if same_case:
                series.update_index(confirmed=True)
            else:
                _check_same_case(case, inputs, previous, series)
            if lost := [name for name, state in last.damage().items() if state != "added"]:
                warnings.append(f"{last.path / lost[0]} is changed or missing, so a new version was written.")
            elif _stands_for(last, inputs, case):
                with suppress(OSError):  # A read-only folder still has its version.
                    _mend(series, files, inputs.evidence)
                    if inputs.basis == last.manifest.inputs.basis:
                        _mend(series, basis.files, inputs.basis)
                    series.update_index()
                return Built(folder / last.path.name, previous, last.number, False, tuple(warnings))

        # The analyses read private copies, so the hashes are those of what was analysed, come what may.
        evidence = freeze(files, inputs.evidence, series.store, series.scratch("case"))
        models = freeze(basis.files, inputs.basis, series.store, series.scratch("basis"))
        frozen = _frozen_case(case, series.scratch("case"))
        earlier = records_in(series.folder)
        analysed = analyse(frozen, stored_basis(models), exhaustive=exhaustive, earlier=earlier)

        record = without_other_cases(_record(analysed.fields, inputs, series, earlier), earlier)
        write_version(series.draft(), record, analysed.pictures, read_overrides(frozen.templates))
        copies = {evidence[name]: digest for name, digest in inputs.evidence.items()}
        copies |= {models[name]: digest for name, digest in inputs.basis.items()}
        version = series.publish(inputs, copies)
    prune()
    written = plain_record(version.read(RECORD))
    return Built(folder / version.path.name, written, version.number, True, tuple(warnings))


def _house_style(case: Case) -> dict[str, str]:
    """The hashes of a logo and templates from outside the case, so that a change to them makes a version."""
    hashes = {}
    if case.logo and case.logo not in case.files:
        hashes[case.logo.name] = sha256(case.logo)
    if case.templates and not is_inside(case.templates, case.folder):
        hashes |= {name: sha256(text) for name, text in read_overrides(case.templates).items()}
    return {HOUSE_STYLE + name: digest for name, digest in hashes.items()}


def _check_same_case(case: Case, inputs: Inputs, previous: Plain, series: Series) -> None:
    """Stop before one case's versions become the history of another."""
    facts, before = case.facts, previous["case"]
    front = inputs.evidence[relative_name(case.front, case.folder)]
    same_words = all(fold(getattr(facts, key)) == fold(before[key]) for key in ("title", "case_reference"))
    is_plainly_same = same_words and (front == previous["front"]["sha256"] or facts.case_reference)
    if not (series.is_where_case_was or is_plainly_same):
        raise DossierError(
            f"{series.folder} holds the versions of another case, “{before['title']}”. Choose another "
            "folder. If this is that case, moved and edited, build it with --same-case."
        )
    if signs := signs_of_another_case(previous, facts.model_dump(), front, copied=series.is_copy):
        raise DossierError(
            f"{series.folder} seems to hold the versions of another case: its {listed(signs)} "
            f"{'is' if len(signs) == 1 else 'are'} not this one’s. Their findings would print in this "
            "dossier’s history. If the folder came with a copied case, move it out and build again. If it "
            "is the same case, build it with --same-case."
        )


def _stands_for(version: Version, inputs: Inputs, case: Case) -> bool:
    """Whether building `inputs` would only repeat `version`. A new release of dossier may find otherwise."""
    manifest = version.manifest
    if case.references and case.references[0].is_dir() and MODEL in manifest.inputs.basis:
        # On another processor the same references may train a model that differs in its last bits.
        inputs = inputs.model_copy(update={"basis": inputs.basis | {MODEL: manifest.inputs.basis[MODEL]}})
    return manifest.inputs == inputs and manifest.software["dossier"] == software_versions()["dossier"]


def _mend(series: Series, files: Mapping[str, Path], hashes: Mapping[str, str]) -> None:
    """Put back whatever the store has lost of these files."""
    lost = {
        name: path for name, path in files.items() if not holds(series.store / hashes[name], hashes[name])
    }
    if lost:
        copies = freeze(lost, hashes, series.store, series.scratch("mend"))
        series.keep({copy: hashes[name] for name, copy in copies.items()})


def _frozen_case(case: Case, folder: Path) -> Case:
    frozen = read_case(folder, stored=True)
    if frozen.facts != case.facts:
        raise changed_meanwhile("case.toml")
    return replace(frozen, logo=frozen.logo or case.logo, templates=frozen.templates or case.templates)


def _record(fields: Mapping[str, object], inputs: Inputs, series: Series, earlier: Sequence[Plain]) -> Record:
    own = {
        "version": series.next_number,
        "date": date.today().isoformat(),
        "content_hash": inputs.content_hash,
        "software": software_versions(),
    }
    record = Record.model_validate({**fields, **own, "history": (), "changes": ()})
    if not (series.last and (report := series.last_report)):
        return record
    previous, now = plain_record(report.record_bytes()), record.model_dump(mode="json")
    # A final report is served on the other side, who has no claim to the words of a draft.
    follows_a_draft = (previous["case"]["status"], record.case.status) == ("draft", "final")
    may_quote = quote_nothing if follows_a_draft else discretion(previous, now, earlier)
    past = {
        "history": history_after(previous),
        "changes": describe_changes(previous, report.manifest.inputs, now, inputs, may_quote),
        "earlier_supplements": supplements_after(plain_record(series.last.record_bytes())),
    }
    return record.model_copy(update=past)


def write_version(folder: Path, record: Record, pictures: Pictures, templates: Mapping[str, bytes]) -> None:
    from dossier.report.render import render

    def write(contents: Mapping[str, bytes], prefix: str = "") -> None:
        for name, content in contents.items():
            (path := folder / (prefix + name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def write_sources() -> None:
        write({RECORD: record.model_dump_json(indent=1).encode() + b"\n"})
        write(pictures, PICTURES)
        write(templates, TEMPLATES)
        write_tables(record.model_dump(mode="json"), folder / "tables")

    rendered = render(record, pictures, overrides=templates, meanwhile=write_sources)
    write({HTML: rendered.html.encode(), PDF: rendered.pdf})
