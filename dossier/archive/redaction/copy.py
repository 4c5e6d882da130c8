"""The record and pictures from which a shared copy is rendered."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from dossier.archive.history import without_other_cases
from dossier.archive.note_changes import quotable_text
from dossier.archive.records import Plain
from dossier.archive.redaction.changes import redacted_change
from dossier.archive.redaction.cover import MARKED_IN_PLACE, cover_sentences
from dossier.archive.redaction.files import Files
from dossier.archive.redaction.found import any_phrase
from dossier.archive.redaction.named import left_out, named_pictures
from dossier.archive.redaction.names import Names
from dossier.archive.redaction.owner import Owner, Particulars, present_owner
from dossier.archive.redaction.parties import parties_in
from dossier.archive.redaction.pictures import Shown, shown_pictures
from dossier.archive.redaction.redactor import Redactor
from dossier.archive.redaction.walk import Walk
from dossier.imaging.pictures import Pictures
from dossier.record import WORK_PICTURE, Record
from dossier.text import fold

_DOCUMENTS = "documents/"


@dataclass(frozen=True)
class Choices:
    """What the expert lets through."""

    exhibits: bool = False
    backs: bool = False
    owner: bool = False
    contacts: bool = False
    show: Sequence[str] = ()
    """Pictures, by file name or plate number."""
    keep: Sequence[str] = ()
    """Passages of text."""


@dataclass(frozen=True)
class Circumstances:
    """What is known of a version from outside its record."""

    records: Sequence[Plain] = ()
    """Those of all the case's full reports."""
    listed_now: Sequence[str] = ()
    """The confidential names in case.toml today."""
    files: Collection[str] = ()
    """The names of the version's evidence."""
    recipient: str = ""


@dataclass(frozen=True)
class Copy:
    record: Record
    pictures: Pictures
    redactor: Redactor
    owner: Owner
    is_front_cut: bool
    left_out: dict[str, str]
    """Why each picture is withheld, by the name that would show it. This is for the expert alone."""


def redacted(record: Record, pictures: Pictures, known: Circumstances, choices: Choices) -> Copy:
    shown = shown_pictures(
        record, pictures, set(named_pictures(record, pictures, choices.show, choices.backs))
    )
    own = record.model_dump(mode="json", include={"date", "case", "notes", "provenance"})
    owner = present_owner(own)
    exhibits = {} if choices.exhibits else {each.file: f"[Exhibit {each.number}]" for each in record.exhibits}
    present = replace(
        _of_this_version(record, owner, known, choices), files=_files(record, shown, exhibits, known, choices)
    )
    earlier = [each for each in known.records if each["version"] < record.version]
    former = replace(_of_earlier_versions(record, earlier, choices), doubtful=present.doubtful)

    bare = _without_lists(without_other_cases(record, earlier), shown, choices)
    copy = _redacted_record(bare, pictures, exhibits, (former, present), choices)
    withheld = cover_sentences(record, shown, choices.exhibits)
    copy = copy.model_copy(update={"withheld": withheld})
    return Copy(copy, shown.pictures, present, owner, WORK_PICTURE in shown.cut, left_out(record, shown))


def in_short(copy: Copy, note: str) -> Copy:
    """`copy` for a document that prints one note and no plate but the front, and must not claim more."""
    text = copy.record.notes.get(note, "")
    left_out = {name: why for name, why in copy.left_out.items() if f"({name})" in text}
    sentences = (MARKED_IN_PLACE, *(["The picture is cut to the painted surface."] * copy.is_front_cut))
    return replace(copy, record=copy.record.model_copy(update={"withheld": sentences}), left_out=left_out)


def _of_this_version(record: Record, owner: Owner, known: Circumstances, choices: Choices) -> Redactor:
    """With what the newest version adds. Where no owner is named, the addressee may be the owner."""
    written = record.supplement.report if record.supplement else record.version
    newest = [each for each in known.records[-1:] if each["version"] > written]
    names = [*record.case.confidential, *known.listed_now]
    names += (name for each in newest for name in each["case"]["confidential"])
    if choices.owner:
        return _redactor(record, names, [], [], choices)
    addressee = record.case.addressee
    may_be_owner = not (owner.names or owner.is_public or fold(addressee) in fold(known.recipient))
    owners = [owner, *map(present_owner, newest)]
    return _redactor(record, names, owners, [addressee] if may_be_owner else [], choices)


def _files(
    record: Record, shown: Shown, exhibits: dict[str, str], known: Circumstances, choices: Choices
) -> Files:
    marks = {each.file: f"[Plate {each.number}]" for each in record.plates if each.picture in shown.withheld}
    marks |= {_DOCUMENTS + name: mark for name, mark in exhibits.items()}
    open_names = [name for name in known.files if not name.casefold().startswith(_DOCUMENTS)]
    return Files(marks, None if choices.exhibits else open_names)


def _redactor(
    record: Record, names: Sequence[str], owners: Sequence[Owner], addressees: Sequence[str], choices: Choices
) -> Redactor:
    facts = record.case
    works = record.references.works if record.references.assessed else ()
    others = {facts.expert.name, facts.expert.firm, *facts.rivals, *(work.artist for work in works)}
    people = [name for addressee in addressees for name in parties_in(addressee, facts.artist).names]
    return Redactor(
        listed=Names(names, facts.artist, others),
        owners=Names((name for owner in owners for name in owner.names), facts.artist, others),
        particulars=Particulars(owners),
        addressees=Names(people, facts.artist, others),
        contacts=not choices.contacts,
        kept=any_phrase(choices.keep),
        subject=f"{facts.title}, {facts.artist}",
    )


def _of_earlier_versions(record: Record, earlier: Sequence[Plain], choices: Choices) -> Redactor:
    """For what is said of earlier versions: their lists, and their addressees, who may be other clients."""
    names = [name for each in earlier for name in each["case"]["confidential"]]
    addressees = {each["case"]["addressee"] for each in earlier} - {record.case.addressee}
    return _redactor(record, names, [], sorted(addressees), choices)


def _without_lists(record: Record, shown: Shown, choices: Choices) -> Record:
    """A withheld plate keeps its number and its kind, and nothing else."""
    plates = tuple(
        replace(plate, file="", sha256="", caption="") if plate.picture in shown.withheld else plate
        for plate in record.plates
    )
    gone = {PurePosixPath(plate.file).stem for plate in record.plates if plate.picture in shown.withheld}
    captions = {
        name: text for name, text in record.case.captions.items() if PurePosixPath(name).stem not in gone
    }
    facts = record.case.model_copy(update={"confidential": (), "captions": captions})
    exhibits = record.exhibits if choices.exhibits else ()
    return record.model_copy(update={"case": facts, "plates": plates, "exhibits": exhibits})


def _redacted_record(
    record: Record,
    pictures: Pictures,
    marks: dict[str, str],
    redactors: tuple[Redactor, Redactor],
    choices: Choices,
) -> Record:
    """The first of `redactors` is for what is said of earlier versions alone."""
    former, present = redactors
    open_images = {record.front.file, *(plate.file for plate in record.plates)}

    def is_open(file: str) -> bool:
        return choices.exhibits if file.casefold().startswith(_DOCUMENTS) else file in open_images

    history = Walk(former, {}).through(record.history)
    unchanged = {name: name for name in (*pictures, *record.notes, *(plate.kind for plate in record.plates))}
    walked = Walk(present, marks | unchanged).through(
        record.model_copy(update={"changes": (), "history": history})
    )
    notes = " ".join(map(quotable_text, walked.notes.values()))
    changes = tuple(redacted_change(each, is_open, redactors, notes) for each in record.changes)
    return walked.model_copy(update={"changes": changes})
