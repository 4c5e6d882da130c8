"""The words of an entry that the rules did not understand.

A word is understood if it is in the vocabulary of ordinary provenance, or is part of a name or a place.
Anything else may be a doubt, a denial or a euphemism, so it is never passed over.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from dossier.analyses.provenance.dates import read_dates
from dossier.analyses.provenance.holders import is_recipient, read_holder
from dossier.analyses.provenance.masking import YEAR, Place
from dossier.analyses.provenance.parties import Party, parties_of, statement
from dossier.analyses.provenance.result import NAZI_ERA, Event
from dossier.analyses.provenance.sentences import CLOSING_WORDS
from dossier.analyses.provenance.words import Word, is_foreign_phrase, words_of

_YEARS = re.compile(rf"(?<!\d){YEAR}(?!\d)")
_EITHER_YEAR = re.compile(r"(?<=\d{4} )(?:or|oder|ou)(?= \d{2})")
_KEEPS_ON = re.compile(r"\b(?:until|till|bis)\b|\d\s*[–—-]\s*\d{2}")
_FOLLOWS_YEAR = re.compile(r"\d,?\s+$")
_GOES_ON_TO = re.compile(r"(?:later|subsequently|thence)?|(?:with|in|on)?\s?(?:a|the)?")


def in_entry(event: Event) -> list[Place]:
    """What was not understood in an entry, outside its citations."""
    return [*_unknown_words(event), *_left_over(event)]


def away_from_era(event: Event) -> list[Place]:
    """The same, but a capital is taken for a name or a place, unless the word is a participle or the like."""
    capitalised = (word for word in words_of(statement(event.text)) if word.is_capitalised)
    named = {(word.start, word.end) for word in capitalised if not (word.is_known or word.describes)}
    return [*(place for place in _unknown_words(event) if place not in named), *_left_over(event)]


def gives_wartime_year(event: Event) -> bool:
    return any(NAZI_ERA[0] <= int(year) <= NAZI_ERA[1] for year in _YEARS.findall(statement(event.text)))


def _unknown_words(event: Event) -> list[Place]:
    said = _EITHER_YEAR.sub(lambda word: " " * len(word[0]), statement(event.text))
    named = {word.start for party in parties_of(event.text) for word in _naming_words(party, event)}
    words = [word for word in words_of(said) if word.start not in named and not _is_formula(word, event)]
    return [(word.start, word.end) for word in words]


def _left_over(event: Event) -> list[Place]:
    """The holders and years for which the entry, as it was read, has no place."""
    strays = [(party.start, party.end) for party in _further_holders(event)]
    return [*strays, *_unused_years(statement(event.text), event)]


def _unused_years(said: str, event: Event) -> Iterator[Place]:
    """A year within the holding or the era that is neither start nor end tells of something else."""
    dates = [bounds.years for bounds in (event.start, event.end) if bounds.years]
    corrected = read_dates(event.text).years  # a table's columns may overrule the words
    for match in _YEARS.finditer(said):
        year = int(match[0])
        is_used = year in (event.died, *corrected) or any(date[0] <= year <= date[-1] for date in dates)
        is_within = len(dates) == 2 and dates[0][-1] < year < dates[1][0]
        if not is_used and (is_within or NAZI_ERA[0] <= year <= NAZI_ERA[1]):
            yield match.span()


def _is_formula(word: Word, event: Event) -> bool:
    if word.is_a("absence", "negation", "reported") or word.kinds == {"commentary"}:
        return event.role == "unknown"
    return word.is_known


def _naming_words(party: Party, event: Event) -> Iterator[Word]:
    """The words of a party that belong to a name or a place."""
    holder = read_holder(event.text).party
    is_holder = event.is_identified and holder in (party, None)
    is_in_region = party.after is not None and party.after.is_a("region") and party.start > 0
    is_name = is_holder or is_in_region or party.is_place or party.kind not in (None, "unnamed")
    for word, following in zip(party.words, (*party.words[1:], None), strict=True):
        if word.is_known and not word.is_a("commentary"):
            continue
        precedes_title = word is party.words[0] and following and following.is_a("title")
        if word in party.name:
            is_acronym = word.text.isupper() and len(word.text) < 6 and len(party.words) == 1
            if is_holder or is_recipient(party) or not is_acronym:
                yield word
        elif is_name and not word.describes and not precedes_title:
            yield word


def _further_holders(event: Event) -> Iterator[Party]:
    """Those who seem to have had the work too, as in "Weber/Roth" or "Weber, 1900, to Roth, until 1950"."""
    holder, said = read_holder(event.text).party, statement(event.text)
    if holder is None or event.role in ("sale", "loan"):
        return
    if holder.kind == "person" and any("/" in word.lead for word in holder.words[1:]):
        yield holder
    first_year = _YEARS.search(said, holder.end)
    parties = [party for party in parties_of(event.text) if party.start >= holder.start]
    yield from filter(_runs_into_another, parties)
    for before, party in pairwise(parties):
        if not (party.is_common_noun or party.name):
            continue
        is_after_date = first_year and first_year.start() < party.start and _GOES_ON_TO.fullmatch(party.lead)
        if is_recipient(party):
            if not event.end.years or _KEEPS_ON.search(said, party.end):
                yield party
        elif is_after_date:
            is_nameless = party.has("nameless") and not party.has("description")
            if (
                party.is_plainly_named
                or is_nameless
                or (party.kind and _FOLLOWS_YEAR.search(party.words[0].lead))
            ):
                yield party
        elif _stands_alone(party, before, holder) or _is_no_address(party, before):
            yield party


def _is_no_address(party: Party, before: Party) -> bool:
    """Whether a word after a town, which would pass for a district, is one of another language."""
    return party.kind == "unclear" and before.has("town") and is_foreign_phrase(party.name)


def _stands_alone(party: Party, before: Party, holder: Party) -> bool:
    """Whether only a comma ties a person to the entry, and the words are not the holder's own title."""
    first = party.words[0]
    opens_name = first.is_a("given") or (before.is_place and (first.is_initial or first.is_a("title")))
    is_title = party.has("rank") or party.words[-1].key == holder.words[-1].key
    is_bare = not party.lead and first.lead.strip() == ","
    return party.kind == holder.kind == "person" and opens_name and is_bare and not is_title


def _runs_into_another(party: Party) -> bool:
    """Whether a second name begins within it: "Roth & Co. Keller", "Basel Paul Keller"."""
    words = party.words
    for place, (before, word) in enumerate(pairwise(words), 1):
        if word not in party.name or "&" in word.lead or "(" in word.lead or "-" in word.lead:
            continue
        has_surname = place + 1 < len(words) and words[place + 1] in party.name
        has_ended = before.is_a("town") or (place > 1 and before.is_a("surname") and not before.is_a("given"))
        if before.key in CLOSING_WORDS or (has_ended and word.is_a("given") and has_surname):
            return True
    return False
