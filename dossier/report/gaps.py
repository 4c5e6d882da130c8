"""Closing the gaps that tall figures and tables leave when they move whole to the next page.

WeasyPrint has no floating figures. So each page is looked at as soon as it is laid out, and laid out again
after a change to the boxes that follow it. This reaches into WeasyPrint, hence the pin on its version.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element

# Gaps, as shares of a page's height.
_FILLED_BY_TEXT = 0.18
_FILLED_BY_A_TABLE = 0.25
_FILLED_BY_A_PLATE = 0.3

_MOST_CHANGES = 8
_CAPTION_PX = 90
_LONGEST_WHOLE_ROW = 450  # characters
_LONGEST_OVERTAKER = 4000
_CONTAINERS = {"html", "body", "main", "section"}
_HEADINGS = {"h2", "h3"}
_LOCK = threading.Lock()


def let_long_rows_break(root: Element) -> None:
    """CSS keeps every row of a table on one page, since it cannot tell the long ones."""
    for row in root.iter("tr"):
        text = "".join(row.itertext())
        if len(text) > _LONGEST_WHOLE_ROW or text.strip().count("\n") > 12:
            row.set("style", "break-inside: auto")


@contextmanager
def closing_gaps(document: object) -> Iterator[None]:
    """While this lasts, WeasyPrint fills the pages of that one `HTML` document."""
    from weasyprint.layout import page as pages

    def remake_page(index: int, context: Any, root: Any, html: object) -> tuple[Any, Any]:
        first_time = html is document and index == len(context.page_maker) - 1
        page, resume_at = own(index, context, root, html)
        for _ in range(_MOST_CHANGES if first_time else 0):
            forced = context.page_maker[index + 1][1]["break"] != "any"
            if resume_at is None or forced or not _fill(page, *_next_blocks(root, resume_at)):
                break
            page, resume_at = own(index, context, root, html)
        return page, resume_at

    with _LOCK:
        own, pages.remake_page = pages.remake_page, remake_page
        try:
            yield
        finally:
            pages.remake_page = own


def _next_blocks(box: Any, resume_at: dict[int, Any] | None) -> tuple[Any, int]:
    """The section in which the next page starts, and the place in it of the block that it starts with."""
    at, deeper = next(iter(resume_at.items())) if resume_at else (0, None)
    child = box.children[at]
    return _next_blocks(child, deeper) if child.element_tag in _CONTAINERS and child.children else (box, at)


def _fill(page: Any, section: Any, at: int) -> bool:
    """Change the blocks from `at` on so that more of them fit on `page`, and say whether that could be."""
    bottom = max((box.border_box_y() + box.border_height() for box in _blocks(page.children[0])), default=0)
    gap = page.content_box_y() + page.height - bottom
    if gap < _FILLED_BY_TEXT * page.height:
        return False
    block = next((box for box in section.children[at:] if box.element_tag not in _HEADINGS), None)
    if block is None or (_is(block, "table") and gap < _FILLED_BY_A_TABLE * page.height):
        return False
    if _is(block, "table") and block.style["break_inside"] != "auto":
        block.style["break_inside"] = "auto"
        return True
    if section.children[at].element_tag != "figure":
        return False
    return (gap >= _FILLED_BY_A_PLATE * page.height and _shrink(block, gap)) or _overtake(section, at)


def _blocks(box: Any) -> Iterator[Any]:
    """The headings, paragraphs, figures and tables on a page."""
    for child in box.children:
        if child.element_tag in _CONTAINERS:
            yield from _blocks(child)
        elif child.is_in_normal_flow():
            yield child


def _is(box: Any, kind: str) -> bool:
    return kind in box.element.get("class", "").split()


def _shrink(figure: Any, gap: float) -> bool:
    """Fit a plate into the gap. If it has been fitted before, its caption needs more room."""
    from weasyprint.css.properties import Dimension

    plate = next((box for box in figure.descendants() if _is(box, "plate")), None)
    if plate is None:
        return False
    height = min(gap - _CAPTION_PX, plate.style["max_height"].value - _CAPTION_PX / 3)
    plate.style["max_height"] = Dimension(height, "px")
    return height > gap / 2


def _overtake(section: Any, at: int) -> bool:
    """Let the first paragraph or table after a run of figures go before them, with its heading."""
    blocks = list(section.children)
    figures = list(takewhile(lambda box: box.element_tag == "figure", blocks[at:]))
    rest = blocks[at + len(figures) :]
    count = 1 + len(list(takewhile(lambda box: box.element_tag in _HEADINGS, rest)))
    if len(rest) < count or rest[count - 1].element_tag == "figure":
        return False
    if len("".join(rest[count - 1].element.itertext())) > _LONGEST_OVERTAKER:
        return False
    section.children = [*blocks[:at], *rest[:count], *figures, *rest[count:]]
    return True
