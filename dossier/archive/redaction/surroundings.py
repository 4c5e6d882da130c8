"""What the words on either side of a number say of it."""

import re
from dataclasses import dataclass
from itertools import takewhile

from dossier.analyses.provenance.words import words_of
from dossier.archive.redaction import money_words as say
from dossier.archive.redaction.money_words import WORD_START, pattern
from dossier.archive.redaction.vocabulary import MONTH, is_ordinary
from dossier.text import dictionary

_BEFORE, _NEAR, _AFTER = 130, 24, 60

_LINKS = rf"(?:[\s:=|_()-]+(?:{say.LINK}|{say.CODE}|{say.SIGN})\.?){{0,4}}[\s:=|_()“\"-]+$"
_ANY_DEALING = rf"{WORD_START}(?:{say.TRADE_WORD}|{say.PRICE_WORD}|{say.VALUE_WORD})"
_PRICE_BEFORE = pattern(rf"{WORD_START}{say.PRICE_WORD}{_LINKS}|\((?:{say.SIGN}|{say.CODE})\):? $")
_VALUE_BEFORE = pattern(rf"{WORD_START}{say.VALUE_WORD}{_LINKS}")
_PAID_FOR = pattern(rf"{_ANY_DEALING}(?:[^;\n]*\s)?{say.FOR}\s+$")
_SOLD_AT = pattern(rf"{_ANY_DEALING}(?:[^;\n]*\s)?at\s+$")
_DEALING_IN_SENTENCE = pattern(rf"{_ANY_DEALING}[^.;\n]*$")
_RATE_AFTER = pattern(r" ?(?:per|an?|/|pro|par) ?(?:hour|hr|h|day|diem|stunde|tag|heure|jour)\b| in cash\b")

_THING_BEFORE = pattern(r"\b(?:weigh\w*|there (?:are|were)|bears?|shows?|ha(?:s|ve)|counted)\b[^.;\n]{0,24}$")
_THING_AFTER = pattern(r" (?:on|along|across|near|around|under|of|in|at the|are|were|can|appear|visible)")
_UNIT_AFTER = pattern(
    rf"[ -]?(?:{say.UNIT}|{say.UNIT_SIGN})|\n[cm]m\b| ?m (?:high|wide|long|tall|from|away|by|x|×)"
)
_TIME_AFTER = pattern(rf"(?:st)?\.? {MONTH}| ?(?:h|[ap]\.?m)\b")
_COUNTED_AFTER = re.compile(rf"(?: of)?(?P<between>(?:[ -][a-z]+){{0,2}}?)[ \n-]{say.COUNTED}")
_NO_ADJECTIVE = pattern(rf"{say.FOR}|{say.LINK}|and|or|with|on|in|to|by|from|each|plus|as|including")

_PREFIX = r" ?[“\"]?(?:(?-i:[A-Z]{1,4})[ .-]?)?$"
_NUMBER_SIGN_BEFORE = pattern(rf"(?:{WORD_START}|(?=\W))(?:{say.NUMBER_SIGN})[.:]?{_PREFIX}")
_LABEL_BEFORE = pattern(rf"{WORD_START}{say.LABEL}\.?{_PREFIX}")
_CODE_BEFORE = re.compile(
    r"[A-Z][-_]?$|(?<![\w.])[a-z]{1,3}$|(?:1[4-9]|20)\d\d[./:-]$|(?:https?://|www\.|\b10\.\d{4,5}/)\S*$"
)
_CODE_AFTER = re.compile(r"[a-z]+\d|[a-erv]\b|[-/](?:19|20)\d\d\b")
_SIGLUM_BEFORE = re.compile(
    r"(?<![\w.])(?![AILMRS] |A[st] |By |In |Of |To )[A-Z][A-Za-z]?:? $"
    r"|(?i:catalog|raisonn|werkverz)[^.;\n]{0,50}$"
)
_HEADING_BEFORE = re.compile(r"(?:^|[,;.] )(?:[^\W\d_]+ ){0,2}(?P<word>[^\W\d_]+)(?P<colon>:?) $")
_DATE_WORD = pattern(f"{say.DATE_WORD}|{say.TRADE_WORD}")

_WORDS_BEFORE = re.compile(r"(?<!\w)(?:[^\W\d_]+\s){1,5}$")
_PAYEE_BEFORE = pattern(
    rf"\b(?P<verb>{say.PRICE_WORD}|offered|gave|owed) (?P<payee>(?:(?-i:[A-Z])[\w.]* ){{1,3}})$"
)
_WORDS_AFTER = re.compile(r"^(?:[\s-][a-z]+){1,3}")
_VAGUE = pattern(say.VAGUE)
_DATING = pattern(f"{say.DATE_WORD}|{say.TRADE_WORD}|{say.EVENT}|{say.CURRENCY}|{say.AMBIGUOUS}")
_WHOLE_AFTER = re.compile(
    r" (?:out )?(?:of|in) (?:\d|th(?:e|em|ese|ose)\b|its\b)|\.? \w+\.? (?:1\d|20)\d\d\b"
)
_PART_BEFORE = re.compile(r"\d (?:out )?(?:of|in)(?: the)? $|\bof (?:which|whom|these) $")
_DONE_ABOUT = re.compile(
    r"\b(?:was|were|been|an? \w+) (?:\w+ly )?\w+e[dn] (?:about|around)\s$", re.IGNORECASE
)
_FOR_THE_WORK = re.compile(r" (?:on|for|from|towards) (?:it|them)\b|,? (?:in )?cash\b")
_DATE_BEFORE = pattern(rf"\b(?:in|since|until|{MONTH}) $")
_END_OF_SPAN = re.compile(r"s\b|[-–/]\d")
_ARTICLE_OR_DAY_BEFORE = re.compile(r"\b(?:the|an?|his|her|its|their|this|that|[0-3]?\d\.? \w+)\s$")


@dataclass(frozen=True)
class Surroundings:
    before: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Surroundings":
        return cls(text[max(0, start - _BEFORE) : start], text[end : end + _AFTER])

    def names_a_price(self) -> bool:
        """As in "a fee of", "sold to a dealer for" and "per hour"."""
        is_led = _PRICE_BEFORE.search(self.before) or _PAID_FOR.search(self.before)
        return bool(is_led or _RATE_AFTER.match(self.after))

    def names_a_value(self) -> bool:
        """As in "an estimate of" and "sold at", which are also said of other things."""
        return bool(_VALUE_BEFORE.search(self.before) or _SOLD_AT.search(self.before))

    def speaks_of_dealing(self) -> bool:
        return bool(_DEALING_IN_SENTENCE.search(self.before))

    def makes_it_a_thing(self) -> bool:
        """Whether marks, pounds or crowns are plainly not money, as on a stretcher or a scale."""
        return not self.names_a_price() and bool(
            _THING_BEFORE.search(self.before) or _THING_AFTER.match(self.after)
        )

    def has_unit(self) -> bool:
        is_inches = self.after.startswith('"') and not re.search(r'(?<!\d)"[^"]*$', self.before)
        return is_inches or bool(_UNIT_AFTER.match(self.after))

    def is_day_or_hour(self) -> bool:
        return bool(_TIME_AFTER.match(self.after))

    def is_count(self) -> bool:
        """In "paid 900 for works", the works are not what is counted."""
        counted = _COUNTED_AFTER.match(self.after)
        return bool(counted and not any(map(_NO_ADJECTIVE.fullmatch, re.findall(r"\w+", counted["between"]))))

    def has_number_sign(self) -> bool:
        """As in "lot 112" and "inv. no. SK 4,512"."""
        return bool(_NUMBER_SIGN_BEFORE.search(self.before, max(0, len(self.before) - _NEAR)))

    def has_label(self) -> bool:
        """As in "sample 112" and "p. 233"."""
        return bool(_LABEL_BEFORE.search(self.before, max(0, len(self.before) - _NEAR)))

    def is_in_a_code(self) -> bool:
        """As in "SK-A-3262", "2027/114" and "633b"."""
        return bool(_CODE_BEFORE.search(self.before) or _CODE_AFTER.match(self.after))

    def has_siglum(self) -> bool:
        """As a catalogue's number has, "F 612", or an element's count."""
        return bool(_SIGLUM_BEFORE.search(self.before))

    def counts_any_noun(self) -> bool:
        """As in "3 old retouchings": an English plural follows, with only adjectives between."""
        following = re.findall(r"\w+", "".join(_WORDS_AFTER.findall(self.after)))
        words = takewhile(lambda word: not _NO_ADJECTIVE.fullmatch(word), following)
        return any(map(_is_plural, words))

    def is_part_of_a_whole(self) -> bool:
        """As either figure is in "3 of 12", and the first in "3 of them" and "12 marca 1932"."""
        return bool(_WHOLE_AFTER.match(self.after) or _PART_BEFORE.search(self.before))

    def governing_word(self) -> str:
        """The word in lower case that leads up to the figure, as in "rose to 1750" and "gave Roth 60"."""
        if (payment := _PAYEE_BEFORE.search(self.before)) and not re.search(rf"\b{MONTH}", payment["payee"]):
            return payment["verb"].lower()
        words = _WORDS_BEFORE.search(self.before)
        telling = [word for word in (words[0].split() if words else ()) if not _VAGUE.fullmatch(word)]
        return telling[-1] if telling and telling[-1].islower() else ""

    def may_be_only_a_year(self) -> bool:
        """As in "in 1875", "Paris 1875", "relined 1875" and "the 1875 Salon", against "wanted 1875"."""
        word = self.governing_word()
        if _FOR_THE_WORK.match(self.after) and not _DATE_BEFORE.search(self.before):
            return False
        if not word or _DATING.fullmatch(word) or words_of(word)[0].is_a("time", "source"):
            return True
        is_dated = _ARTICLE_OR_DAY_BEFORE.search(self.before) or _DONE_ABOUT.search(self.before)
        return bool(is_dated or _END_OF_SPAN.match(self.after))

    def has_unknown_heading(self) -> bool:
        """As a table's cell is quoted, "cena 1900" or "Hinta: 1900", where the word is not one for a date."""
        heading = _HEADING_BEFORE.search(self.before)
        if not heading or not re.match(r"[,;.]|\s*$", self.after):
            return False
        word = heading["word"]
        is_known = is_ordinary(word) or word.endswith("ed") or _DATE_WORD.fullmatch(word)
        return not is_known and bool(heading["colon"] or heading[0].islower())


def _is_plural(word: str) -> bool:
    if not word.endswith("s"):
        return False
    headword = dictionary("en").get(word, word[:-1])
    return headword != word and headword in dictionary("en")
