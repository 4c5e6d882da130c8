"""Cutting running text at the semicolons and full stops that separate one holder from the next."""

import re
from collections.abc import Iterator

from dossier.case.years import MONTH

FOOTNOTE_MARK = r"\[\^\w+\]|\[(?:\d{1,3}(?:\s*[,–-]\s*\d{1,3})*|[a-z])\]|[⁰¹²³⁴-⁹]+"

# Shortened words that are always followed by more of the same entry.
_LEADING = """
    mr mrs ms messrs mme mmes mlle mlles mm dr drs prof rev revd hon rt st ste sts mt ft col gen capt cpt lt
    lieut maj adm cmdr sgt gov sen pres amb fr frl hr sig sra dott ing dipl med jur phil rer geb gest gebr
    freih frhr jhr mgr msgr vve wwe wm chas thos geo jas jos benj edw robt ca circ approx no nos nr inv cat
    acc vol vols pp pl fig ill illus repr exh ex cf vs bros gal slg samml coll priv dept univ inst mus est
    jan feb febr mar apr jun jul aug sep sept oct okt nov dec dez janv févr avr juil déc prob poss attr anon
    fl frs ff gns bzw vgl lit ed eds op ref
    mind verm evtl ggf"""
# Shortened words that can also close an entry.
_CLOSING = "co cie inc ltd corp jr sr esq bt bart etc al ave rd blvd jh jhd part"
_LEADING_WORDS, CLOSING_WORDS = frozenset(_LEADING.split()), frozenset(_CLOSING.split())
_OPENER = re.compile(
    r"""\s+[(\[]?(?:Possibly|Probably|Presumably|Perhaps|Sold|Purchased|Bought|Acquired|Given|Gift|Bequeathed|
    Bequest|Thence|By|With|Anonymous|Unknown|Privat\w*|His|Her|Their|The)\b""",
    re.VERBOSE,
)
_FLATTENED_MARK = r"(?<=\d{4}[.;])\d\d?(?=\s+[A-Z(])"  # "1960.4 Smith", where the 4 was once raised
_THENCE = r"(?:,|(?<=[\d)]) )(?= ?(?:and )?thence\b)"  # it parts two holders as a semicolon does
_STOP = re.compile(rf"(?:(?P<stop>[;.])|{_THENCE})(?:{_FLATTENED_MARK})?[\"”’]?(?:\s*(?:{FOOTNOTE_MARK}))*")
_CITY = re.compile(r"(?:Washington,? D\. ?C|York, N\. ?Y)$")
_DATE_ALONE = re.compile(rf"(?:[\W\d]|{MONTH}|\b(?:ca?|circa|by|before|after|until|to|um|bis|vers)\b)+", re.I)
_AFTER_ORDINAL = re.compile(rf"\s*(?:{MONTH}|jh|jahrh\w*|\d{{1,2}}\.)(?![a-z])", re.IGNORECASE)


def brackets(text: str) -> list[tuple[int, int]]:
    """The start and end of each outermost pair of brackets. A bracket that is never closed is ignored."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for match in re.finditer(r"[()\[\]]", text):
        if match[0] in "([":
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, match.end()))
    return pairs


def split(text: str) -> Iterator[tuple[str, str]]:
    """Each piece of `text` with its punctuation and footnote marks, and the stop that ends it, if any."""
    enclosed = {place for start, end in brackets(text) for place in range(start, end)}
    start = 0
    for match in _STOP.finditer(text):
        stop = match["stop"] or ";"
        if match.start() in enclosed:
            continue
        before = text[max(start, match.start() - 40) : match.start()]
        after = text[match.end() : match.end() + 40]
        if stop == ";" or _is_full_stop(before, after, is_marked=match[0].endswith("]")):
            yield text[start : match.end()].strip(), stop
            start = match.end()
    if text[start:].strip():
        yield text[start:].strip(), ""


def ends_mid_name(text: str) -> bool:
    """Whether `text` stops at an initial or a title, such as "J." or "Mrs."."""
    word = _last_word(text.removesuffix("."))
    is_initial = len(word) == 1 and word.isalpha() and not text[:-2].endswith(".")
    return text.endswith(".") and (is_initial or word.lower() in _LEADING_WORDS)


def _last_word(text: str) -> str:
    return re.split(r"\W", text[-40:])[-1]


def _is_full_stop(before: str, after: str, is_marked: bool) -> bool:
    if not after.strip():
        return True
    if not after[0].isspace() or after.lstrip()[0] in ",;.&–-":
        return False
    word = _last_word(before)
    if word.isdigit():
        is_ordinal = len(word) <= 2 and _AFTER_ORDINAL.match(after)
        return not is_ordinal and not _DATE_ALONE.fullmatch(before)  # "1950. Smith" is one entry
    if _CITY.search(before):
        return after.lstrip()[0].isupper() and not re.match(rf"\s*{MONTH}", after)
    is_state = word.isupper() and len(word) == 2  # "PA", "NY"
    if not is_state and (word.lower() in _LEADING_WORDS | CLOSING_WORDS or _is_initials(word)):
        return bool(_OPENER.match(after))
    return is_marked or not word or not after.lstrip()[0].islower()


def _is_initials(word: str) -> bool:
    return (len(word) == 1 and word.isalpha()) or word in {"Th", "Ch", "Ph", "Wm", "Ed"}
