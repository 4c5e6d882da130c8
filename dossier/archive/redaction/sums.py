"""Finding what may be a sum of money.

A figure is a "price" if the words around it say so. It stays if they say that it is something else: a year, a
measurement, a count or a label's number. Any other is a "figure" that may be money, and goes too. One that is
small or looks like a year also stays where no word governs it, as in "Weber, Basel, 1932".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from dossier.archive.redaction import money_words as say
from dossier.archive.redaction.found import Found
from dossier.archive.redaction.money_words import WORD_START, pattern
from dossier.archive.redaction.sums_in_words import find_sums_in_words
from dossier.archive.redaction.surroundings import Surroundings

Column = Literal["money", "measures", "unknown", ""]
"""What a heading says of the figures below it. Under an "unknown" one they stand among possible sums."""
_Reading = Literal["price", "figure", "measure", "label", "harmless"]

_GAP = r"[ _]{0,3}\n? {0,8}"
_GROUPED = r"[1-9]\d{0,2}(?:,\d\d){0,4}(?:[,.'’ _]\d{3}(?!\d))+(?:[.,]\d\d?(?!\d))?"
_DIGITS = re.compile(rf"(?<!\d)(?:{_GROUPED}|\d+(?:[.,]\d+)*)[½¼¾]?")
_YEAR = re.compile(r"1\d{3}|20[0-4]\d")
_UNDER_100 = re.compile(r"\d\d?(?:[.,](?:\d\d?|\d{4,}))?\D?|0[.,]\d+")
_SERIAL = re.compile(r"(?:1[4-9]|20)\d\d\.\d+|\d+(?:\.\d+){2,}|0\d+")
_UP_TO_ONE = re.compile(r"[01]|0[.,]\d+")
_SCALE = pattern(
    rf"[.,][-–—]+|(?:{_GAP}(?:{say.SCALE}|{say.SHORT_SCALE}))+|[km](?!\w)| ?[km](?= ?{say.SIGN})"
)
_SYMBOL = rf"(?:{say.SIGN}|{say.CODE})"
_CURRENCY_BEFORE = pattern(rf"(?:{say.SIGN}|{WORD_START}(?:{say.CODE}|euros?)\.?:?)(?:{_GAP}|-)$")
_CURRENCY_AFTER = pattern(
    rf"\.?(?:{_GAP}|-)(?:(?:of |de |di |d['’])?(?P<nation>{say.NATION})?"
    rf"(?P<name>{say.CURRENCY}|(?P<ambiguous>{say.AMBIGUOUS}))|(?P<symbol>{_SYMBOL})|\({_SYMBOL}\))"
    r"|(?:(?<=\d{3})|(?<=[.,]\d{3}) )(?-i:F)\b"
)
_SHILLINGS = pattern(r"[.,\s]\s?\d\d?s\b(?:[.,]?\s?\d\d?d\b)?|/\d\d?\b(?:/[\d-]\d?)?")
_FLOURISHED = pattern(r"fl\.? ?1\d{3} ?[-–]")
_JOINT = pattern(r"\s?(?:(?P<dash>[-–—])|[/x×±]|to|and|or|by|bis|und|à|et|(?P<comma>,)(?: and| or)?)\s?")
_LONGEST_CURRENCY = 24

_DATE_HEADING = pattern(r"\b(?:dates?|years?|when|datum|jahr|année)\b|^\W*(?:from|to|until)\W*$")
_MONEY_HEADING = pattern(
    rf"{WORD_START}(?:{say.PRICE_WORD}|{say.VALUE_WORD}|{say.CODE}|{say.CURRENCY})|{say.SIGN}"
)
_MEASURE_HEADING = pattern(
    rf"[(\[/,] ?(?:{say.UNIT}|{say.UNIT_SIGN})"
    r"|\b(?:height|width|depth|size|intensity|peak|counts?|wave(?:length|number)|ppm)\b"
    r"|^\W*(?:no|nr|lot|inv|cat|sample|page|(?-i:[A-Z][a-z]?(?:[ -][KLM]\w?)?))(?:\W+(?:no|nr|number))?\W*$"
)


@dataclass
class _Figure:
    start: int
    end: int
    digits: str
    is_scaled: bool
    """Whether "k", "million" or the like follows."""
    reading: _Reading = "figure"
    leads_with_currency: bool = False

    @property
    def is_year(self) -> bool:
        return not self.is_scaled and bool(_YEAR.fullmatch(self.digits))

    @property
    def is_small(self) -> bool:
        return not self.is_scaled and bool(_UNDER_100.fullmatch(self.digits))

    @property
    def is_plain(self) -> bool:
        return not self.is_scaled and not re.fullmatch(_GROUPED, self.digits)

    @property
    def is_unexplained(self) -> bool:
        return self.reading in ("figure", "harmless")


def find_sums(text: str, column: Column = "") -> Iterator[Found]:
    """Every price in `text`, and every other figure that may be one. Spans may overlap."""
    figures: list[_Figure] = []
    for digits in _DIGITS.finditer(text):
        if digits.start() >= (free_from := figures[-1].end if figures else 0):
            figures.append(_read(text, digits, free_from, column))
    _share_readings(text, figures)
    for figure in figures:
        if figure.reading == "price" or figure.reading == "figure":
            yield Found(figure.start, figure.end, figure.reading)
    yield from (found for found in find_sums_in_words(text) if found.kind == "price" or column != "measures")


def column_of(heading: str, cells: Sequence[str] = ()) -> Column:
    """What a heading, or a field's name, says of its figures."""
    if _DATE_HEADING.search(heading):
        return ""
    if _MONEY_HEADING.search(heading):
        return "money"
    if _MEASURE_HEADING.search(heading):
        return "measures"
    return (
        "unknown" if any(_DIGITS.fullmatch(cell.strip()) and any(find_sums(cell)) for cell in cells) else ""
    )


def _read(text: str, digits: re.Match[str], free_from: int, column: Column) -> _Figure:
    """One figure, with its currency and scale. `free_from` is where the figure before it ends."""
    scale = _SCALE.match(text, digits.end())
    figure = _Figure(digits.start(), scale.end() if scale else digits.end(), digits[0], bool(scale))
    around = Surroundings.of(text, figure.start, figure.end)
    leading, trailing = _currency_before(text, figure, free_from, around), _currency_after(text, figure)
    if (
        trailing
        and trailing["ambiguous"]
        and _is_thing(Surroundings.of(text, figure.start, trailing.end()), column)
    ):
        figure.reading = "measure"
    elif leading or trailing:
        ending = trailing or _SHILLINGS.match(text, figure.end)
        figure.start, figure.end = (
            leading.start() if leading else figure.start,
            ending.end() if ending else figure.end,
        )
        figure.reading, figure.leads_with_currency = "price", bool(leading)
    elif _is_measure(figure, Surroundings.of(text, *digits.span()), around):
        figure.reading = "measure"
    elif column == "money" or around.names_a_price() or (around.names_a_value() and not figure.is_small):
        figure.reading = "price"
    elif column == "measures" or not figure.is_scaled:
        figure.reading = _without_signs_of_money(figure, around, column)
    return figure


def _is_thing(around: Surroundings, column: Column) -> bool:
    return around.makes_it_a_thing() or (column == "measures" and not around.speaks_of_dealing())


def _is_measure(figure: _Figure, around_digits: Surroundings, around: Surroundings) -> bool:
    is_time = figure.is_small and around.is_day_or_hour()
    is_count = (around.is_count() and not figure.is_year) or (figure.is_small and around.counts_any_noun())
    return is_time or is_count or around_digits.has_unit()


def _currency_before(
    text: str, figure: _Figure, free_from: int, around: Surroundings
) -> re.Match[str] | None:
    """Not in "fl. 1880–1890" or "sample RM 12"."""
    found = _CURRENCY_BEFORE.search(text, max(free_from, figure.start - _LONGEST_CURRENCY), figure.start)
    if not found or _FLOURISHED.match(text, found.start()):
        return None
    return None if found[0].strip().isalpha() and figure.is_small and around.has_label() else found


def _currency_after(text: str, figure: _Figure) -> re.Match[str] | None:
    """Not one that belongs to the next figure, as in "1950 £500", nor a name, as in "1950 Mark Smith"."""
    if not (found := _CURRENCY_AFTER.match(text, figure.end)):
        return None
    around = Surroundings.of(text, figure.start, found.end())
    following = _DIGITS.match(around.after.lstrip(".: "))
    if found["symbol"] and following and (figure.is_year or not _YEAR.fullmatch(following[0])):
        return None
    is_in_a_name = found["name"] and (
        found["nation"] or (found["name"].istitle() and around.after[1:2].isupper())
    )
    return (
        None
        if figure.is_year and is_in_a_name and not around.names_a_price() and not _ends_clause(around)
        else found
    )


def _ends_clause(around: Surroundings) -> bool:
    return around.after[:1] in ("", ".", ";", ")")


def _without_signs_of_money(figure: _Figure, around: Surroundings, column: Column) -> _Reading:
    if around.has_number_sign() or (figure.is_plain and around.has_label()):
        return "label"
    if column == "measures" or re.match(r" m\b", around.after):
        return "measure"
    if column == "unknown":
        return "figure"
    if figure.is_year:
        return "harmless" if around.may_be_only_a_year() and not around.has_unknown_heading() else "figure"
    if figure.is_small and (around.is_part_of_a_whole() or not around.governing_word()):
        return "harmless"
    if _UP_TO_ONE.fullmatch(figure.digits) or (figure.is_plain and _SERIAL.fullmatch(figure.digits)):
        return "harmless"
    is_numbered = around.is_in_a_code() or (len(figure.digits) <= 4 and around.has_siglum())
    return "label" if figure.is_plain and is_numbered else "figure"


def _share_readings(text: str, figures: Sequence[_Figure]) -> None:
    """The figures of a range or a list are of one kind: "2 to 3 million", "73 x 120 cm", "pp. 112–115"."""
    joints = [
        (a, b, joint) for a, b in pairwise(figures) if (joint := _JOINT.fullmatch(text, a.end, b.start))
    ]
    for first, second, joint in joints:
        is_round = not second.is_year or second.digits.endswith("00")
        grows_by = len(second.digits) - len(first.digits)
        if first.reading == "price" and second.is_unexplained and is_round and not joint["comma"]:
            second.reading = "price"
        elif first.reading == "label" and second.reading == "figure" and grows_by <= (not joint["comma"]):
            second.reading = "label"
        elif joint["dash"] and _are_pages(first, second):
            first.reading = second.reading = "label"
    for first, second, joint in reversed(joints):
        if not first.is_unexplained or (first.is_year and first.reading == "harmless"):
            continue
        is_like = not joint["comma"] or abs(len(first.digits) - len(second.digits)) <= 1
        if second.reading == "price" and not joint["comma"] and not second.leads_with_currency:
            first.reading = "price"
        elif second.reading == "measure" and is_like:
            first.reading = "measure"


def _are_pages(first: _Figure, second: _Figure) -> bool:
    """An estimate runs between round figures, and "155–287" does not."""
    are_short = all(
        each.is_unexplained and each.is_plain and len(each.digits) <= 3 for each in (first, second)
    )
    return are_short and not (first.digits[-1] in "05" and second.digits[-1] in "05")
