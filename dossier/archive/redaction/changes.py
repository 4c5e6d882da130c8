"""The change list of a copy. It may name a file that is gone, and quote what a field was before."""

import re
from collections.abc import Callable, Sequence
from functools import reduce

from dossier.archive.note_changes import QUOTING, closed
from dossier.archive.redaction.redactor import MARKS, Redactor
from dossier.archive.redaction.sums import Column, column_of
from dossier.registry import ANALYSES

_FILE = re.compile(r"“((?:documents|images)/.*?)”(?= was |\.$)", re.IGNORECASE | re.DOTALL)
_FORMER_WORDS = re.compile(
    r"^(The case’s (?:addressee|case reference|conclusion) changed) from “.*?” (?=to )", re.DOTALL
)
_MEASURED = ("The setting", "The software", *(each.title for each in ANALYSES if each.reads_images))


def redacted_change(
    change: str, is_open: Callable[[str], bool], redactors: Sequence[Redactor], notes: str
) -> str:
    """`is_open` says whether a file of the case may be named. `notes` is the copy's own `quotable_text`."""
    if quoting := QUOTING.fullmatch(change):
        return _of_a_note(quoting, redactors, notes)
    column = _column(change)
    unnamed = _FILE.sub(lambda quoted: quoted[0] if is_open(quoted[1]) else MARKS["file"], change)
    text = _FORMER_WORDS.sub(r"\1 ", unnamed)
    for redactor in redactors:
        text = redactor.text(text, column)
    return text


def _of_a_note(change: re.Match[str], redactors: Sequence[Redactor], notes: str) -> str:
    """A copy quotes only what it prints in the note itself, where it was redacted in its context.

    So earlier wording always goes. Its recipient never had it, and it may have been cut for what it told.
    """

    def without_names(text: str) -> str:
        return reduce(lambda text, redactor: redactor.text(text), redactors, text)

    def passage(words: str, is_present: bool) -> str:
        if not words.startswith("“"):
            return words
        if is_present and (quote := without_names(words[1:-1])) in notes:
            return f"“{quote}”"
        return MARKS["wording"]

    first, second = passage(change["first"], change["verb"] == "was added"), passage(change["second"], True)
    return closed(f"{without_names(change['note'])}, {first} {change['verb']} {second}".rstrip())


def _column(change: str) -> Column:
    if change.startswith(_MEASURED):
        return "measures"
    subject = change.partition(" changed")[0]
    return "money" if subject.startswith("The case’s") and column_of(subject) == "money" else ""
