"""Whether a page's text is all that the page says. Only then does a search of it prove anything."""

import re
import unicodedata
from collections.abc import Iterable

import cv2
import numpy as np

from dossier.text import dictionary

GLANCE_PX = 1200
"""The longer side at which a page is looked at. The lengths below are in its pixels."""

_EDGE_LEVELS = 24
_AROUND_A_WORD = 3
_SHORTEST_RULE = 13
_LETTER_GAP = 5
_SMALLEST_WORD = (5, 14)

_LANGUAGES = ("en", "de", "fr", "nl", "it", "es", "pl", "ru", "sv", "pt", "cs", "da")
_LEAST_KNOWN_SHARE = 1 / 3
_FEWEST_WORDS, _MOST_WORDS = 6, 60
_BULLET = re.compile(r"(?m)^\s*[\uf000-\uf0ff](?![\uf000-\uf0ff]| [\uf000-\uf0ff])")  # from a symbol font
_UNWRITTEN = ("Co", "Cn", "Cs")


def has_unread_ink(pixels: np.ndarray, boxes: Iterable[tuple[int, int, int, int]]) -> bool:
    """Whether RGB `pixels`, height × width × 3, show anything as large as a word, but for rules and shading.

    `boxes` are the left, top, right and bottom of each word of the page's text.
    """
    contrast = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2)))
    edges = 1 - cv2.inRange(contrast, (0, 0, 0), (_EDGE_LEVELS,) * 3) // 255
    across, down = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape))
        for shape in ((1, _SHORTEST_RULE), (_SHORTEST_RULE, 1))
    )
    edges[cv2.dilate(across | down, np.ones((3, 3))) > 0] = 0
    for left, top, right, bottom in boxes:
        cv2.rectangle(edges, (left, top), (right, bottom), 0, cv2.FILLED)
        cv2.rectangle(edges, (left, top), (right, bottom), 0, 2 * _AROUND_A_WORD)
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((_LETTER_GAP, _LETTER_GAP)))
    sizes = cv2.connectedComponentsWithStats(joined)[2][1:, cv2.CC_STAT_WIDTH : cv2.CC_STAT_HEIGHT + 1]
    return bool((np.sort(sizes, axis=1) >= _SMALLEST_WORD).all(axis=1).any())


def reads_as_words(text: str) -> bool:
    """A PDF's font may draw one letter and report another, so that its text is a cipher of its page."""
    printed = "".join(_BULLET.sub("", text).split())
    if "\ufffd" in printed or any(unicodedata.category(each) in _UNWRITTEN for each in printed):
        return False
    if sum(map(str.isalnum, printed)) < len(printed) / 2:
        return False
    words = list(dict.fromkeys(re.findall(r"[^\W\d_]{4,}", text)))
    if len(words) < _FEWEST_WORDS:
        return True
    sample = words[:: 1 + len(words) // _MOST_WORDS]
    return any(
        sum(word in known or word.lower() in known for word in sample) >= _LEAST_KNOWN_SHARE * len(sample)
        for known in map(dictionary, _LANGUAGES)
    )
