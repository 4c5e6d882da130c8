"""The years that one date, as catalogues write it, allows."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dossier.errors import DossierError
from dossier.text import fold

CIRCA = 5
"""How many years "circa" adds on either side."""

MONTH = (
    r"(?i:jan(?:uary?|vier|v)?|j[äa]nner|feb(?:ruary?|r)?|f[ée]v(?:rier|r)?|mar(?:ch|s|z)?|m(?:ä|ae)rz"
    r"|a[pv]r(?:il)?|ma[yi]|jun[ei]?|juin|jul[yi]?|juil(?:let)?|aug(?:ust)?|ao[ûu]t|sep(?:tember|tembre|t)?"
    r"|o[ck]t(?:ober|obre)?|nov(?:ember|embre)?|d[ée][cz](?:ember|embre)?)\b"
)
"""A pattern for a month's name or its short form, in English, French or German."""

_DAY_COUNTS = range(10_000, 55_000)  # 1927 to 2050; four figures may be a mistyped year
_EARLY_DAY_COUNTS = range(2100, 10_000)  # from October 1905
_ORDINAL_WORDS = (
    "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_CENTURY_WORDS = {
    word: str(n) for n, word in enumerate([*_ORDINAL_WORDS.split(), "twentieth", "twenty-first"], 11)
}
_ROMAN = {
    word: str(n)
    for n, word in enumerate(re.findall(r"\w+", "xi xii xiii xiv xv xvi xvii xviii xix xx xxi"), 11)
}
_CENTURY = r"(?:centur(?:y|ies)|cent\b|c\b|siecles?|jahrhunderts?|jh\b|secolo|eeuw)"
_ORDINAL = r"(?:st|nd|rd|th|e|eme|de|ste|\.)"
# The part of a decade or century that a word names, as fractions of it. They overlap, as usage does.
_PARTS = {
    "early": (0, 0.4), "mid": (0.3, 0.7), "late": (0.6, 1),
    "beginning": (0, 0.4), "middle": (0.3, 0.7), "end": (0.6, 1),
    "first half": (0, 0.5), "second half": (0.5, 1), "last half": (0.5, 1),
    "first third": (0, 0.34), "second third": (0.33, 0.67), "last third": (0.66, 1),
    "first quarter": (0, 0.25), "second quarter": (0.25, 0.5), "third quarter": (0.5, 0.75),
    "fourth quarter": (0.75, 1), "last quarter": (0.75, 1),
}  # fmt: skip
_PART = "|".join(map(re.escape, _PARTS))
_JOIN = r"\s*(?:-|/|\bto\b|\bor\b|\band\b)\s*"
_TERM = re.compile(
    rf"""(?:\b(?P<part>{_PART})(?:{_JOIN}(?P<last_part>{_PART}))?[\s-]*(?:of\s+)?(?:the\s+)?)?
    (?<!\d)(?:
        (?P<century>1\d|2[01]){_ORDINAL}?(?=[\s-]*{_CENTURY}|{_JOIN}[a-z\s-]*\d\d{_ORDINAL}?[\s-]*{_CENTURY})
      | (?P<decade>1\d\d0|20\d0)'?(?:s|er)\b(?:{_JOIN}'?(?P<last_decade>\d0)'?s\b)?
      | (?P<year>1\d{{3}}|20\d\d)(?!\d)(?:{_JOIN}'?(?P<last_year>\d\d?)(?!\d|{_ORDINAL}?\s*{MONTH}))?
    )""",
    re.VERBOSE,
)
_APPROXIMATE = re.compile(r"(?:\b(?:c|ca|circa|about|around|approx\w*|um|vers|omstreeks)(?![a-z])|~)(?=.*\d)")
_NOT_LATER = r"(?:before|by|until|till|prior to|pre|ante|vor|avant|not? (?:after|later than))"
_NOT_EARLIER = r"(?:after|since|from|post|nach|apres|not? (?:before|earlier than))"
_LEAD_IN = rf"[\s.-]*(?:(?:c|ca|circa|about|the|or in|{MONTH}|\d\d?[a-z]*)\b[\s.,]*)*$"
_UNDATED = re.compile(r"n\.? ?d\.?|s\.? ?d\.?|o\.? ?j\.?|undated|(date )?unknown|no date|not dated|n/a|\?|-")


@dataclass(frozen=True)
class Years:
    """The first and last year that a date allows; None where it sets no bound."""

    earliest: int | None
    latest: int | None


def parse_years(text: str, circa: int = CIRCA) -> Years:
    """Read "1889", "c. 1889", "1888-89", "1880s", "12 March 1950", "before 1900" or "late 19th century".

    A bound includes its year: "before 1900" may mean early in 1900. "Circa" widens by `circa` years.
    """
    words = _plain(text)
    if _UNDATED.fullmatch(words):
        return Years(None, None)
    terms = list(_TERM.finditer(words))
    if not terms or re.search(r"\bb\.?c\.?e?\b|\d{5}", words):
        raise DossierError(
            f"“{text}” is not a date that dossier can read. Write the year in full, "
            "as in 1889, c. 1889, 1888-90, 1880s, before 1900 or late 19th century."
        )
    spans = [_span(term) for term in terms]
    if any(last < first for first, last in spans) or (
        len(spans) == 2
        and spans[1][1] < spans[0][0]
        and words[terms[0].end() : terms[1].start()].strip() == "-"
    ):
        raise DossierError(f"“{text}” ends before it begins. Write both years in full, the earlier first.")
    slack = (
        circa if _APPROXIMATE.search(words[: terms[-1].end()]) or words.endswith((" ca.", " circa")) else 0
    )
    earliest, latest = min(first for first, _ in spans) - slack, max(last for _, last in spans) + slack
    bound = re.search(rf"\b(?:({_NOT_LATER})|{_NOT_EARLIER}){_LEAD_IN}", words[: terms[0].start()])
    tail = words[terms[-1].end() :]
    opens_later = re.search(rf"\b{_NOT_EARLIER}\b", words[terms[0].end() : terms[-1].start()])
    if (bound and bound[1] and not opens_later) or re.search(r"or (earlier|before)", tail):
        return Years(None, latest)
    closed = len(terms) > 1 or terms[0]["last_year"]
    if (bound and not closed) or re.search(r"or (later|after)|onwards?|^\s*-\s*$", tail):
        return Years(earliest, None)
    return Years(earliest, latest)


def from_spreadsheet(cell: str, *, among_day_counts: bool = False) -> str:
    """A date that a spreadsheet has saved as a number: the year "1,889.00", or the count of days "11763".

    The count is Excel's, from 1900. One of four figures is taken as such only `among_day_counts`.
    """
    if (days := _whole_number(cell)) is None:
        return cell
    if days in _DAY_COUNTS or (among_day_counts and days in _EARLY_DAY_COUNTS):
        return (date(1899, 12, 30) + timedelta(days)).isoformat()
    return str(days) if days < _DAY_COUNTS.start else cell


def is_day_count(cell: str) -> bool:
    """Whether a cell can only be a spreadsheet's count of days."""
    return (_whole_number(cell) or 0) in _DAY_COUNTS


def _whole_number(cell: str) -> int | None:
    number = re.fullmatch(r"(\d\d?)[,.'\s]?(\d{3})(?:[.,]0+)?", cell)
    return int(number[1] + number[2]) if number else None


def _plain(text: str) -> str:
    """Lower case with one kind of dash, centuries in figures, and numeric dates cut to their year."""
    words = re.sub("[‐‑‒–—−]", "-", fold(text)).replace("’", "'")
    words = re.sub(rf"\b({'|'.join(_CENTURY_WORDS)})\b", lambda m: _CENTURY_WORDS[m[1]], words)
    words = re.sub(rf"\b({'|'.join(_ROMAN)})(?:e|eme|th)?\b", lambda m: _ROMAN[m[1]], words)
    words = re.sub(r"\b(?:annees|anni|jaren) (\d{3}0)\b", r"\1s", words)
    words = re.sub(r"\b(1st|2nd|3rd|4th)(?= (half|third|quarter))", _spell_ordinal, words)
    words = re.sub(r"\b(\d{4})([-/.])\d\d?\2\d\d?(?!\d)(?:[t ]\d\d:[\d:.+z-]+)?", r"\1", words)
    return re.sub(r"\b\d\d?([-/.])\d\d?\1(\d{4})\b", r"\2", words)


def _spell_ordinal(match: re.Match[str]) -> str:
    return ("first", "second", "third", "fourth")[int(match[1][0]) - 1]


def _span(term: re.Match[str]) -> tuple[int, int]:
    if term["year"]:
        year = int(term["year"])
        return year, _completed(year, term["last_year"])
    if term["century"]:
        start, length = (int(term["century"]) - 1) * 100, 100
    else:  # "the 1800s" may be the decade or the century; the century covers both
        start, length = (
            int(term["decade"]),
            100 if term["decade"] < "2" and term["decade"].endswith("00") else 10,
        )
    begin = _PARTS.get(term["part"], (0, 1))[0]
    end = _PARTS.get(term["last_part"] or term["part"], (0, 1))[1]
    last = (
        _completed(start, term["last_decade"]) + 9 if term["last_decade"] else start + round(end * length) - 1
    )
    return start + round(begin * length), last


def _completed(year: int, ending: str | None) -> int:
    """The year that "1888-89" or "1899-01" runs to. In "1889-06" the ending is a month."""
    if not ending:
        return year
    step = 10 ** len(ending)
    last = year - year % step + int(ending)
    if last < year and last + step - year <= 10:
        return last + step
    return year if last < year and int(ending) <= 12 else last
