"""What the templates are given: the record, and the few things that decide how it is laid out."""

import base64
import hashlib
import math
from importlib.resources import files
from typing import Any

from dossier.archive.compare import TOLERANCES
from dossier.case.years import parse_years
from dossier.imaging.pictures import Pictures
from dossier.record import Record
from dossier.report.dial import dial_layout
from dossier.report.palette import FOR
from dossier.report.pictures import layers, marked, reduced
from dossier.report.wording import day, short
from dossier.text import fold

_SIMULATED = (
    "This dossier rests on simulated works. It shows the method and says nothing about a real work of art."
)

# Bytes for each other kind of picture, so that a dossier can still be sent by email whatever the case holds.
_BUDGET = {"cover": 0.5e6, "marks": 1.5e6, "plates": {"screen": 2.2e6, "print": 8e6}}

# The summary must fit one page. These are lines of the opinion's type, found by setting full pages.
_LINE_LENGTH = 90
_OPINION_LINES = {"A4": 35.5, "Letter": 33.3}
_LINES_PER_FINDING = 3.7


def template_values(record: Record, pictures: Pictures, watermark: str | None) -> dict[str, Any]:
    facts = record.case
    watermark = watermark and f"Copy for {watermark}"
    works = record.references.works if record.references.assessed else ()
    script = (files("dossier.templates") / "dossier.js").read_text(encoding="utf-8")
    opinion = record.notes.get("opinion", "")
    opening = _opening(opinion, _room_for_opinion(record))
    notices = ["Simulated works: not a real case." if record.simulated else "", short(watermark or "", 90)]
    return {
        "record": record,
        "facts": facts,
        "pictures": pictures,
        "works": {work.file: work for work in works},
        "other_artists": sorted({fold(w.artist): w.artist for w in works if not w.by_artist}.values()),
        "claimed": parse_years(facts.date) if facts.date else None,
        "other_settings": sum(earlier.settings != record.settings for earlier in record.history),
        "opinion_fits": opening == opinion,
        "opinion_opening": opening,
        "simulated_notice": _SIMULATED,
        "watermark": watermark,
        "tolerances": TOLERANCES,
        "running": {
            "case": " · ".join(filter(None, [short(facts.case_reference, 30), short(facts.title, 60)])),
            "version": f"Version {record.version}, {facts.status} · {day(record.date)}",
            "notice": " ".join(filter(None, notices)) or facts.brand.name or facts.expert.firm,
        },
        "accent": facts.brand.colour or FOR,
        "cover_picture_mm": _cover_picture_height(record, watermark),
        "layers": layers(record, pictures),
        "reduced": reduced,
        "budget": _BUDGET,
        "marked": marked,
        "dial_layout": dial_layout,
        "script": script,
        "script_hash": f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}",
    }


def _room_for_opinion(record: Record) -> float:
    results = (
        record.provenance,
        record.materials,
        record.fractal,
        record.descriptors,
        record.attribution,
        record.links,
    )
    rows = 1 + sum(
        result.assessed for result in results
    )  # the signature has a row even if it is not assessed
    return _OPINION_LINES[record.case.paper] - _LINES_PER_FINDING * rows


def _lines(text: str, length: int = _LINE_LENGTH) -> float:
    return sum(math.ceil(len(line) / length) or 0.4 for line in text.splitlines())


def _opening(text: str, room: float) -> str:
    """All of `text` if it fits in `room` lines; else the whole paragraphs that fit, with room to say so."""
    if _lines(text) <= room:
        return text
    paragraphs = text.split("\n\n")
    while paragraphs and (_lines("\n\n".join(paragraphs)) > room - 2 or paragraphs[-1].startswith("#")):
        paragraphs.pop()
    return "\n\n".join(paragraphs)


def _cover_picture_height(record: Record, watermark: str | None) -> int:
    """In mm: what the words of the cover leave of its page."""
    facts = record.case
    particulars = [
        facts.case_reference,
        facts.addressee,
        facts.expert.name,
        watermark or "",
        " ".join(record.withheld),
    ]
    rows = sum(_lines(text, 80) for text in particulars) + 2 * record.simulated
    title = 11 * _lines(facts.title, 30) if len(facts.title) <= 60 else 7 * _lines(facts.title, 48)
    claim = 7 * _lines(f"{facts.artist}, {facts.date}", 48)
    page = 180 if facts.paper == "A4" else 169
    return max(40, round(page - 6.5 * rows - title - claim - 15 * bool(facts.brand.logo)))
