"""HTML to tagged PDF/A-2, through WeasyPrint."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from dossier.archive.seal import sealed
from dossier.errors import DossierError
from dossier.files import sha256
from dossier.report.assets import Assets
from dossier.report.charts import Charts
from dossier.report.fonts import missing_font
from dossier.report.typesetter import environment, load_typesetter

# The one warning after which the pages are as they should be: the same glyphs are embedded, more slowly.
# Every other means a lost glyph, picture, link or style, or a font that PDF/A may not allow.
_HARMLESS = "Using fontTools instead of HarfBuzz-Subset"


def typeset(html: str, assets: Assets) -> bytes:
    """The PDF of a page that can reach nothing but `assets`. Anything that WeasyPrint skips is an error."""
    with laid_out(html, assets) as (_, write):
        return write()


def page_count(html: str, assets: Assets) -> int:
    with laid_out(html, assets) as (document, _):
        return len(document.pages)


@contextmanager
def laid_out(html: str, assets: Assets) -> Iterator[tuple[Any, Callable[[], bytes]]]:
    """WeasyPrint's document, and what writes it as a PDF. What it skipped is raised when the block ends."""
    weasyprint = load_typesetter()
    charts = Charts(assets.charts)

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[name-defined,misc]
        def fetch(self, url: str, headers: object = None) -> object:
            if url in assets.charts:
                return weasyprint.urls.URLFetcherResponse(url, charts.stand_in(url))
            if url in assets.files:
                return weasyprint.urls.URLFetcherResponse(url, assets.files[url])
            return super().fetch(url, headers)

    # fontTools would write the clock into the embedded fonts.
    timeless = environment({"SOURCE_DATE_EPOCH": os.environ.get("SOURCE_DATE_EPOCH", "0")})
    with _complaints() as complaints, timeless:
        page = weasyprint.HTML(string=html, url_fetcher=Fetcher(allowed_protocols={"data"}))
        options = {"pdf_variant": "pdf/a-2a"}
        document = page.render(**options)
        write = partial(document.write_pdf, finisher=charts.put_in_place, pdf_identifier=False, **options)
        yield document, lambda: sealed(_identified(write()))
    for complaint in complaints:
        if glyph := re.match(r"\.notdef.*\(U\+(\w+)\)$", complaint, re.DOTALL):
            raise missing_font(chr(int(glyph[1], 16)))
    if complaints:
        raise DossierError(f"The PDF could not be typeset: {complaints[0]}")


def _identified(pdf: bytes) -> bytes:
    """With the identifier that PDF/A requires. WeasyPrint's own costs a second compression of every stream.

    It goes in the last object, where it moves nothing that the PDF points to.
    """
    end, identifier = pdf.rindex(b"/Type /XRef"), sha256(pdf)[:32]
    return pdf[:end] + f"/ID [({identifier}) ({identifier})]".encode() + pdf[end:]


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """WeasyPrint only logs a missing glyph, a broken picture or a refused URL."""
    messages: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and not record.getMessage().startswith(_HARMLESS):
            messages.append(record.getMessage())
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(keep)
    try:
        yield messages
    finally:
        logger.removeFilter(keep)
