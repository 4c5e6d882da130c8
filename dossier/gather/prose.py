"""Doubts that a record states in free text, where its fields give a plain name.

Whatever stands with the painter's name, next to it or in brackets after a title must be known to be harmless.
The list of doubting words is a second guard, and the only one in a title that does not name the painter.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, filterfalse, pairwise, takewhile

from dossier.gather.people import (
    GENERATIONS,
    PARTICLES,
    Person,
    beyond_life,
    is_life,
    is_personal_name,
    words_of,
)
from dossier.gather.places import PLACE_WORDS
from dossier.gather.qualifiers import doubts_name, has_doubt
from dossier.gather.records import Record
from dossier.text import fold

_A_PAINTING = (
    r"paintings?|painted|artwork|works?|picture|portraits?|landscape|schilderij|portret|zelfportret|werk"
    r"|(?:ol)?gemalde|bild|portrat|selbstportrat|tableau|peinture|œuvre|oeuvre|autoportrait|dipinto|quadro"
    r"|pittura|opera|ritratto|autoritratto|cuadro|pintura|obra|retrato|autorretrato"
)
_BY = r"by|van|door|von|de|d|par|di|del|por"
_HARMLESS = re.compile(
    rf"{_A_PAINTING}|{_BY}|self|still|life|series|artist|painter|author"
    r"|oil|canvas|panel|wood|olieverf|doek|paneel|ol|leinwand|holz|huile|toile|bois|olio|tela|tavola|oleo"
    r"|lienzo|a|an|s|of|on|in|at|op|het|auf|im|aus|sur|au|su|nel|nella|en|sobre|century|file"
    r"|january|february|march|april|june|july|august|september|october|november|december"
    r"|\w*(?:museum|galerie)|musee|museo|gallery|galleria|collection|\w*\d\w*|jpe?g|png|tiff?"
)
_NAMES_A_MAKER = re.compile(rf"\bby\b|\b(?:{_A_PAINTING})(?<!portrait) (?:{_BY})\b")
_CIRCA = re.compile(r"\b(?:c|ca|circa|about|um|vers)\b\.? ?(?=\d)", re.IGNORECASE)
_SMALL_WORD = re.compile(rf"(?!(?:{_BY})$)[a-z]{{1,4}}")
_OWN_PHRASES = re.compile(r"portrait of|\w+ museum")
_BETWEEN_PARTS = re.compile(r" [-–—] |[.;] ")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ASIDES = re.compile(r"[(\[,:].*| [-–—] .*")


@dataclass(frozen=True)
class Prose:
    """A record's free text, as it bears on one painter."""

    record: Record
    painters: tuple[Person, ...]
    """That painter, as the catalogues name them."""

    def doubting(self) -> list[str]:
        """The texts that may qualify the painter's name."""
        record = self.record
        remarks = (record.title, *record.other_titles, *record.remarks, *record.bylines)
        found = [text for text in remarks if self._doubts_in_passing(text)]
        found += (text for text in record.bylines if self._mentions(text) and not self._is_harmless(text))
        found += filter(self._has_unknown_aside, (record.title, *record.other_titles))
        found += filter(self._doubts_in_description, record.descriptions)
        return list(dict.fromkeys(found))

    def _doubts_in_description(self, text: str) -> bool:
        is_of_maker = self._mentions(text) or _NAMES_A_MAKER.search(fold(text))
        is_listed = doubts_name(text, self._name_words) or has_doubt(_without_dates(text))
        return is_listed or bool(is_of_maker and not self._is_harmless(text))

    def _doubts_in_passing(self, text: str) -> bool:
        """Of a caption or a file's name, the parts with the painter's name count, and those beside them."""
        whole = re.sub(r"(\w+)\.(?= )", self._undotted, _without_dates(text.replace("_", " ")))
        parts = _BETWEEN_PARTS.split(whole)
        if len(parts) == 1:
            parts = self._name_and_title(whole)
        return (
            doubts_name(text, self._name_words)
            or any(
                self._mentions(part) and not self._is_harmless(part)
                for part in (*parts, *_BRACKETS.findall(whole))
            )
            or any(self._is_unknown_beside_name(*pair) for pair in pairwise(parts))
        )

    def _is_unknown_beside_name(self, first: str, second: str) -> bool:
        """Whether the part next to the name is no title, as in "Visser - Umfeld" and "Nachf. Visser"."""
        before, after = (re.findall(r"[^\W_]+", fold(part)) for part in (first, second))
        outwards = [before[::-1]] * self._mentions(second) + [after] * self._mentions(first)
        nearest = (next(dropwhile(_is_filler, words), "") for words in outwards)
        return not all(map(self._is_harmless, nearest))

    def _has_unknown_aside(self, title: str) -> bool:
        """As in "An Old Man (Umfeld)". A sitter's name or a second title is no qualifier."""
        asides = _BRACKETS.findall(_without_dates(title))
        return not all(self._is_harmless(aside) or _is_name_or_title(aside) for aside in asides)

    def _undotted(self, word: re.Match[str]) -> str:
        """The full stop after an initial or a shortened name ends no part."""
        return word[1] if fold(word[1]) in self._words_of_names and not self._mentions(word[1]) else word[0]

    def _name_and_title(self, text: str) -> list[str]:
        """Two parts if the name runs on into a title, as in "Anna Visser, An Old Man.jpg"; or else one."""
        words = list(re.finditer(r"\w+", text))
        name = list(takewhile(lambda word: fold(word[0]) in self._words_of_names, words))
        if not any(self._mentions(word[0]) for word in name) or name == words:
            return [text]
        end, following = name[-1].end(), words[len(name)]
        is_title = following[0][0].isupper() or following[0][0].isdigit()
        return (
            [text[:end], text[end:]]
            if is_title and not text[end : following.start()].strip(" ,:-")
            else [text]
        )

    def _mentions(self, text: str) -> bool:
        """Also in another form, as in "Visserschule"."""
        return any(word.startswith(self._surnames) for word in words_of(text))

    def _is_harmless(self, text: str) -> bool:
        rest = _without_dates(text)
        unknown = (word for word in words_of(rest) - self._known if word.removesuffix("s") not in self._known)
        return "?" not in rest and all(map(_HARMLESS.fullmatch, unknown)) and not self._is_led_up_to(rest)

    def _is_led_up_to(self, text: str) -> bool:
        """Small words, each harmless, can qualify the name that they stand before: "à la", "painter of"."""
        words = re.findall(r"\w+|[^\w ]", _OWN_PHRASES.sub(" ", fold(text)))
        return any(
            word in self._name_words and _SMALL_WORD.fullmatch(before) and before not in self._own_words
            for before, word in pairwise(words)
        )

    @cached_property
    def _name_words(self) -> frozenset[str]:
        return frozenset().union(*(each.words for each in self.painters)) - PARTICLES

    @cached_property
    def _surnames(self) -> tuple[str, ...]:
        """The last word of each name, and any word of it that the painter goes by alone."""
        alone = {word for name in self._names if len(words := words_of(name)) == 1 for word in words}
        last = (_telling_words(each.short_name)[-1:] for each in self.painters)
        return tuple((alone & self._name_words).union(*last))

    @cached_property
    def _names(self) -> list[str]:
        aliases = (alias for each in self.painters for alias in each.aliases if is_personal_name(alias))
        return [*(name for each in self.painters for name in (each.name, each.short_name)), *aliases]

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return words_of(" ".join(self._names))

    @cached_property
    def _words_of_names(self) -> frozenset[str]:
        return self._own_words | (PARTICLES - GENERATIONS)

    @cached_property
    def _known(self) -> frozenset[str]:
        """The words that the record has for other things than doubt. A title with the name may be one."""
        record = self.record
        titles = (_ASIDES.sub("", title) for title in (record.title, *record.other_titles))
        texts = (*filterfalse(self._mentions, titles), record.collection, record.inventory, record.medium)
        return words_of(" ".join(texts)) | PLACE_WORDS | self._words_of_names


def _telling_words(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", fold(name)) if word not in PARTICLES]


def _is_filler(word: str) -> bool:
    """Whether it is harmless, and tells nothing of what the words beyond it are."""
    return word.isalpha() and bool(_HARMLESS.fullmatch(word)) and not re.fullmatch(_A_PAINTING, word)


def _is_name_or_title(aside: str) -> bool:
    """Several words with capitals, and only small ones without."""
    words = re.findall(r"[^\W\d_]+", aside)
    return sum(word[0].isupper() for word in words) > 1 and not any(
        word.islower() and len(word) > 4 for word in words
    )


def _without_dates(text: str) -> str:
    """Without bracketed lives, and without "circa" where it is said of a year."""
    rest = _BRACKETS.sub(
        lambda found: "" if is_life(found[1]) and not beyond_life(found[1]) else found[0], text
    )
    return _CIRCA.sub("", rest)
