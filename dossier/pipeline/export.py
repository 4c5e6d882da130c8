"""A version as a Word file, redacted, searched and logged as any copy is."""

from itertools import chain
from pathlib import Path

from dossier.archive.redaction.copy import Choices
from dossier.archive.redaction.leaks import pdf_texts
from dossier.archive.word_file import sealed_word, word_texts
from dossier.pipeline.share import Shared, in_house_style, order_copy
from dossier.report.word.body import word_copy


def export(
    path: Path, recipient: str, out: Path, choices: Choices, *, case: Path | None = None, force: bool = False
) -> Shared:
    """`recipient` may be empty."""
    order = order_copy(path, recipient, out, ".docx", choices, case, force).with_marks_named()
    record, made = in_house_style(
        lambda record, templates: word_copy(order.page(record, templates)),
        order.copy.record,
        order.templates,
    )
    docx = sealed_word(made.docx)
    return order.deliver(docx, chain(word_texts(docx), pdf_texts(made.pdf)), record, "word")
