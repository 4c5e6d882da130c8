"""What a copy's cover says of itself. Each sentence is of something that was done to this copy."""

from collections.abc import Iterator, Sequence

from dossier.analyses.weave.result import FOLDER as WEAVE
from dossier.archive.redaction.owner import ENTRY_MARK
from dossier.archive.redaction.pictures import Shown
from dossier.archive.redaction.redactor import MARKS
from dossier.case.note_pictures import FOLDER as NOTES
from dossier.record import WORK_PICTURE, Record
from dossier.text import counted, listed

NOTHING_WITHHELD = "Nothing is withheld from this copy."
MARKED_IN_PLACE = "If anything is withheld from the text, a mark in square brackets stands in its place."

_IN_WORDS = {
    MARKS["name"]: "names",
    ENTRY_MARK: "the present owner",
    MARKS["address"]: "addresses",
    MARKS["e-mail"]: "e-mail addresses",
    MARKS["telephone"]: "telephone numbers",
    MARKS["price"]: "sums of money",
    MARKS["figure"]: "figures that may be money",
    MARKS["file"]: "names of files",
    MARKS["wording"]: "what the change list quotes of the notes",
}


def cover_sentences(record: Record, shown: Shown, exhibits: bool) -> tuple[str, ...]:
    """`record` is the version's own; `exhibits` is whether the copy lists them."""
    of_exhibits = [unlisted(record)] if record.exhibits and not exhibits else []
    return (MARKED_IN_PLACE, *of_exhibits, *_of_pictures(record, shown))


def naming_marks(sentences: Sequence[str], printed: str) -> tuple[str, ...]:
    """A cover that names the marks in the `printed` text. A record holds much that is never printed."""
    marked = [words for mark, words in _IN_WORDS.items() if mark in printed]
    of_marks = [f"Where a mark stands in the text: {listed(marked)}."] if marked else []
    return (*of_marks, *(each for each in sentences if each != MARKED_IN_PLACE)) or (NOTHING_WITHHELD,)


def unlisted(record: Record) -> str:
    return f"The list of {counted(len(record.exhibits), 'exhibit')} is left out."


def _of_pictures(record: Record, shown: Shown) -> Iterator[str]:
    numbers = {WORK_PICTURE: 1} | {plate.picture: plate.number for plate in record.plates}
    for names, done in ((shown.withheld, "left out"), (shown.cut, "cut to the painted surface")):
        plates = [str(number) for picture, number in numbers.items() if picture in names]
        in_notes = sum(name.startswith(NOTES) for name in names)
        which = [f"{'Plate' if len(plates) == 1 else 'Plates'} {listed(plates)}"] if plates else []
        which += [f"{counted(in_notes, 'picture')} in the notes"] if in_notes else []
        if which:
            yield f"{', and '.join(which)} {'is' if len(plates) + in_notes == 1 else 'are'} {done}."
    if any(name.startswith(WEAVE) for name in shown.withheld):
        yield "The weave is pictured only for a plate that is shown whole."
    if any(name not in numbers and not name.startswith((NOTES, WEAVE)) for name in shown.withheld):
        yield "A picture that reads “withheld” in a figure is left out."
    if any(name not in numbers and not name.startswith(NOTES) for name in shown.cut):
        yield "In the figures, what lay around the painted surface is blanked."
