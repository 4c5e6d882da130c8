"""Which of an entry's parties holds the work, whether that holder is named, and when they lived."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from dossier.analyses.provenance.masking import YEAR, life_dates, without_figures
from dossier.analyses.provenance.parties import KIN, PLACES, Party, parties_of, statement
from dossier.analyses.provenance.result import HolderKind
from dossier.analyses.provenance.words import Word, is_foreign_phrase, words_of


def _ends_lead(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|\s)(?:{pattern})(?:\s(?:the|an?|his|her|their|de[mnr]|l[ae]?))?$", re.VERBOSE)


_GIVES = _ends_lead(
    r"""from(?:\sthe)?|vom|aupres\s(?:de|du)|(?:gift|bequest)\sof|
    (?:sold|given|bequeathed|left|sent|presented|donated|consigned)(?:\s\w+)?\sby"""
)
_RECEIVES = _ends_lead(r"to|left\sto|(?:purchased|bought|acquired)(?:\s\w+)?\sby|an|aan|naar")
_BESIDE = _ends_lead(r"through|via|at|as|in|near|uber|tramite")
_SALE = re.compile(r"\b(?:sale|sold|auction)\b", re.IGNORECASE)
_OTHERS_LIFE = re.compile(r"\b(?:from|through|via|to|by|(?:widow|wife|husband|son|daughter|heir)\w*\sof)\b")
_BIRTH = re.compile(r"\W*(?:b\b|born|geb|n[ée]e?\b|\*|founded|est\b)|\*", re.IGNORECASE)
_NO_LIFE = re.compile(r"r\.|reigned|active", re.IGNORECASE)
_DEATH = re.compile(
    rf"\b(?:death|died|tode?|mort|décès|overlijden|dood|morte)\b[^;,\d]{{0,20}}(?:\d\d?\D{{1,12}})?,?\s?({YEAR})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Holder:
    kind: HolderKind | None = None
    party: Party | None = None
    born: int | None = None
    died: int | None = None

    @cached_property
    def names(self) -> frozenset[str]:
        """The words of the name. An institution's is all its words, since it may have no proper name."""
        if self.party is None:
            return frozenset()
        words = self.party.words if self.kind == "institution" else self.party.name
        return frozenset(word.key for word in words if word.is_capitalised)

    def is_namesake_of(self, other: "Holder") -> bool:
        """Whether one's name lies within the other's, as "Weber" in "Anna Weber"."""
        return bool(self.names and other.names) and (self.names <= other.names or other.names <= self.names)


@lru_cache(maxsize=4096)
def read_holder(entry: str) -> Holder:
    """The holder of `entry`, with no kind if its words show none."""
    parties = _from_recipient(entry, parties_of(entry))
    has_passed_over = False
    for place, party in enumerate(parties):
        if _GIVES.search(party.lead) or _is_beside(party) or _is_possessive(party):
            continue
        if party.kind is None or _modifies(party) or (has_passed_over and party.kind == "unclear"):
            has_passed_over = True
            continue
        rest = parties[place + 1 :]
        kind, named = _described(party, rest) if party.is_common_noun else (party.kind, party)
        born, died = _life(entry, named)
        if kind == "unclear" and (born or died or _is_vouched_for(named, rest)):
            kind = "person"
        if kind == "person" and not (born or died) and _may_be_no_name(named):
            kind = "unclear"
        if any(_is_artist(other) and other.lead in ("", "the") for other in rest[:2]):
            kind = "artist"
        return Holder(kind, named, born, died)
    return Holder()


def giver(entry: str) -> Party | None:
    """The party from whom `entry` says that the work came."""
    return next((party for party in parties_of(entry) if _GIVES.search(party.lead)), None)


def is_recipient(party: Party) -> bool:
    return bool(_RECEIVES.search(party.lead))


def is_called(holder: Holder, name: str) -> bool:
    """Whether a person bears `name` in whole words, perhaps with middle names, or initials for the first."""
    if holder.kind not in ("person", "unclear") or not holder.party:
        return False
    written = [word.key for word in holder.party.words if not word.is_a("title")]
    wanted = [word.key for word in words_of(re.sub(r"\(.*?\)", "", name))]
    if len(wanted) < 2 or not written:
        return bool(wanted) and written == wanted
    return written[-1] == wanted[-1] and (set(wanted) <= set(written) or written[0] == wanted[0][0])


def _from_recipient(entry: str, parties: Sequence[Party]) -> Sequence[Party]:
    """In "sold by Weber, Basel, to Roth" and "Weber sale, 1920, to Roth", the holder comes last."""
    place = next((place for place, party in enumerate(parties) if is_recipient(party)), 0)
    if not place:
        return parties
    before = statement(entry)[: parties[place].start]
    sale = _SALE.search(before)
    is_sale = sale and (sale.start() < parties[0].start or not re.search(r"[,\d]", before[: sale.start()]))
    return parties[place:] if is_sale or _GIVES.search(parties[0].lead) else parties


def _is_beside(party: Party) -> bool:
    """Whether it is a place, a saleroom or a go-between. "In the Weber collection" is none of these."""
    keeps = party.has("collection", "family", "institution", "named_institution", "nameless")
    return bool(_BESIDE.search(party.lead)) and not (keeps and re.search(r"\b(?:in|at)\b", party.lead))


def _is_possessive(party: Party) -> bool:
    """As in "the artist's son"."""
    return party.has("artist") and party.after is not None and party.after.key == "s"


def _is_artist(party: Party) -> bool:
    return party.has("artist") and party.is_common_noun and not _is_possessive(party)


def _modifies(party: Party) -> bool:
    """Whether it only qualifies the noun after it, as in "Ruhr collector" and "Museum director"."""
    noun = party.after
    if noun is None or noun.lead != " " or not noun.is_a("nameless"):
        return False
    return party.has("institution") or not (party.is_common_noun or party.is_plainly_named)


def _described(noun: Party, rest: Sequence[Party]) -> tuple[HolderKind, Party]:
    """The holder for whom `noun` stands: "his son", or "the dealer" before a name."""
    if noun.has("artist"):
        return "artist", noun
    named = rest[0] if rest else noun
    if named.kind and named is not noun:
        is_next = not named.lead and not re.search(r"\d", named.words[0].lead)
        is_person = named.kind in ("person", "firm") and named.is_plainly_named
        if noun.has("description", *KIN) and is_next and is_person:
            return named.kind, named
        if noun.has("description") and is_next and named.words[0].lead == " " and named.name:
            return "person", named
        is_owners = named.lead in ("of", "of the") or (is_next and "," not in named.words[0].lead)
        if re.search(r"collec|sammlung", noun.words[0].key) and is_owners and named.is_plainly_named:
            return named.kind, named
    return "relative" if noun.has(*KIN) and not re.search(r"\ban?\b", noun.lead) else "unnamed", noun


def _is_vouched_for(party: Party, rest: Sequence[Party]) -> bool:
    """Whether one word is shown to be a surname, by the address that follows or by a sale to it."""
    if party.name[0].text.isupper() and len(party.name[0].text) < 5:
        return False
    has_address = party.words[-1].is_a("town") or bool(rest and not rest[0].lead and _is_address(rest[0]))
    return has_address or bool(re.search(r"(?:sold|purchased|bought)(?: \w+)? (?:to|by)$", party.lead))


def _may_be_no_name(party: Party) -> bool:
    """Whether it passes for a name only because its language is not read."""
    unknown = [word for word in party.words if not word.is_a("particle", "collection", *PLACES)]
    is_marked = any(word.is_known for word in unknown)
    return bool(unknown) and not is_marked and is_foreign_phrase(unknown)


def _is_address(party: Party) -> bool:
    """A country is none, since a town may stand before it. A firm is the rest of "Roth, Weber & Co."."""
    return party.has("town", "place_word") or party.kind in ("unclear", "firm")


def _life(entry: str, holder: Party) -> tuple[int | None, int | None]:
    """The first birth and the last death among the life dates that follow the holder, or a couple."""
    text = without_figures(entry)
    lives: list[tuple[int | None, int | None]] = []
    reached = holder.start
    for start, end in life_dates(text):
        between = text[reached:start]
        is_partner = start < holder.end or re.search(r"\band\b|&", between) or len(between) < 4
        if start < reached or _NO_LIFE.match(text, start):
            continue
        if _OTHERS_LIFE.search(between) or (lives and not is_partner):
            break
        lives.append(_years_of_life(text[start:end]))
        reached = end
    births, deaths = [born for born, _ in lives if born], [died for _, died in lives if died]
    if not deaths and (death := _DEATH.search(statement(entry), holder.end)):
        deaths = [int(death[1])]
    return min(births, default=None), max(deaths, default=None)


def _years_of_life(written: str) -> tuple[int | None, int | None]:
    """From "1850–1925", "1812–59", "?–1925", "b. 1920" or "died 1925"."""
    first, dash, last = re.sub("[–—]", "-", written).partition("-")
    born, died = (int(year[0]) if (year := re.search(YEAR, side)) else None for side in (first, last))
    if not dash:
        return (born, None) if _BIRTH.match(written) else (None, born)
    if born and not died and (short := re.fullmatch(r"\s*(\d\d)\s*", last)):
        died = born + (int(short[1]) - born) % 100
    return born, died


def death_in(note: str, holder: Holder) -> int | None:
    """The year in which a note says that the holder died: "She died in 1925", "Weber d. 1925"."""
    said = re.search(
        rf"(?:\bdied|\bd\.|†|\bgest\.|\bstarb)\D{{0,15}}(?:\d\d?\D{{1,12}})?({YEAR})", note, re.I
    )
    subject: Sequence[Word] = words_of(note[: said.start()]) if said else ()
    is_holder = all(
        word.key in ("he", "she", "er", "sie", *holder.names) or word.is_a("title") for word in subject
    )
    return int(said[1]) if said and is_holder else None
