"""Which file in a case folder is which: notes, tables, photographs and exhibits."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dossier.case.notes import Note, read_note
from dossier.case.paths import entries_in, files_under, is_clutter, is_inside, relative_name
from dossier.case.plain import encoding_warnings
from dossier.case.problems import ProblemsFound, did_you_mean
from dossier.case.tables import TABLE_SUFFIXES, column_key, survey_table
from dossier.case.text import TEXT_SUFFIXES, survey_text
from dossier.errors import Problem
from dossier.imaging.decode import IMAGE_SUFFIXES
from dossier.text import listed

NOTES = (
    *("instructions", "condition", "connoisseurship", "opinion", "exhibitions", "bibliography"),
    *("material_relied_on", "who_ran_the_tests", "range_of_opinion"),
    *("comment_on_provenance", "comment_on_materials", "comment_on_images"),
)
CORNERS_PAGE_ENDING = "-corners.html"

_SUFFIXES = {
    **dict.fromkeys(NOTES, TEXT_SUFFIXES),
    "provenance": TEXT_SUFFIXES + TABLE_SUFFIXES,
    "materials": TABLE_SUFFIXES,
    "extra_materials": TABLE_SUFFIXES,
    "dating": TABLE_SUFFIXES,
    "red_flag_names": TABLE_SUFFIXES,
    "exhibits": TABLE_SUFFIXES,
}
_FOLDERS = ("images", "documents")
_BESIDE_THE_CASE = ("dossiers", "supplements")
_PLAIN_SUFFIXES = (".md", ".txt", ".csv", ".tsv")
_FILES_NAMED = 20
_TO_SHOW = "Move it into images/ to show it as a plate."
_TO_LIST = "Move it into documents/ to list it as an exhibit."


@dataclass
class Contents:
    """The files of a case folder. Only those that really lie inside it are ever returned."""

    folder: Path
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: dict[Path, Note] = field(default_factory=dict)
    """Each note that `one` has read."""
    texts: dict[Path, str] = field(default_factory=dict)
    """The words of each other text that it has read."""

    def __post_init__(self) -> None:
        self.entries = [path for path in entries_in(self.folder) if not is_clutter(path.name)]
        self._opened: set[Path] = set()

    def name(self, path: Path) -> str:
        return relative_name(path, self.folder)

    def admit(self, path: Path) -> bool:
        """Whether `path` is an ordinary file of the case; if not, that is a problem."""
        if not is_inside(path, self.folder):
            message = "this is a link that leads out of the case folder."
        elif not path.is_file():
            message = "this is a broken link, a link to a folder, a locked folder, or no ordinary file."
        else:
            return True
        self.problems.append(Problem(self.name(path), None, message, "Put a copy of the file in its place."))
        return False

    def under(self, name: str) -> list[Path]:
        """The files in the subfolder `name`, whatever its letter case."""
        found: list[Path] = []
        for path in self.entries:
            if path.name.casefold() == name and path.is_dir():
                found += files_under(path) if is_inside(path, self.folder) else [path]
        return list(filter(self.admit, found))

    def one(self, role: str, suffixes: Sequence[str] = ()) -> Path | None:
        """The file that holds `role`, as "opinion". One that was never filled in does not count."""
        suffixes = suffixes or _SUFFIXES[role]
        named = [path for path in self.entries if _role(path) == role and path.suffix.lower() in suffixes]
        self._opened.update(named)
        filled = [path for path in named if self.admit(path) and self.has_content(path, role)]
        if len(filled) > 1:
            message = f"{listed(path.name for path in filled)} each hold the {role.replace('_', ' ')}."
            self.problems.append(Problem(filled[0].name, None, message, "Keep one in the case folder."))
        return filled[0] if filled else None

    def report_unread(self, read: Collection[Path], read_folders: Collection[Path]) -> None:
        """Name every file that is neither among those `read` nor in one of `read_folders`."""
        filled = {_role(path) for path in read if path.parent == self.folder}
        known = {os.path.realpath(path) for path in (*read, *self._opened, *read_folders)}
        for path in self.entries:
            role = _role(path)
            if os.path.realpath(path) in known or path.name.casefold() in (*_FOLDERS, *_BESIDE_THE_CASE):
                continue
            if path.name.endswith(CORNERS_PAGE_ENDING):
                continue
            # exhibits.pdf is more likely a bundle of them than their list.
            if role in _SUFFIXES and path.is_file() and role not in (*filled, "exhibits"):
                kinds = listed([s for s in _SUFFIXES[role] if s in (*TEXT_SUFFIXES, ".csv", ".xlsx")], "or")
                remedy = f"Save it as {kinds}, or move it into documents/ to list it as an exhibit."
                self.problems.append(
                    Problem(path.name, None, "dossier cannot read this kind of file.", remedy)
                )
                continue
            hint = "" if role in filled else did_you_mean(role, _FOLDERS if path.is_dir() else _SUFFIXES)
            self.warnings += self._not_read(path, list(_files_outside(path, known)), hint)

    def _not_read(self, entry: Path, files: Sequence[Path], hint: str) -> Iterator[Problem]:
        if len(files) > _FILES_NAMED:
            yield Problem(entry.name, None, f"{len(files):,} files in this folder are not read.", hint)
            return
        for file in files:
            remedy = _TO_SHOW if file.suffix.lower() in IMAGE_SUFFIXES else _TO_LIST
            yield Problem(self.name(file), None, "this is not read.", f"{hint} {remedy}".strip())

    def has_content(self, path: Path, role: str) -> bool:
        """Reads the file, and notes what it leaves out or in doubt. Text of an unlisted role is a note.

        Evidence that cannot be read has content, so that no verdict is reached without it.
        """
        suffix = path.suffix.lower()
        is_note = role in NOTES or (role not in _SUFFIXES and suffix not in TABLE_SUFFIXES)
        self._opened.add(path)
        try:
            if is_note:
                note = self.notes[path] = read_note(path, role, self.folder)
                is_filled, omissions = bool(note.markdown), note.omissions
                self.problems += note.problems
            elif suffix in TEXT_SUFFIXES:
                self.texts[path], omissions = survey_text(path)
                is_filled = bool(self.texts[path].strip())
            else:
                is_filled, omissions = survey_table(path)
        except ProblemsFound as error:
            self.problems += error.problems
            return not is_note
        self.problems += omissions.problems(path.name)
        self.warnings += omissions.warnings(path.name)
        if suffix in _PLAIN_SUFFIXES:
            self.warnings += encoding_warnings(path)
        return is_filled


def _files_outside(path: Path, known: Collection[str]) -> Iterator[Path]:
    """`path` or the files below it, without those that are `known`. Earlier versions are no input."""
    if os.path.realpath(path) in known or os.path.isfile(path / "record.json"):  # noqa: PTH113, a locked folder is no error
        return
    if path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK | os.X_OK):
        for entry in entries_in(path):
            yield from () if is_clutter(entry.name) else _files_outside(entry, known)
    else:
        yield path


def _role(path: Path) -> str:
    """A file's name without its suffix, or the two that Windows leaves in "opinion.md.txt"."""
    stem = Path(path.stem)
    return column_key(stem.stem if stem.suffix.lower() in (*TEXT_SUFFIXES, *TABLE_SUFFIXES) else stem.name)
