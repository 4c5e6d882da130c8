"""Tables as Excel and people save them: any delimiter, a title above the header, empty rows."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dossier.case.problems import ProblemsFound, did_you_mean
from dossier.case.text import check_readable, read_plain, tidy
from dossier.errors import Problem
from dossier.files import write_whole
from dossier.text import fold, listed

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_DELIMITERS = ",;\t|"
_HEADER_SEARCH = 50
_TEMPLATE_WORDS = {"material", "layer", "site", "method", "laboratory", "sep"}
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_LENGTH = r"mm|cm|m|in|inches"
_UNIT = re.compile(rf"[(\[]?(?:({_LENGTH})\.?|[$€£¥%]|usd|eur|gbp|chf|px|years?|[dmy/.-]{{4,}})[)\]]?")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal)\W*")

Record = tuple[int, list[str]]
"""A line number and the cells that start on it."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    """Every column of the table, "" where the cell is empty."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def read_table(path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None) -> Table:
    """Read a CSV file or a workbook whose header names the `required` columns.

    Headings become lower-case keys, "Height (cm)" giving `height_cm`; `aliases` maps other keys to the
    one that they stand for. The delimiter, the sheet and the header row are those that fit `required`.
    """
    aliases = {column_key(alias): key for alias, key in (aliases or {}).items()}
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        sheets = _sheets(path)
        starts = [sheet[:_HEADER_SEARCH] for sheet in sheets]
    else:
        text = read_plain(path)
        starts = [list(islice(_records(path, text, mark), _HEADER_SEARCH)) for mark in _DELIMITERS]
    reading, position, columns = _find_header(path, starts, required, aliases)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        records = sheets[reading]
    else:
        records = list(_records(path, text, _DELIMITERS[reading], check_quotes=True))
    header, *body = records[position:]
    if body and all(_UNIT.fullmatch(fold(cell)) for cell in body[0][1] if cell):
        columns = _with_units(path, columns, body.pop(0))
    return Table(path.name, tuple(filter(None, columns)), _rows(path, columns, header[1], body))


def has_rows(path: Path) -> bool:
    """Whether a table holds anything but remarks and a row of the headings that `dossier new` writes."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        records = [record for sheet in _sheets(path) for record in sheet]
    else:
        records = list(islice(_records(path, read_plain(path), "\t"), _HEADER_SEARCH))
    words = [set(column_key(" ".join(cells)).split("_")) - {""} for _, cells in records]
    return any(row - _TEMPLATE_WORDS for row in words)


def column_key(heading: str) -> str:
    """A heading without case, accents or punctuation, its words joined by underscores."""
    return "_".join(re.findall(r"[^\W_]+", fold(heading)))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table that Excel opens as UTF-8, and in which no text can run as a formula."""
    content = io.StringIO()
    for row in (header, *rows):
        csv.writer(content).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" '").startswith(_FORMULA_START) else cell
            for cell in row
        )
    write_whole(path, content.getvalue().encode("utf-8-sig"))


def _clean(cell: str) -> str:
    """A cell without padding, or the apostrophe that keeps it from being a formula."""
    cell = cell.strip()
    return cell[1:].strip() if cell[:1] == "'" and cell.lstrip(" '").startswith(_FORMULA_START) else cell


def _has_content(cells: Sequence[str]) -> bool:
    """False for an empty row, a prompt that `dossier new` left, or the fence around pasted text."""
    return any(cell.strip() for cell in cells) and not cells[0].lstrip().startswith(("# guidance:", "```"))


def _records(path: Path, text: str, delimiter: str, check_quotes: bool = False) -> Iterator[Record]:
    lines = io.StringIO(text).readlines()
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for cells in reader:
            if check_quotes and reader.line_num > line + 1:  # a cell of several lines, or a stray quote
                list(csv.reader(lines[line : reader.line_num], reader.dialect, strict=True))
            if _has_content(cells):
                yield line + 1, [_clean(cell) for cell in cells]
            line = reader.line_num
    except csv.Error as error:
        if check_quotes:
            message = "a quotation mark opens a cell that never closes."
            raise ProblemsFound(Problem(path.name, line + 1, message, "Close or remove it.")) from error


def _sheets(path: Path) -> list[list[Record]]:
    """The visible sheets. A cell merged down several rows counts for each of them."""
    import python_calamine as calamine

    check_readable(path)
    sheets = []
    try:
        with path.open("rb") as file:
            workbook = calamine.CalamineWorkbook.from_filelike(file)
        for about in workbook.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=path.suffix.lower() != ".ods")
            grid = [[_as_typed(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in grid[top + 1 : bottom + 1]:
                    row[left : left + 1] = grid[top][left : left + 1]
            sheets.append([(line, cells) for line, cells in enumerate(grid, 1) if _has_content(cells)])
    except calamine.CalamineError as error:
        remedy = "Open it in Excel and save it as .xlsx, without a password."
        raise ProblemsFound(Problem(path.name, None, "this cannot be read as a workbook.", remedy)) from error
    return sheets


def _as_typed(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return _clean(tidy(str(cell)))


def _columns(cells: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """Each cell's key. An alias gives way to the column that it stands for, if that is there too."""
    keys = [column_key(cell) for cell in cells]
    for index, key in enumerate(keys):
        if key in aliases and aliases[key] not in keys:
            keys[index] = aliases[key]
    return keys


def _find_header(
    path: Path, readings: Sequence[Sequence[Record]], required: Sequence[str], aliases: Mapping[str, str]
) -> tuple[int, int, list[str]]:
    """Which reading and record hold the header, and its columns: the first with the most known names."""
    known = {*required, *aliases.values()}
    candidates = [
        (reading, position, _columns(cells, aliases))
        for reading, records in enumerate(readings)
        for position, (_, cells) in enumerate(records)
    ]
    if not candidates:
        raise ProblemsFound(Problem(path.name, None, "the table is empty.", "Fill it in or remove it."))

    def fit(candidate: tuple[int, int, list[str]]) -> tuple[int, int, int]:
        named = set(filter(None, candidate[2]))
        return len(named.intersection(required)), len(named & known), min(len(named), 3)

    reading, position, columns = max(candidates, key=fit)
    line, cells = readings[reading][position]
    if missing := [name for name in required if name not in columns]:
        hints = [f"“{cell}”: {hint}" for cell in cells if cell and (hint := did_you_mean(cell, missing))]
        remedy = " ".join(hints) or f"Start the table with a row of headings that has {listed(required)}."
        raise ProblemsFound(Problem(path.name, line, f"no column is headed {listed(missing, 'or')}.", remedy))
    if twice := sorted({name for name in columns if name and columns.count(name) > 1}):
        raise ProblemsFound(
            Problem(path.name, line, f"two columns are headed {listed(twice)}.", "Rename one.")
        )
    return reading, position, columns


def _with_units(path: Path, columns: Sequence[str], units: Record) -> list[str]:
    """A row of units under the headings belongs to them: "in" under "height" makes `height_in`."""
    named = list(columns)
    for index, (column, cell) in enumerate(zip(columns, units[1], strict=False)):
        if not ((unit := _UNIT.fullmatch(fold(cell))) and unit[1]):
            continue
        if not (own := re.search(rf"_({_LENGTH})$", column)):
            named[index] = f"{column}_{unit[1]}"
        elif own[1][:2] != unit[1][:2]:
            message = f"the unit “{cell}” stands under the heading {column}."
            raise ProblemsFound(Problem(path.name, units[0], message, "Correct one of them."))
    return named


def _is_total(cells: Sequence[str]) -> bool:
    """Whether a row is the word "Total" and sums alone. With a year, it may be an owner of that name."""
    label, *rest = [fold(cell) for cell in cells if cell] or [""]
    return bool(_TOTAL.fullmatch(label)) and not any(
        re.search(r"[a-z]{4}|\b(1[89]|20)\d\d\b", cell) for cell in rest
    )


def _rows(
    path: Path, columns: Sequence[str], header: Sequence[str], body: Sequence[Record]
) -> tuple[Row, ...]:
    rows, problems = [], []
    for line, cells in body:
        if cells == header or _is_total(cells) or (cells[0].startswith("# ") and not any(cells[1:])):
            continue
        if any(cells[len(columns) :]):
            message = f"the row has {len(cells)} cells under {len(columns)} headings."
            remedy = "Put double quotes around any cell that holds a comma or semicolon."
            problems.append(Problem(path.name, line, message, remedy))
        padded = cells + [""] * len(columns)
        named = {name: cell for name, cell in zip(columns, padded, strict=False) if name}
        if any(named.values()):
            rows.append(Row(line, named))
    if problems:
        raise ProblemsFound(*problems)
    return tuple(rows)
