"""Who holds the work now, as far as a record tells. A private owner is withheld without being listed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dossier.archive.records import Plain
from dossier.archive.redaction.found import Found, Span, any_phrase
from dossier.archive.redaction.markup import visible
from dossier.archive.redaction.parties import OF_ANY_ENTRY, parties_in, without_particulars
from dossier.archive.redaction.vocabulary import MONTH, is_place
from dossier.archive.redaction.words import words_in

_PUBLIC = re.compile(
    r"""\b(?:\w*museum|mus[ée]e|muse[ou]|m[uú]zeum|музей|public\ collection|national\ gallery|art\ gallery\ of
    |art\ institute|(?:institute|department)\ of\ (?:fine\ )?arts?|kunsthalle|pinakothek|pinacoteca
    |staatsgalerie|nationalgalerie|louvre|(?-i:NGA|MoMA|Tate(?=\ (?:Gallery|Britain|Modern))))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_ITS_OWN = re.compile(
    r"""priv[aé]|\b(?:loan|lent|deposit|leihgabe|prêt|dépôt|exhibited|shown|curator|director|trustee|deaccession
    |promised|offered|(?:from|sold\ by)\ (?:the\ )?(?:\S+\ ){0,2}\w*mus[eé])""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(r"\([^()]*\)")
_BESIDE = re.compile(r"\b(?:at|near|with|for)\b")
_GIVEN_TO = re.compile(
    r"\b(?:gift|given|beque\w+|donat\w+|sold|purchased?|acquired)\b[^;]*\b(?:to|by) [^,;]*$", re.I
)
_TO_A_BUYER = re.compile(r"\b(?:to|by|an|à|par|aan|door|buyer)\b", re.IGNORECASE)
_NAME = (
    r"(?P<name>(?:(?:(?:Mrs?|Ms|Dr|Prof|\w)\.|[^\W\d_a-z][\w'’-]{0,30}+|(?:van|von|der?|and|&)(?= )) ?){1,6})"
)
_OWNER = (
    r"(?i:(?:present|current) owners?|heutiger? (?:eigentümer|besitzer)(?:in)?|propriétaire actuel(?:le)?)"
)
_CALLED_OWNER = (
    re.compile(
        rf"(?:{_OWNER}(?:,| is| are|:| \()? ?|\b(?i:owners?(?::|,| is) |(?:is|now) owned by )){_NAME}"
    ),
    re.compile(rf"(?<![\w'’-]){_NAME}(?:, | ?\(|is )(?:who is )?(?:the |its )?{_OWNER}"),
)
_PIECE = re.compile(
    rf"(?P<neutral>\[\^?\w{{1,3}}\]|Exhibit \w+|(?:1[4-9]|20)\d\ds?\b|(?:\d\d? )?{MONTH}(?=\.? \d))|\w+"
)
ENTRY_MARK = "[owner withheld]"


@dataclass(frozen=True)
class Owner:
    names: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()
    """Those of the provenance that describe the owner. Little but their dates stays."""
    places: tuple[str, ...] = ()
    """Streets and towns that only those entries name."""
    is_public: bool = False


def present_owner(record: Plain) -> Owner:
    """From the last entries of the provenance, and from any note that calls someone the owner."""
    events, artist = record["provenance"].get("events", []), record["case"]["artist"]
    present = _present(events, int(record["date"][:4]))
    private = [event for event in present if not _is_public(event["text"])]
    earlier = " ".join(event["text"] for event in events if event not in present)
    names, entries, places = list[str](), list[str](), list[str]()
    for event in private:
        entry = visible(event["text"]).text
        of_holder = "".join(_TO_A_BUYER.split(entry, maxsplit=1)[1:]) if event["role"] == "sale" else entry
        parties = parties_in(of_holder, artist, earlier)
        if parties.names:
            names += parties.names
            places += parties.places
            entries.append(entry)
    # Where a table corrects a text, that text has its own entry for the owner.
    reworded = (visible(passage).text for passage in record["provenance"].get("omitted", ()))
    entries += (passage for passage in reworded if any(name in passage for name in names))
    for text in (*record["notes"].values(), record["provenance"].get("text", "")):
        names += (name for name in _called_owner(text, artist) if name not in places)
    return Owner(tuple(dict.fromkeys(names)), tuple(entries), tuple(places), bool(present) and not private)


class Particulars:
    """Finds the owner's entries wherever they are quoted, and the owner's street and town."""

    def __init__(self, owners: Sequence[Owner]) -> None:
        self._places = any_phrase(place for owner in owners for place in owner.places)
        self._entries = [_pattern_of(entry) for owner in owners for entry in owner.entries]

    def find(self, text: str) -> Iterator[Found]:
        for place in self._places.finditer(text):
            if not place[0].islower():
                yield Found(*place.span(), "address")
        for entry in (found for pattern in self._entries for found in pattern.finditer(text)):
            for start, end in _telling_stretches(text, *entry.span()):
                yield Found(start, end, "owner", ENTRY_MARK)


def _present(events: Sequence[Plain], year: int) -> list[Plain]:
    """Those that last to the present; or else the last and any unread after it, unless they have ended."""
    holders = [event for event in events if event["role"] != "loan"]
    if lasting := [event for event in holders if event["to_present"] and not _is_public(event["text"])]:
        return lasting
    starts = [start for event in holders if (start := event["start"]["earliest"] or event["start"]["latest"])]
    is_newest_first = len(set(starts)) > 1 and starts == sorted(starts, reverse=True)
    in_order = holders[::-1] if is_newest_first else holders
    last_read = max((at for at, event in enumerate(in_order) if event["role"] != "unparsed"), default=-1)
    last = in_order[last_read:]
    if last and _is_public(last[0]["text"]):
        return last[:1]
    return [event for event in last if (event["end"]["latest"] or year) >= year - 1]


def _is_public(entry: str) -> bool:
    """Whether the entry's holder is a museum: it is named first, or is given the work, and not as a loan."""
    text = _ASIDE.sub("", without_particulars(entry))
    if not (museum := _PUBLIC.search(text)) or _NOT_ITS_OWN.search(entry):
        return False
    earlier, _, clause = text[: museum.start()].rpartition(",")
    is_named_first = not parties_in(earlier, "").names and not _BESIDE.search(clause)
    return is_named_first or bool(_GIVEN_TO.search(text[: museum.end()]))


def _called_owner(note: str, artist: str) -> Iterator[str]:
    text = without_particulars(visible(note).text)
    for called in (found["name"] for pattern in _CALLED_OWNER for found in pattern.finditer(text)):
        if not (_is_public(called) or is_place(called)):
            yield from parties_in(called, artist).names


def _pattern_of(entry: str) -> re.Pattern[str]:
    """Its words in order, whatever signs, figures or line breaks stand between them."""
    return re.compile(r"(?<!\w)" + r"[\W\d_]{0,40}".join(re.escape(word.text) for word in words_in(entry)))


def _telling_stretches(text: str, start: int, end: int) -> Iterator[Span]:
    """All of an entry but its dates, its citations, and the words that any entry has."""

    def is_telling(piece: re.Match[str]) -> bool:
        word = piece[0].lower() if len(piece[0]) > 1 else piece[0]  # a lone capital is an initial
        return piece.start() < end and not piece["neutral"] and word not in OF_ANY_ENTRY

    for tells, pieces in groupby(_PIECE.finditer(text, start, end + 12), is_telling):
        if tells:
            stretch = list(pieces)
            first, last = stretch[0].start(), stretch[-1].end()
            closes_bracket = text.startswith(")", last) and "(" in text[first:last].rpartition(")")[2]
            yield first, last + closes_bracket
