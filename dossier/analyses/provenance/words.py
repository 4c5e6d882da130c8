"""The words of a passage, and what is known of each."""

import difflib
import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from dossier.cache import cached_bytes
from dossier.text import dictionary, fold

_WORD = re.compile(r"(?<![\w\u0300-\u036f])(?:[^\W\d_][\u0300-\u036f]*)+(?![^\W_])")
_WITHIN_PHRASE = re.compile(r"[\s.'’/-]+")
_LONGEST_PHRASE = 4
_PROPER_NAMES = frozenset({"given", "surname", "town", "region", "place_word", "named_institution"})
_LANGUAGES = ("en", "fr", "it", "nl", "de")
_OTHER_LANGUAGES = {
    "LATIN": ("es", "pt", "sv", "da", "nb", "cs", "hu", "pl"),
    "CYRILLIC": ("ru", "uk"),
    "GREEK": ("el",),
}
_COMPOUND, _SHORTEST_PART = 14, 5  # letters: a longer word that ends in a German noun is one too
_NEAR_MISS = 0.88
_GERMAN_ENDINGS = ("e", "n", "en")
_DESCRIBES = re.compile(r"un.{5,}|.{3,}(?:[^e]ed|able|ible|ly|ful|less|ous|weise|lich|ment|mente|lijk|ung)")


@dataclass(frozen=True)
class Word:
    """A word, or a phrase of the vocabulary, and its place in the passage."""

    text: str
    start: int
    end: int
    lead: str  # what stands between it and the word before
    kinds: frozenset[str]  # the lists of vocabulary.toml and names.toml that hold it

    def is_a(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def key(self) -> str:
        return fold(self.text)

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def is_initial(self) -> bool:
        return self.is_capitalised and len(self.key) == 1

    @property
    def is_known(self) -> bool:
        """Whether it is in the vocabulary. "Bill" and "Reading" are so only with their capital."""
        return self.is_initial or bool(self.kinds if self.is_capitalised else self.kinds - _PROPER_NAMES)

    @property
    def describes(self) -> bool:
        """Whether it has the form of an adverb, a participle or the like, which no name would have."""
        return bool(_DESCRIBES.fullmatch(self.key)) and not self.kinds and is_ordinary(self.text)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[Word, ...]:
    """The words of `text`. The longest phrase of the vocabulary counts as one; figures are no words."""
    found = list(_WORD.finditer(text.replace("_", " ")))
    keys = [fold(match[0]) for match in found]
    words: list[Word] = []
    at = 0
    while at < len(found):
        length = next(
            (
                length
                for length in range(min(_LONGEST_PHRASE, len(found) - at), 1, -1)
                if "_".join(keys[at : at + length]) in _vocabulary()
                and _is_unbroken(text, found[at : at + length])
            ),
            1,
        )
        start, end = found[at].start(), found[at + length - 1].end()
        kinds = _kinds("_".join(keys[at : at + length]))
        words.append(Word(text[start:end], start, end, text[words[-1].end if words else 0 : start], kinds))
        at += length
    return tuple(words)


def _is_unbroken(text: str, matches: list[re.Match[str]]) -> bool:
    return all(
        _WITHIN_PHRASE.fullmatch(text, before.end(), after.start()) for before, after in pairwise(matches)
    )


def _kinds(key: str) -> frozenset[str]:
    if key in _vocabulary():
        return _vocabulary()[key]
    return frozenset({"institution"} if key.endswith(("museum", "bibliothek")) else ())


@cache
def _vocabulary() -> Mapping[str, frozenset[str]]:
    kinds: dict[str, set[str]] = defaultdict(set)
    for name in ("vocabulary.toml", "names.toml"):
        for kind, words in tomllib.loads((files(__package__) / name).read_text("utf-8")).items():
            for word in words.split():
                kinds[word].add(kind)
    return {word: frozenset(its_kinds) for word, its_kinds in kinds.items()}


@lru_cache(maxsize=4096)
def is_ordinary(word: str) -> bool:
    """Whether the dictionaries know `word` as a word of the language, so that its capital proves nothing.

    German gives every noun a capital. There, an ordinary noun is one that takes endings that no name does.
    """
    word = unicodedata.normalize("NFC", word)
    if any(word.lower() in dictionary(language) for language in _LANGUAGES):
        return True
    heads = [
        word[at:] for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if len(word) >= _COMPOUND
    ]
    return any(map(_is_german_noun, (word, *heads))) or _is_misspelt(word)


def is_foreign_phrase(words: Sequence[Word]) -> bool:
    """Whether all are ordinary words of one language that is not read, as "Colección Particular" are.

    Those dictionaries take three seconds to open, so the answer is kept.
    """
    lower = [unicodedata.normalize("NFC", word.text).lower() for word in words]
    languages = _OTHER_LANGUAGES.get(unicodedata.name(lower[0][0], "").partition(" ")[0], ())

    def look_up() -> bytes:
        return bytes([any(all(word in dictionary(each) for word in lower) for each in languages)])

    return any(cached_bytes("phrases", (lower, languages), look_up))


def _is_german_noun(word: str) -> bool:
    noun = word.capitalize()
    return any(dictionary("de").get(noun + ending) == noun for ending in _GERMAN_ENDINGS)


def _is_misspelt(word: str) -> bool:
    """Whether it is all but "unknown", "anonymous" or the like."""
    key = fold(word)
    warnings = [known for known in _words_for_no_one() if known[0] == key[:1]]
    return bool(difflib.get_close_matches(key, warnings, n=1, cutoff=_NEAR_MISS))


@cache
def _words_for_no_one() -> list[str]:
    return [
        word for word, kinds in _vocabulary().items() if kinds & {"absence", "nameless"} and len(word) > 6
    ]


def plain(text: str) -> str:
    """`text` without letter case or accents, each character in its place."""
    return "".join(map(_plain_character, text))


@cache
def _plain_character(character: str) -> str:
    return fold(character)[:1] or " "
