"""The table of first dates: the shipped one, and a case's own additions to it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from dossier.analyses.materials.chemistry import ELEMENTS
from dossier.analyses.materials.result import Material
from dossier.analyses.materials.tokens import key, with_plain_codes
from dossier.analyses.materials.vocabulary import Words, load_vocabulary, spelt
from dossier.case.problems import ProblemsFound
from dossier.case.tables import Row, read_table
from dossier.errors import DossierError, Problem

SHIPPED = Path(__file__).with_name("first_dates.csv")

_HEADINGS = {
    "material": "name",
    "alias": "aliases",
    "color_index": "colour_index",
    "earliest": "first_possible",
    "earliest_possible_year": "first_possible",
    "invented": "first_possible",
    "commercial": "first_commercial",
    "commercial_year": "first_commercial",
    "sources": "source",
    "notes": "note",
}
_ANCIENT = ("antiquity", "prehistory")


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Materials by every name that they go by. A vague name leads to several."""

    entries: tuple[Material, ...]
    meanings: dict[Words, frozenset[Material]]
    spellings: dict[Words, str]
    words: frozenset[str]
    """Every word that is known, of these names or of the vocabulary."""

    def named(self, name: str) -> frozenset[Material]:
        return self.meanings.get(key(name), frozenset())


def load_catalogue(extra: Path | None = None) -> Catalogue:
    """The shipped table, with the rows of `extra` added. A row that names a shipped entry replaces it."""
    shipped = _shipped()
    if extra is None:
        return shipped
    names = _read(SHIPPED, from_case=False)
    for material, own_names in _read(extra, from_case=True).items():
        own_key = key(material.name)
        namesakes = [entry for entry in shipped.meanings.get(own_key, ()) if entry in names]
        if len(namesakes) == 1:
            old = namesakes[0]
            codes = material.colour_index or old.colour_index
            kind, elements = material.kind or old.kind, material.elements or old.elements
            merged = replace(material, kind=kind, colour_index=codes, elements=elements)
            names[merged] = (*own_names, *names.pop(old))
        else:
            for entry in namesakes:
                names[entry] = tuple(name for name in names[entry] if key(name) != own_key)
            names[material] = own_names
    return _index(names)


@cache
def _shipped() -> Catalogue:
    return _index(_read(SHIPPED, from_case=False))


def earliest_first(materials: Iterable[Material]) -> list[Material]:
    return sorted(materials, key=lambda m: (m.first_possible or 0, m.first_commercial or 0, m.name))


def _index(names: dict[Material, tuple[str, ...]]) -> Catalogue:
    meanings: dict[Words, set[Material]] = defaultdict(set)
    spellings: dict[Words, str] = {}
    for material, own_names in names.items():
        for name in own_names:
            if name_key := key(name):
                meanings[name_key].add(material)
                spellings.setdefault(name_key, name)
    vocabulary = load_vocabulary()
    words = {word for phrase in (*meanings, *vocabulary.roles, *vocabulary.headings) for word in phrase}
    words |= {*vocabulary.links, *vocabulary.translations, *map(spelt, ELEMENTS.values())}
    return Catalogue(
        tuple(names), {k: frozenset(v) for k, v in meanings.items()}, spellings, frozenset(words)
    )


def _read(path: Path, from_case: bool) -> dict[Material, tuple[str, ...]]:
    """Each entry of a table, with all its names."""
    table = read_table(path, required=("name", "first_possible", "source"), aliases=_HEADINGS)
    names: dict[Material, tuple[str, ...]] = {}
    lines: dict[Words, int] = {}
    problems = []
    for row in table.rows:
        try:
            material = _material(row, from_case)
            if (first := lines.setdefault(key(material.name), row.line)) != row.line:
                raise DossierError(f"“{material.name}” is also on line {first}. Keep one of the two rows.")
        except DossierError as error:
            problems.append(Problem(table.name, row.line, str(error)))
        else:
            names[material] = (material.name, *_split(row.cells.get("aliases", "")), *material.colour_index)
    if problems:
        raise ProblemsFound(*problems)
    return names


def _material(row: Row, from_case: bool) -> Material:
    cells = row.cells
    if not key(cells["name"]):
        raise DossierError("the row has no name. Name the material.")
    if not cells["source"] and not cells.get("doubt"):
        raise DossierError(f"“{cells['name']}” has no source. Say where its dates come from.")
    possible = _year(cells["first_possible"], "first_possible")
    commercial = _year(cells.get("first_commercial") or cells["first_possible"], "first_commercial")
    if (commercial or 0) < (possible or 0):
        raise DossierError("first_commercial is before first_possible. Swap or correct the years.")
    name = cells["name"]
    firm_before, class_until = (
        _year(cells[column], column) if cells.get(column) else None
        for column in ("firm_before", "class_until")
    )
    return Material(
        name=name if from_case else name[0].upper() + name[1:],
        kind=cells.get("kind", ""),
        colour_index=_split(with_plain_codes(cells.get("colour_index", "")).replace(",", ";")),
        first_possible=possible,
        first_commercial=commercial,
        note=cells.get("note", ""),
        sources=_split(cells["source"], "|"),
        from_case=from_case,
        in_a_sentence=name,
        elements=tuple(cells.get("elements", "").split()),
        is_look_alike=bool(cells.get("look_alike")),
        doubt=cells.get("doubt", ""),
        firm_before=firm_before,
        class_until=class_until,
    )


def _year(text: str, column: str) -> int | None:
    if text.casefold() in _ANCIENT:
        return None
    if not (year := re.fullmatch(r"([1-9]\d\d|1\d{3}|20\d\d)([.,]00?)?", text)):
        raise DossierError(f"{column} is “{text}”. Write one year, such as 1935, or “antiquity”.")
    return int(year[1])


def _split(text: str, separator: str = ";") -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(separator) if part.strip())
