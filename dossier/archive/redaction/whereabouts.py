"""Places that tell where a withheld person lives or the work is kept, though they have no house number.

In a sentence about either, a place stays only if it is known to give nobody away.
"""

import re
from collections.abc import Iterator, Sequence

from dossier.analyses.provenance.words import words_of
from dossier.archive.redaction.contacts import PROPERS
from dossier.archive.redaction.found import Found
from dossier.archive.redaction.vocabulary import FIRM_WORDS, MONTH, is_ordinary, is_place
from dossier.archive.redaction.words import spellings_in

_SENTENCE = re.compile(r"(?:[^.;!?\n]|\n(?!\n)|\.(?!\s)|(?<=\b[A-Z])\.|(?<=\b[A-Z][a-z])\.|(?<=\bMrs)\.)+")
_HOME = (
    r"\b(?:(?:his|her|their|family|owner['’]s|client['’]s)\s(?:\w+\s)?"
    r"(?:home|house|flat|apartment|villa|residence|address)|lives|resides)\b"
)
_OF_A_HOME = re.compile(_HOME, re.IGNORECASE)
_OF_WHEREABOUTS = re.compile(
    rf"""{_HOME}|\b(?:(?:the|my|our|its|present|current)\s(?:owner|client)s?|hangs|is\s(?:now\s)?(?:kept|stored)
    |(?:I|we)\s(?:\w+\s)?(?:examined|inspected|saw|viewed|visited))\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Every English preposition of place. Two of them lead to people as well.
_LEADS_TO_A_PLACE = re.compile(
    r"""\b(?:at|in|on|off|near|outside|inside|within|into|onto|above|below|over|under|beneath|beside|behind
    |beyond|opposite|around|across|along|through|past|towards?|(?P<or_person>to|from))\s(?:the\s)?$""",
    re.VERBOSE,
)
_FOLLOWS_ON = re.compile(r"(?:,|,? of| from)?\s\(?(?:the )?")
_PROPER_NAME = re.compile(rf"(?<![\w'’-])(?=[^\W\d_a-z]){PROPERS}")
_NEAR = 16


def find_whereabouts(text: str, people: Sequence[Found]) -> Iterator[Found]:
    """`people` are the withheld names in `text`."""
    for sentence in _SENTENCE.finditer(text) if people or _OF_WHEREABOUTS.search(text) else ():
        named = [each for each in people if sentence.start() <= each.start < sentence.end()]
        if named or _OF_WHEREABOUTS.search(sentence[0]):
            yield from _places_in(text, sentence, named)


def _places_in(text: str, sentence: re.Match[str], people: Sequence[Found]) -> Iterator[Found]:
    """Each proper name after a word such as "at", a person or another place; and any after a home."""
    home = _OF_A_HOME.search(text, *sentence.span())
    ends = [each.end for each in people]
    for name in _PROPER_NAME.finditer(text, *sentence.span()):
        start, end = name.span()
        if any(each.start < end and start < each.end for each in people):
            continue
        follows_on = any(_FOLLOWS_ON.fullmatch(text, before, start) for before in ends if before < start)
        if follows_on or (home and home.end() < start) or _is_led_to(name):
            ends.append(end)
            if not _is_open(name[0], text[end : end + 2]):
                yield Found(start, end, "address")


def _is_led_to(name: re.Match[str]) -> bool:
    """Whether it follows a preposition of place. After "to" or "from", a name that is a person's does not."""
    lead = _LEADS_TO_A_PLACE.search(name.string, max(0, name.start() - _NEAR), name.start())
    if lead and lead["or_person"]:
        first, *_ = words = words_of(name[0])
        return not (
            first.is_initial or first.is_a("given") or first.is_a("title") or words[-1].is_a("surname")
        )
    return bool(lead)


def _is_open(name: str, after: str) -> bool:
    """A great city, a month, a saleroom, gallery or museum, or a part of the report, such as "Plate 2"."""
    is_firm = name.endswith(("’s", "'s")) or bool(spellings_in(name) & (FIRM_WORDS - spellings_in("house")))
    is_part = is_ordinary(name) and bool(re.fullmatch(r" [\dA-Z]", after))
    return is_place(name) or is_firm or is_part or len(name) < 3 or bool(re.fullmatch(MONTH, name))
