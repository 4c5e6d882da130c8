"""One reported material against the claimed date and the artist's death."""

import re
from dataclasses import replace

from dossier.analyses.materials.claim import NO_LAST_YEAR, Claim
from dossier.analyses.materials.mentions import Mention
from dossier.analyses.materials.names import carriers, suggest
from dossier.analyses.materials.result import Material, MaterialTest, Sample, Stratum
from dossier.analyses.materials.table import Catalogue, earliest_first
from dossier.analyses.materials.tokens import key, with_plain_codes
from dossier.text import listed

_CLASS_DATE = "But that is when its class began, and this member may be later: add its own date to the table."
_MEMBER = re.compile(r"[A-Z][A-Za-z]*[ -]?\d+(?::\d)?$")  # "PR170", "PB15:3", "B-72"


def judge(
    mention: Mention, sample: Sample, stratum: Stratum, claim: Claim, catalogue: Catalogue
) -> MaterialTest:
    """The outcome for one material. Of several possible meanings, the earliest counts."""
    unknown = MaterialTest(mention.text, "unknown", "", sample, stratum)
    if not mention.meaning:
        return _unlisted(unknown, mention, catalogue)
    entries = earliest_first(mention.meaning)
    dated = replace(
        unknown,
        entries=tuple(entry.name for entry in entries),
        first_possible=entries[0].first_possible,
        first_commercial=min(entry.first_commercial or 0 for entry in entries) or None,
    )
    finding = _against_claim(dated, claim)
    if finding.outcome == "no-conflict":
        finding = _with_later_meanings(finding, mention, entries, claim)
    if finding.outcome == "no-conflict" and stratum != "later" and _may_be_late_member(mention, claim):
        finding = replace(finding, outcome="unknown", explanation=_CLASS_DATE)
    if mention.unread and not finding.conflicts:
        finding = replace(finding, outcome="unknown", explanation=_not_understood(mention))
    explanation = f"{_history(mention, entries, finding)} {finding.explanation}".strip()
    return replace(finding, explanation=explanation, doubts=_doubts(mention, entries[0], finding, claim))


def is_in_time(meaning: frozenset[Material], claim: Claim) -> bool:
    """Whether a name has a meaning that the claim allows."""
    return any(claim.allows(entry.first_commercial) for entry in meaning)


def plain_name(text: str, entries: list[Material]) -> str:
    """What a code or a trade name stands for, if `text` does not say so itself."""
    names = list(dict.fromkeys(entry.in_a_sentence.partition(" (")[0] for entry in entries))
    says_so = any(set(key(name)) <= set(key(text)) for name in names)
    return "" if says_so or len(names) != 1 else names[0]


def _unlisted(finding: MaterialTest, mention: Mention, catalogue: Catalogue) -> MaterialTest:
    if mention.elements:
        suggestions = carriers(mention.elements, catalogue)
        sources = listed([*suggestions, "other materials"], "or")
        explanation = f"An element is not a pigment. It could come from {sources}."
    else:
        suggestions = suggest(mention.text, catalogue)
        question = f" Is it {listed(suggestions, 'or')}?" if suggestions else ""
        explanation = f"The name is not in the table.{question}"
    return replace(finding, explanation=explanation, suggestions=suggestions)


def _against_claim(finding: MaterialTest, claim: Claim) -> MaterialTest:
    possible, last = finding.first_possible or 0, claim.last_year
    if claim.allows(finding.first_commercial):
        is_tight = claim.earliest is not None and (finding.first_commercial or 0) > claim.earliest
        explanation = "It fits only the later part of the claimed period." * is_tight
        return replace(finding, outcome="no-conflict", explanation=explanation)
    if last is None:
        return replace(finding, explanation=f"But {NO_LAST_YEAR}.")
    finding = replace(finding, after_death=claim.died is not None and possible > claim.died)
    if finding.stratum == "later":
        return replace(finding, outcome="later-addition", explanation="It dates this addition, not the work.")
    if possible > last:
        death = f", nor by the artist’s death in {claim.died}" * (finding.after_death and last != claim.died)
        return replace(
            finding, outcome="predates-invention", explanation=f"It did not exist by {claim.limit}{death}."
        )
    explanation = f"It existed by {claim.limit}, but is not known to have been on sale."
    return replace(finding, outcome="predates-supply", explanation=explanation)


def _with_later_meanings(
    finding: MaterialTest, mention: Mention, entries: list[Material], claim: Claim
) -> MaterialTest:
    """A vague name clears by its usual meaning. One that is as likely to mean something late does not."""
    late = [entry.in_a_sentence for entry in entries if not claim.allows(entry.first_commercial)]
    if not late or finding.stratum == "later":
        return finding
    in_time = [entry for entry in entries if claim.allows(entry.first_commercial)]
    is_open = mention.is_choice or all(entry.is_look_alike for entry in in_time)
    remark = f"If it is {listed(late, 'or')}, it conflicts: ask the laboratory which it found."
    if is_open:
        return replace(finding, outcome="unknown", explanation=remark)
    return replace(finding, explanation=f"{finding.explanation} {remark}".strip())


def _may_be_late_member(mention: Mention, claim: Claim) -> bool:
    """Whether a numbered name has only the date of its class, which is that of the first code."""
    member = _MEMBER.search(with_plain_codes(mention.name.text)) if mention.name else None
    return member is not None and all(
        not claim.allows(entry.class_until) and member[0].upper() not in entry.colour_index[:1]
        for entry in mention.meaning
    )


def _history(mention: Mention, entries: list[Material], finding: MaterialTest) -> str:
    """Such as "PB15 is phthalocyanine blue, first made in 1927 and on sale from 1934."."""
    possible, commercial = finding.first_possible, finding.first_commercial
    if possible == commercial:
        dates = f"known from {possible}" if possible else "known since antiquity"
    elif possible:
        dates = f"first made in {possible} and on sale from {commercial}"
    else:
        dates = f"possible at any date, but on sale only from {commercial}"
    name = mention.name.text if mention.name else mention.text
    if entries[-1].first_possible != possible:
        return f"The name has several meanings. The earliest is {entries[0].in_a_sentence}, {dates}."
    if plain := plain_name(mention.text, entries):
        is_exact = name.isupper() or any(map(str.isdigit, name)) or entries[0].first_possible
        return f"{name[0].upper()}{name[1:]} {'is' if is_exact else 'comes under'} {plain}, {dates}."
    return f"{dates[0].upper()}{dates[1:]}."


def _not_understood(mention: Mention) -> str:
    return f"But {listed(f'“{word}”' for word in dict.fromkeys(mention.unread))} could not be read."


def _doubts(mention: Mention, entry: Material, finding: MaterialTest, claim: Claim) -> tuple[str, ...]:
    doubts = [mention.doubt] if mention.doubt else []
    if not finding.conflicts:
        return tuple(doubts)
    if mention.unread:
        doubts.append("Only part of the name is in the table.")
    if finding.stratum == "unclear":
        where = "The layer may not be original" if finding.sample.layer else "The layer is not stated"
        doubts.append(f"{where}: the conflict holds only if the sample is part of the work as it was made.")
    if entry.doubt and claim.allows(entry.firm_before):
        doubts.append(entry.doubt)
    return tuple(doubts)
