"""Putting a mark in the place of each thing that is withheld from a text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import get_args

from dossier.archive.redaction.contacts import find_contacts, find_unnumbered
from dossier.archive.redaction.files import Files
from dossier.archive.redaction.found import Found, Kind, any_phrase
from dossier.archive.redaction.markup import emphasised, visible
from dossier.archive.redaction.names import Names
from dossier.archive.redaction.owner import ENTRY_MARK, Particulars
from dossier.archive.redaction.sums import Column, column_of, find_sums
from dossier.archive.redaction.whereabouts import find_whereabouts
from dossier.case.markdown import CAPTION
from dossier.case.note_pictures import FOLDER

MARKS: dict[Kind, str] = {
    "e-mail": "[e-mail withheld]",
    "owner": "[name withheld]",
    "name": "[name withheld]",
    "addressee": "[name withheld]",
    "address": "[address withheld]",
    "telephone": "[telephone withheld]",
    "file": "[file withheld]",
    "price": "[price withheld]",
    "figure": "[figure withheld]",
    "wording": "[words withheld]",
}

_PICTURE = re.compile(rf"!\[(?P<caption>{CAPTION})\](?P<target>\({FOLDER}[\w.-]+\)(?:\{{width=[^}}]*\}})?)")
_CELL_EDGE = re.compile(r"((?<!\\)\||\t)")
_WITHIN_ONE_NAME = re.compile(r"[ _‐‑-]*\n? *| [^\W\d_a-z]\w+ ")
_WITHIN_ONE_ENTRY = re.compile(r",?\s(?:an?|the|of|and|in)\s")
_WITHIN_ONE_SUM = re.compile(r" ?[-–—/]? ?")
_QUOTED_AROUND = 24


@dataclass(frozen=True)
class Redactor:
    """Sums always go; the rest as given. Nothing goes from a passage that matches `kept`."""

    listed: Names
    owners: Names = field(default_factory=lambda: Names(()))
    particulars: Particulars = field(default_factory=lambda: Particulars(()))
    addressees: Names = field(default_factory=lambda: Names(()))
    files: Files = field(default_factory=lambda: Files({}))
    contacts: bool = True
    kept: re.Pattern[str] = field(default_factory=lambda: any_phrase(()))
    subject: str = ""
    """The work's title and artist, whose words are no one's address."""
    doubtful: list[str] = field(default_factory=list)
    """Each figure that went only because it may be money, with a few words around it."""

    def text(self, text: str, column: Column = "") -> str:
        """Plain text or a note's Markdown. `column` is what its heading says of its figures."""
        pieces, done = [], 0
        for picture in _PICTURE.finditer(text):
            caption = re.sub(r"(?<!\\)[][]", r"\\\g<0>", self._passage(picture["caption"], ""))
            pieces += [
                self._with_tables(text[done : picture.start()], column),
                f"![{caption}]{picture['target']}",
            ]
            done = picture.end()
        return "".join(pieces) + self._with_tables(text[done:], column)

    def table(self, rows: Sequence[Sequence[str]]) -> list[list[str]]:
        """A cell's figures are read by its row's heading and its column's, which a title may stand above."""
        top = next((at for at, row in enumerate(rows) if sum(bool(re.search(r"\w", c)) for c in row) > 1), 0)
        columns = [_column(cells[top:]) for cells in zip_longest(*rows, fillvalue="")]
        redacted = []
        for row in rows:
            label = next((cell for cell in row if cell.strip()), "")
            of_row = "" if re.search(r"\d", label) else column_of(visible(label).text)
            kinds = (_reading(cell, of_row, of_column) for cell, of_column in zip(row, columns, strict=False))
            redacted.append([self._passage(cell, kind) for cell, kind in zip(row, kinds, strict=True)])
        return redacted

    def found_in(self, text: str) -> list[tuple[Kind, str]]:
        """What would be withheld from a text that cannot be changed."""
        seen = visible(unicodedata.normalize("NFC", text)).text
        found = _merged(self._outside_kept(seen, ""), seen)
        return [(each.kind, " ".join(seen[each.start : each.end].split())) for each in found]

    def _with_tables(self, text: str, column: Column) -> str:
        blocks: list[str] = []
        for is_table, group in groupby(
            text.split("\n"), lambda line: bool(_CELL_EDGE.search(line.strip(" \t")))
        ):
            lines = list(group)
            if is_table and len(lines) > 1:
                parts = [_CELL_EDGE.split(line) for line in lines]
                for line, cells in zip(parts, self.table([line[::2] for line in parts]), strict=True):
                    line[::2] = cells
                blocks += map("".join, parts)
            else:
                blocks.append(self._passage("\n".join(lines), column))
        return "\n".join(blocks)

    def _passage(self, text: str, column: Column) -> str:
        composed = unicodedata.normalize("NFC", text)
        seen = visible(composed)
        found = self._outside_kept(seen.text, column)
        pieces, done = [], 0
        for each in _merged(found, seen.text):
            start, end = seen.source(each.start, each.end)
            pieces += [composed[done:start], emphasised(_mark(each), composed, start, end)]
            done = end
            if each.kind == "figure":
                around = seen.text[max(0, each.start - _QUOTED_AROUND) : each.end + _QUOTED_AROUND]
                self.doubtful.append(" ".join(around.split()))
        return "".join(pieces) + composed[done:] if found else text

    def _outside_kept(self, text: str, column: Column) -> list[Found]:
        kept = [passage.span() for passage in self.kept.finditer(text)]
        return [
            each
            for each in self._find(text, column)
            if not any(start < each.end and each.start < end for start, end in kept)
        ]

    def _find(self, text: str, column: Column) -> Iterator[Found]:
        people = [
            *(Found(*span, "name") for span in self.listed.find(text)),
            *(Found(*span, "owner") for span in self.owners.find(text)),
            *(Found(*span, "addressee") for span in self.addressees.find(text)),
        ]
        yield from people
        yield from self.particulars.find(text)
        yield from self.files.find(text)
        contacts = list(find_contacts(text))
        yield from contacts if self.contacts else ()
        if self.contacts and column != "measures":
            places = (*find_unnumbered(text), *find_whereabouts(text, people))
            yield from (each for each in places if text[each.start : each.end] not in self.subject)
        for found in find_sums(text, column):
            if found.kind == "price" or not any(each.start <= found.start < each.end for each in contacts):
                yield found


def _column(cells: Iterable[str]) -> Column:
    heading, *below = (visible(cell).text for cell in cells)
    return column_of(heading, below)


def _reading(cell: str, of_row: Column, of_column: Column) -> Column:
    """Only a column of money speaks for a cell that has words of its own."""
    if re.search(r"[^\W\d_]{4}", cell):
        return "money" if of_column == "money" else ""
    return "money" if of_row == "money" else of_column or of_row


def _merged(found: Iterable[Found], text: str) -> list[Found]:
    """One mark for those that overlap, or that follow each other as the words of a name or a range do."""
    merged: list[Found] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end, not each.mark, _rank(each))):
        if not merged or not _runs_on(merged[-1], each, text):
            merged.append(each)
        elif each.end > (last := merged[-1]).end:
            merged[-1] = min(last, each, key=_rank)._replace(start=last.start, end=each.end)
    return merged


def _runs_on(first: Found, second: Found, text: str) -> bool:
    if second.start < first.end:
        return True
    joint = {MARKS["name"]: _WITHIN_ONE_NAME, ENTRY_MARK: _WITHIN_ONE_ENTRY}.get(
        _mark(first), _WITHIN_ONE_SUM
    )
    return _mark(first) == _mark(second) and bool(joint.fullmatch(text, first.end, second.start))


def _rank(found: Found) -> int:
    return get_args(Kind).index(found.kind)


def _mark(found: Found) -> str:
    return found.mark or MARKS[found.kind]
