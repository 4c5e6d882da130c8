"""Finding people's and firms' names in text, however they are declined, transliterated, broken or cut."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal

from dossier.archive.redaction.found import Span
from dossier.archive.redaction.markup import visible
from dossier.archive.redaction.vocabulary import (
    FIRM_WORDS,
    GIVEN_NAMES,
    MONTH,
    PARTICLES,
    TITLES,
    is_ordinary,
    is_place,
)
from dossier.archive.redaction.words import (
    LONG_WORD,
    SYLLABLES,
    Word,
    holds_long_word,
    is_same_word,
    is_syllabic,
    slips_between,
    spellings_in,
    words_in,
)
from dossier.archive.spelling import sound, spelling

_Pieces = Literal["one", "broken", "spaced"]
_Role = Literal["given", "surname"]

_WITHIN_WORD = re.compile(r"[-‐‑–] *\n? *| *\n *|[_'’]{0,2}")
_WITHIN_NAME = re.compile(r"[\s,._'’&+‐‑–-]{0,12}|\s+(?:and|und|et)\s+")
_PREFIXED = re.compile(r"\b(?:[^\W\d_]['’]|(?:Ma?c|D[ei]|L[ae])(?=[A-Z]))[^\W\d_]+")
_INITIALS_BEFORE = re.compile(r"(?<![\w.])(?:[^\W\d_]\.[ -]?){1,3}\s?$")
_ENDING_AFTER = re.compile(r"['’][^\W\d_]{1,6}(?![^\W_])")
_TITLE = r"\b(?:Mrs?|Ms|Dr|Mme|Herrn?|Frau)\.? "
_TITLE_BEFORE = re.compile(f"{_TITLE}$", re.IGNORECASE)
_FILE_OR_LINK = re.compile(r"[_@]|://|\w\.[a-z]{2,4}\b")
_MOST_LETTERS = 32
_NEARBY = 60


@dataclass(frozen=True)
class _Name:
    listed: str
    words: tuple[str, ...]
    telling: tuple[str, ...]
    """Those of its words that point to it by themselves."""
    given: tuple[str, ...]
    glued: frozenset[str]
    """Its spellings as one word."""


class Names:
    """A list of names, ready to be searched for in visible text.

    `public` is text whose words identify nobody by themselves: with "Vincent van Gogh" there, the name
    "Theo van Gogh" is found and so is "Theo", but "Van Gogh" is not. `others` are people known to be others.
    """

    def __init__(self, names: Iterable[str], public: str = "", others: Iterable[str] = ()) -> None:
        self._public, self._others = spellings_in(public), spellings_in(" ".join((public, *others)))
        parsed = (_parsed(listed, self._public) for listed in dict.fromkeys(names))
        self._names = [name for name in parsed if name]
        self._role = cache(self._role_of)

    def __bool__(self) -> bool:
        return bool(self._names)

    def find(self, text: str) -> list[Span]:
        """The start and end of each name in `text`, and of each telling word of one. Spans may overlap."""
        words = words_in(text) if self._names else []
        spans = [
            span for name in self._names for span in (*_whole(name, words, text), *_initials(name, text))
        ]
        spans += (span for at in range(len(words)) if (span := self._part(words, at, text)))
        return [_widened(text, span) for span in spans]

    def whole(self, text: str) -> list[str]:
        """Which of the names stand whole in `text`."""
        words = words_in(text)
        return [name.listed for name in self._names if any(_whole(name, words, text))]

    def close(self, text: str) -> Iterator[tuple[Span, str]]:
        """Each word that is a slip or two away from a surname, with the listed name."""
        words = words_in(text)
        lower = {word.text for word in words if word.is_lower}
        for before, word in pairwise([Word("", 0, 0), *words]):
            if len(word.text) < 4 or is_ordinary(word.text) or spelling(word.text) in self._others:
                continue
            is_everyday = (
                word.text.lower() in lower or is_place(word.text) or spelling(word.text) in GIVEN_NAMES
            )
            for name in self._names:
                is_expected = not word.is_lower and sound(before.text) in map(sound, name.given)
                surnames = (each for each in name.telling if each not in name.given)
                if any(_is_close(word.text, each, is_everyday, is_expected) for each in surnames):
                    yield (word.start, word.end), name.listed

    def _part(self, words: Sequence[Word], at: int, text: str) -> Span | None:
        """The telling word that starts at `words[at]`, even if it is broken into pieces."""
        first = words[at]
        is_lower = first.is_lower and not _is_label(first, text)
        for last, letters, pieces in _joinings(words, at, text):
            role = self._role(letters, is_lower, pieces)
            if role == "given" and self._is_namesake(words, last, text):
                return None
            if role:
                return first.start, words[last].end
        return (first.start, first.end) if self._is_shortened(first) else None

    def _role_of(self, letters: str, is_lower: bool, pieces: _Pieces) -> _Role | None:
        spelt, roles = spelling(letters), set[_Role]()
        if spelt in self._public:  # "Monet" is no declined form of "Moneta".
            return None
        for name in self._names:
            if pieces == "one" and any(
                spelt == each or holds_long_word(letters, each) for each in name.glued
            ):
                return "surname"
            for word in name.telling:
                if pieces == "spaced":
                    fits = spelt == spelling(word) and len(spelt) >= LONG_WORD
                else:
                    fits = is_same_word(letters, word, is_lower)
                if fits or (pieces == "one" and holds_long_word(letters, word)):
                    roles.add("given" if word in name.given else "surname")
        return "surname" if "surname" in roles else "given" if roles else None

    def _is_namesake(self, words: Sequence[Word], at: int, text: str) -> bool:
        """Whether a given name is a month, or plainly someone else's: a common one, or a known person's."""
        word = words[at]
        if re.match(rf"{MONTH}\.? \d", text[word.start : word.end + 3]):
            return True
        following = next((each for each in words[at + 1 : at + 4] if not _is_between_names(each)), None)
        if (
            not following
            or following.is_lower
            or not re.fullmatch(r" [\w. ]*", text[word.end : following.start])
        ):
            return False
        is_other_surname = not is_ordinary(following.text) and not self._role(following.text, False, "one")
        is_common = spelling(word.text) in GIVEN_NAMES
        return is_other_surname and (is_common or spelling(following.text) in self._others)

    def _is_shortened(self, word: Word) -> bool:
        """As in a case's reference, or where a label was cut short."""
        if word.is_lower or len(word.text) < (4 if word.text.isupper() else 5) or is_ordinary(word.text):
            return False
        spelt = spelling(word.text)
        if spelt in self._others or spelt in GIVEN_NAMES or is_place(word.text):
            return False
        return any(spelling(each).startswith(spelt) for name in self._names for each in name.telling)


def _parsed(listed: str, public: Collection[str]) -> _Name | None:
    plain = visible(unicodedata.normalize("NFC", listed)).text
    words = [word.text for word in words_in(plain) if spelling(word.text) != "and"]
    words = [word for word in words if spelling(word) not in TITLES] or words
    if not words:
        return None
    is_firm = any(spelling(word) in FIRM_WORDS for word in words)
    silent = {*PARTICLES, *FIRM_WORDS, *public}
    if is_firm:
        places = (each for each in (*words, *map(" ".join, pairwise(words))) if is_place(each))
        silent |= spellings_in(" ".join(places))
    telling = [word for word in words if len(spelling(word)) > 1 and spelling(word) not in silent]
    if is_syllabic(words[0]):
        telling = _syllabic_parts(plain)
    surname = words[0] if "," in plain else words[-1]
    given = () if is_firm else tuple({*telling[:1], *telling[-1:]} - {surname})
    orders = (words, words[::-1], words[-1:] + words[:-1], words[1:] + words[:1], [words[0], words[-1]])
    glued = frozenset(spelling("".join(order)) for order in orders if len(words) > 1)
    return _Name(listed, tuple(words), (*telling, *_PREFIXED.findall(plain)), given, glued)


def _syllabic_parts(name: str) -> list[str]:
    """Each run of signs; with the last two of three, a given name, or the first two of more, a family's."""
    runs = re.findall(f"[{SYLLABLES}]{{2,}}", name)
    return [*runs, *(run[1:] if len(run) == 3 else run[:2] for run in runs)]


def _joinings(words: Sequence[Word], at: int, text: str) -> Iterator[tuple[int, str, _Pieces]]:
    """The word at `at`, and then with each next one that may be a piece of it."""
    letters, is_spaced = words[at].text, False
    yield at, letters, "one"
    for last in range(at + 1, len(words)):
        gap = text[words[last - 1].end : words[last].start]
        is_space = gap == " " and not words[at].is_lower
        if len(letters) > _MOST_LETTERS or not (is_space or _WITHIN_WORD.fullmatch(gap)):
            return
        letters += words[last].text
        is_spaced |= is_space
        yield last, letters, "spaced" if is_spaced else "broken"


def _is_between_names(word: Word) -> bool:
    return len(word.text) == 1 or word.text in ("van", "von", "de", "der")


def _is_label(word: Word, text: str) -> bool:
    """Whether a word in lower case may still be a name: after a title, or in a file's name or a link."""
    before, after = text[max(0, word.start - _NEARBY) : word.start], text[word.start : word.end + _NEARBY]
    unbroken = before.rpartition(" ")[2].rpartition("\n")[2] + after.split(maxsplit=1)[0]
    return bool(_TITLE_BEFORE.search(before[-8:]) or _FILE_OR_LINK.search(unbroken))


def _whole(name: _Name, words: Sequence[Word], text: str) -> Iterator[Span]:
    """Each run of the name's words, in any order, that has its first and its last.

    In lower case it must have them all, and a lone letter must be a capital, as in "Collector A".
    """
    sounds = [sound(word) for word in name.words]
    runs: list[list[Word]] = []
    for word in (word for word in words if sound(word.text) in sounds):
        if len(word.text) == 1 and word.is_lower and word.text not in name.words:
            continue
        if runs and _WITHIN_NAME.fullmatch(text, runs[-1][-1].end, word.start):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        has_ends = {sounds[0], sounds[-1]} <= {sound(word.text) for word in run}
        is_capitalised = not (run[0].is_lower or run[-1].is_lower)
        is_only_alike = len(sounds) == 1 and not is_same_word(run[0].text, name.words[0], False)
        if has_ends and not is_only_alike and (is_capitalised or len(run) >= len(sounds) > 1):
            yield run[0].start, run[-1].end


def _initials(name: _Name, text: str) -> Iterator[Span]:
    """As in "Z.Q." and "Mr Q.", unless a surname follows."""
    first, last = (name.words[place][0].upper() for place in (0, -1))
    if name.given and last in text:
        opening = rf"(?<![\w.])(?<!\b\w\. )(?={first}\.)|{_TITLE}"
        no_more = r"(?!\.\w|\.? ?[^\W\d_a-z](?:\.|[a-z]{2}))"
        pattern = rf"(?:{opening})(?P<initials>(?:{first}\. ?(?:\w\. ?)?)?{last}\b{no_more}\.?)"
        yield from (found.span("initials") for found in re.finditer(pattern, text))


def _is_close(word: str, surname: str, is_everyday: bool, is_expected: bool) -> bool:
    """A word that is known otherwise must be nearer, and one after the given name need not be so near."""
    length = len(spelling(surname))
    if is_expected:
        return slips_between(word, surname) <= (1 if length < 5 else 2)
    if length < (8 if is_everyday else 5) or (length < LONG_WORD and sound(word)[:1] != sound(surname)[:1]):
        return False
    return slips_between(word, surname) <= (1 if length < 9 else 2)


def _widened(text: str, span: Span) -> Span:
    """The span with the initials before it, and an ending after an apostrophe."""
    start, end = span
    initials = _INITIALS_BEFORE.search(text, max(0, start - 10), start)
    ending = _ENDING_AFTER.match(text, end)
    return initials.start() if initials and initials[0].isupper() else start, ending.end() if ending else end
