"""What an exhibit would give away. It cannot be redacted, so it is bound whole or not at all."""

from dossier.archive.exhibits.document import Document
from dossier.archive.redaction.found import Kind
from dossier.archive.redaction.leaks import leaks_in
from dossier.archive.redaction.redactor import Redactor
from dossier.text import fold

_IN_WORDS: dict[Kind, str] = {
    "name": "the confidential name",
    "owner": "the present owner’s name or entry",
    "addressee": "the addressee’s name",
    "price": "the sum",
    "address": "the address",
    "e-mail": "the e-mail address",
    "telephone": "the telephone number",
    "figure": "a figure that may be money,",
}
"""The gravest first."""
_MOST_SHOWN = 3


def bars_to(document: Document, redactor: Redactor) -> tuple[str, ...]:
    """Why it is not bound unless the expert says so: it holds, or may hold, what a report would lose."""
    places = [
        (f"on its page {number}" if document.leaves else "in its text", text)
        for number, text in enumerate(document.texts, start=1)
    ]
    bars: dict[str, tuple[Kind, str]] = {}
    for place, text in places:
        for kind, words in redactor.found_in(text):
            if kind in _IN_WORDS:
                bars.setdefault(fold(words), (kind, f"holds {_IN_WORDS[kind]} “{words}” {place}"))
    for leak in leaks_in(places, redactor.listed, redactor.kept):
        likeness = f", which is close to “{leak.close_to}”" if leak.close_to else ""
        if not any(fold(leak.words) in words for words in bars):
            bars[fold(leak.words)] = ("name", f"holds “{leak.words}” {leak.place}{likeness}")
    reasons = [why for _, why in sorted(bars.values(), key=lambda bar: list(_IN_WORDS).index(bar[0]))]
    more = [f"and {len(reasons) - _MOST_SHOWN} more"] if len(reasons) > _MOST_SHOWN else []
    unsearched = [f"cannot be searched: {document.unsearched}"] if document.unsearched else []
    return (*reasons[:_MOST_SHOWN], *more, *unsearched)
