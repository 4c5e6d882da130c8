"""Cells that only name something: a site, a sample, a laboratory, a title.

No vocabulary could list their words. They are understood unless they say something about the findings.
"""

from collections.abc import Sequence

from dossier.analyses.materials.claim import Claim
from dossier.analyses.materials.dates import late_years
from dossier.analyses.materials.judge import is_in_time
from dossier.analyses.materials.layers import unexplained_warnings, without_mounts
from dossier.analyses.materials.terms import Term, has

_LONGEST_LABEL = 24  # terms; anything longer is prose
_DATING = ("radiocarbon", "dendro", "ring", "felling", "mark", "made", "after", "bomb")
_MEASURED = ("age", "calibrated_age", "fraction", "bomb")
_PLACES = ("motif", "part", "plain", "unknown")
_LATE_ELEMENTS = ("Ti", "Cd", "Se")


def statements_in(terms: Sequence[Term], kind: str, claim: Claim) -> list[Term]:
    """The terms that make a label of this `kind` of column more than a label."""
    found = [term for term in terms if term.role in _MEASURED]
    found += late_materials(terms, claim)
    if kind == "site" or has(terms, *_DATING):
        found += late_years(terms, claim)
    if kind != "laboratory":
        found += unexplained_warnings(terms) + _unlisted_materials(terms)
        found += [term for term in terms if term.role == "absent"]
        found += [term for term in terms if term.role == "element" and term.words[0] in _LATE_ELEMENTS]
    if kind in ("site", "record"):
        found += [term for term in terms if term.role in ("no", "synthetic")]
    return found or list(terms[_LONGEST_LABEL:])[:1]


def _unlisted_materials(terms: Sequence[Term]) -> list[Term]:
    """Unknown words that stand as a material's name does: "Irgalite blue", but not "Cadmus's red cloak"."""
    roles = [*(term.role for term in terms), "", ""]
    return [
        term
        for term, noun, after in zip(terms, roles[1:], roles[2:], strict=False)
        if term.role == "unknown" and (noun == "stuff" or (noun == "colour" and after not in _PLACES))
    ]


def late_materials(terms: Sequence[Term], claim: Claim) -> list[Term]:
    named = (term for term in without_mounts(terms) if term.meaning)
    return [term for term in named if claim.last_year and not is_in_time(term.meaning, claim)]
