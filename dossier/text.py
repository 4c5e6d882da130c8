"""Comparing and wording short pieces of text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache


def fold(text: str) -> str:
    """`text` without letter case, accents or extra spaces, for comparing names as people type them."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    if not letters.isascii():
        letters = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(letters.split())


@cache
def dictionary(language: str) -> Mapping[str, str]:
    """Each form of a word, with its headword. One takes about a fifth of a second to open."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    return StreamDictionaryFactory().get_dictionary(language)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun: "1 work", "2,387 tiles"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def natural_key(text: str) -> str:
    """A key that puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text.casefold())
