"""A record and its pictures as a dossier: one HTML file and one PDF, from the same templates."""

import gc
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from dossier.imaging.pictures import Pictures
from dossier.record import Record
from dossier.report.page import Page
from dossier.report.pdf import typeset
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
) -> Rendered:
    """The dossier. The same arguments give the same bytes.

    `watermark`, a recipient's name, is printed across every page. `overrides` are a firm's templates and
    style sheets, which take the place of the package's own.
    """
    collecting = gc.isenabled()
    gc.disable()  # layout makes very many objects that all stay in use, so collecting only costs time
    try:
        own = {name: content.decode() for name, content in (overrides or {}).items()}
        page = Page("dossier.html", template_values(record, pictures, watermark), own)
        printed = page.write("print")
        with ThreadPoolExecutor(1) as aside:  # the screen's pictures are reduced on another core
            html = aside.submit(page.write, "screen")
            pdf = typeset(printed, page.assets)
        return Rendered(html.result(), pdf)
    finally:
        if collecting:
            gc.enable()
