"""A record and its pictures as a dossier: one HTML file and one PDF, from the same templates."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from dossier.imaging.pictures import Pictures
from dossier.record import Record
from dossier.report.page import Page
from dossier.report.press import typeset_apart
from dossier.report.values import template_values


@dataclass(frozen=True)
class Rendered:
    html: str
    pdf: bytes


def render(
    record: Record,
    pictures: Pictures,
    *,
    watermark: str | None = None,
    overrides: Mapping[str, bytes] | None = None,
    meanwhile: Callable[[], None] = lambda: None,
) -> Rendered:
    """The dossier. The same arguments give the same bytes.

    `watermark`, a recipient's name, is printed across every page. `overrides` are a firm's templates and
    style sheets, which take the place of the package's own. `meanwhile` is called while the PDF is typeset.
    """
    page = page_of(record, pictures, watermark, overrides)
    with ThreadPoolExecutor(1) as aside:
        pdf = aside.submit(typeset_apart, page.write("print"), page.assets)
        meanwhile()
        return Rendered(page.write("screen"), pdf.result())


def page_of(
    record: Record,
    pictures: Pictures,
    watermark: str | None,
    overrides: Mapping[str, bytes] | None,
    stored: Record | None = None,
) -> Page:
    """A redacted `record` is arranged as the `stored` one is."""
    own = {name: content.decode() for name, content in (overrides or {}).items()}
    if record.supplement and record.supplement.is_draft:
        record = record.model_copy(update={"case": record.case.model_copy(update={"status": "draft"})})
    template = "supplement.html" if record.supplement else "dossier.html"
    return Page(template, template_values(record, pictures, watermark, stored), own)


def printed(page: Page) -> bytes:
    """The PDF alone."""
    return typeset_apart(page.write("print"), page.assets)
