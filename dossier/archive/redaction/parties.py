"""Picking out the people, firms and places that a line names, such as an entry of a provenance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dossier.archive.redaction.contacts import find_contacts
from dossier.archive.redaction.sums import find_sums
from dossier.archive.redaction.vocabulary import FIRM_WORDS, MONTH, PARTICLES, TITLES, is_ordinary, is_place
from dossier.archive.redaction.words import Word, spellings_in, words_in
from dossier.archive.spelling import spelling

OF_ANY_ENTRY = frozenset(
    """the a an to by in of from since until and then thence sold bought acquired purchased descent
    inherited inheritance gift bequest present current owner owners private collection c circa about
    before after between possibly probably his her their see seit bis durch erworben verkauft heute
    erbschaft erbgang besitz eigentum eigentümer besitzer depuis vendu acquis par puis actuel
    propriétaire sinds verkocht aan dal desde od obecnie""".split()  # noqa: SIM905
)

_BEFORE_ANOTHER_PARTY = ("from", "at", "through", "via", "in", "chez", "bei", "aus")
_ANONYMOUS = re.compile(r"\b(?:priv[aé]|pryw|anonym|particul|частн)", re.IGNORECASE)
_SEGMENT = re.compile(r"[^,;:()\[\]\n]+")
_NO_NAME = re.compile(rf"{MONTH}\.?\s*\d|(?<=\d ){MONTH}|(?:Lot|No|Inv|Exhibit)\b|\S*\.[a-z]{{3,4}}\b")


@dataclass
class Parties:
    names: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Streets and small towns. A great city gives nobody away."""


def parties_in(line: str, artist: str, earlier: str = "") -> Parties:
    """The holder and the holder's places, but not the artist, a seller, or a place that `earlier` names."""
    text = line.title() if line.islower() else line
    parties = Parties()
    is_anonymous = bool(_ANONYMOUS.search(text))
    for before, name in _proper_names(without_particulars(text)):
        is_lone = " " not in name and not before
        is_open_place = is_place(name) and (parties.names or is_anonymous)
        if _names_nobody(name, artist) or before in _BEFORE_ANOTHER_PARTY or is_open_place:
            continue
        if not parties.names and not (is_anonymous and is_lone):
            parties.names.append(name)
        elif name not in earlier:
            follows_bare_surname = [" " in each for each in parties.names] == [False] and not parties.places
            (parties.places if is_lone and not follows_bare_surname else parties.names).append(name)
    addresses = (text[found.start : found.end] for found in find_contacts(text) if found.kind == "address")
    parties.places += (name for address in addresses for _, name in _proper_names(address))
    parties.places = [
        place
        for place in parties.places
        if len(place) > 2 and not (is_ordinary(place) or is_place(place) or place in earlier)
    ]
    return parties


def _names_nobody(name: str, artist: str) -> bool:
    """As "Estate", "Collection Privée" and the artist's family do; but "Fine Art Holdings" is a name."""
    words, own = spellings_in(name), {word for word in spellings_in(artist) - PARTICLES if len(word) > 1}
    is_general = words <= FIRM_WORDS | TITLES | PARTICLES | own
    return is_general and bool(len(words) == 1 or words & own or _ANONYMOUS.search(name))


def without_particulars(text: str) -> str:
    """`text` with commas in the place of each address, number and price."""
    letters = list(text)
    for found in (*find_contacts(text), *(each for each in find_sums(text) if each.kind == "price")):
        letters[found.start : found.end] = "," * (found.end - found.start)
    return "".join(letters)


def _proper_names(text: str) -> Iterator[tuple[str, str]]:
    """Each run of words that may be a name, after the word before it in its clause."""
    for segment in _SEGMENT.findall(text):
        words = words_in(segment)
        marks = [_may_be_name(words, at, segment) for at in range(len(words))]
        for is_name, group in groupby(range(len(words)), marks.__getitem__):
            places = list(group)
            if is_name and any(len(spelling(words[at].text)) > 1 for at in places):
                before = words[places[0] - 1].text.lower() if places[0] else ""
                yield before, segment[words[places[0]].start : words[places[-1]].end]


def _may_be_name(words: Sequence[Word], at: int, segment: str) -> bool:
    word = words[at]
    if word.is_lower:
        following = next((each for each in words[at:] if spelling(each.text) not in PARTICLES), word)
        is_particle = spelling(word.text) in PARTICLES - {"for", "the"} and not following.is_lower
        return is_particle and at > 0 and _may_be_name(words, at - 1, segment)
    opens_a_sentence = at == 0 and len(words) > 1 and words[1].is_lower and is_ordinary(word.text)
    is_general = len(word.text) > 1 and word.text.lower() in OF_ANY_ENTRY
    return not (opens_a_sentence or is_general or _NO_NAME.match(segment, word.start))
