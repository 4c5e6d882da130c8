"""Reaching every text of a record, whatever its field, so that one added later is redacted too."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from dossier.analyses.materials.result import Material
from dossier.archive.redaction.redactor import Redactor
from dossier.archive.redaction.sums import Column, column_of
from dossier.evidence.findings import Finding
from dossier.registry import ANALYSES

_HASH_OR_COLOUR = re.compile(r"[0-9a-f]{64}|#(?:[0-9a-fA-F]{3}){1,2}")
_BETWEEN_CELLS = ", "
_NEVER_FREE_TEXT = {"analysis", "section", "software", "methods", "date"}
_OF_IMAGES = {analysis.name for analysis in ANALYSES if analysis.reads_images}
_MEASURED = {
    *_OF_IMAGES,
    "front",
    "references",
    "settings",
    "outcomes",
    "dimensions",
    "colour_index",
    "sources",
    "case_reference",
}
"""Fields whose bare figures are the software's own or a size. A sum there needs a sign of money."""


@dataclass(frozen=True)
class Walk:
    """`replacements` are for texts that are known whole: a picture's name stays, an exhibit's has a mark."""

    redactor: Redactor
    replacements: Mapping[str, str]

    def through(self, value: Any, column: Column = "") -> Any:
        if isinstance(value, str):
            return self._text(value, column)
        if _is_grid(value) and not column:
            return tuple(map(tuple, self.redactor.table(value)))
        if not column and (top := _row_of_headings(value)) is not None:
            return (*self.through(value[:top]), *(self._row(value[top], line) for line in value[top:]))
        if isinstance(value, tuple | list | set | frozenset):
            items = [self.through(item, column) for item in value]
            return value._make(items) if hasattr(value, "_make") else type(value)(items)
        if isinstance(value, dict):
            return {self.through(key, column): self.through(item, column) for key, item in value.items()}
        if isinstance(value, BaseModel):
            return value.model_copy(update=self._fields(value, column))
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            return dataclasses.replace(
                value, **self._fields(value, "measures" if _is_ours(value) else column)
            )
        return value

    def _text(self, text: str, column: Column) -> str:
        if text in self.replacements:
            return self.replacements[text]
        return text if _HASH_OR_COLOUR.fullmatch(text) else self.redactor.text(text, column)

    def _row(self, headings: str, line: str) -> str:
        """A table's row as a line. If empty cells were dropped from it, any figure may be the sum."""
        rows = [headings.split(_BETWEEN_CELLS), line.split(_BETWEEN_CELLS)]
        if len(rows[0]) != len(rows[1]):
            return self.redactor.text(line, "unknown")
        return _BETWEEN_CELLS.join(self.redactor.table(rows)[1])

    def _fields(self, value: Any, column: Column) -> dict[str, Any]:
        changed, is_cell_of_money = {}, _quotes_a_heading_of_money(value)
        kind: type = type(value)
        for name, choices in _choices_by_field(kind).items():
            item = getattr(value, name)
            if (name in _NEVER_FREE_TEXT and _is_identifier(item)) or _is_chosen(item, choices):
                continue
            is_money = not column and (column_of(name) == "money" or (is_cell_of_money and _is_figure(item)))
            changed[name] = self.through(
                item, "money" if is_money else "measures" if name in _MEASURED else column
            )
        return changed


def _is_ours(value: Any) -> bool:
    """Whether all its figures are the software's own: a finding on an image, or a shipped first date."""
    is_of_an_image = isinstance(value, Finding) and value.analysis in _OF_IMAGES
    return is_of_an_image or (isinstance(value, Material) and not value.from_case)


def _quotes_a_heading_of_money(value: Any) -> bool:
    """As where one field holds a table's cell, and another says that it stands under “Price”."""
    texts = (item for item in vars(value).values() if isinstance(item, str))
    return any(
        column_of(heading) == "money" for text in texts for heading in re.findall(r"“(.{1,40})”$", text)
    )


def _is_figure(item: Any) -> bool:
    return isinstance(item, str) and bool(re.fullmatch(r"[\d\W]+", item))


def _is_identifier(item: Any) -> bool:
    """A dated passage in a field named `date` is not one."""
    return not isinstance(item, str) or len(item.split()) <= 3


def _is_chosen(item: Any, choices: Collection[Any]) -> bool:
    items = item if isinstance(item, tuple) else (item,)
    return bool(choices) and all(isinstance(each, str) and each in choices for each in items)


def _is_grid(value: Any) -> bool:
    is_rows = isinstance(value, tuple) and len(value) > 1 and all(isinstance(row, tuple) for row in value)
    return is_rows and all(isinstance(cell, str) for row in value for cell in row)


def _row_of_headings(value: Any) -> int | None:
    """Where lines that quote a table have its headings, if one of those is of money."""
    for at, line in enumerate(value[:-1] if isinstance(value, tuple) else ()):
        cells = line.split(_BETWEEN_CELLS) if isinstance(line, str) and not re.search(r"\d", line) else []
        if any(len(cell.split()) <= 3 and column_of(cell) == "money" for cell in cells):
            return at
    return None


@cache
def _choices_by_field(kind: type) -> dict[str, frozenset[Any]]:
    """The fixed words that each field of a class may hold."""

    def choices(hint: Any) -> Iterator[Any]:
        for argument in get_args(hint):
            yield from [argument] if get_origin(hint) is Literal else choices(argument)

    if issubclass(kind, BaseModel):
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind)
    return {name: frozenset(choices(hint)) for name, hint in hints.items()}
