"""Finding postal addresses, e-mail addresses and telephone numbers."""

import re
from collections.abc import Iterator

from dossier.analyses.provenance.words import words_of
from dossier.archive.redaction.found import Found
from dossier.archive.redaction.vocabulary import MONTH, is_ordinary

_AT = r"(?:@|\s?[\[(]at[\])]\s?)"
_EMAIL = re.compile(
    rf"(?<![\w.+%'’-])[\w.+%'’-]{{1,64}}{_AT}[\w-]+(?:(?:\.|\s?[\[(]dot[\])]\s?)[\w-]+)+", re.I
)

_DIALLED = r"\(?\d(?:[ ()./‐‑–-]{0,3}\d){5,16}(?!\d)"
_TELEPHONE = re.compile(
    rf"""(?:\b(?i:t[eé]l(?:[eé](?:f|ph)on\w*)?|phone|mobil\w*|cell|fax|call(?:ed)?|handy|whatsapp|тел\w*|τηλ\w*)\b)
        [^\d\n+(]{{0,14}} (?P<labelled>\+?{_DIALLED})
    | (?<![\w.,/-]) (?: \(?\+\ ?{_DIALLED} | (?=\(?0\d){_DIALLED}
        | \(?\d{{3}}\)?[ .-]\d{{3}}[ .-]\d{{4}}\b )""",
    re.VERBOSE,
)
_DATES = re.compile(
    r"(?:\d\d?([ ./-])\d\d?\1(?:1[4-9]|20)\d\d\W*|\d\d?\.\d\d?\.\d\d(?:\W?[-–]\W?|$))+"
    r"|(?:\(?(?:1[4-9]|20)\d\d\W*(?:\d\d?\b\W*){0,2})+"
)

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĄĆČĎĐĽŁŃŘŚŠŞŤŹŻŽΆ-ΩЁ-Я]"
_PROPER = rf"{_CAPITAL}[\w'’-]{{0,30}}+"
_PARTICLE = r"(?:d[aeiou]s?|de[lnr]|dell[ae]|degli|dei|l[ae]s?|van|von|am|an|im|upon|sur|[dl]['’]|St\.|\w\.)"
PROPERS = rf"(?:{_PARTICLE} ?){{0,2}}{_PROPER}(?: (?:{_PARTICLE} ?){{0,2}}{_PROPER}){{0,3}}"
_NO_YEAR = r"(?!(?:1[4-9]|20)\d\d\b)"
_HOUSE = rf"\d{{1,5}}(?: ?(?:bis|ter)|[a-zA-Z])?(?:[-–/]\d{{1,4}}[a-zA-Z]?){{0,2}}(?![\w]|[.,]\d| {MONTH})"
_AFTER_ITS_NAME = (
    r"(?i:street|road|lane|avenue|square|place|drive|court|crescent|terrace|gardens|mews|row|way|boulevard"
    r"|close|grove|hill|park|walk|wharf|quay|parade|circle|highway|plaza|broadway)\b"
    r"|(?:St|Rd|Ave|Blvd|Sq|Ln|Dr|Pl)\b\.?"
)
_JOINED_TO_ITS_NAME = (
    r"(?i:stra(?:ss|ß)e|str\.|weg|gasse|platz|allee|chaussee|ufer|damm|ring|quai|straat|laan|gracht|plein"
    r"|kade|singel|gatan?|vägen|vej|veien|gade|katu|tie|utca|út|tér|ulice|caddesi|cad\.|sokak|sokağı|улица"
    r"|проспект|переулок)"
)
_BEFORE_ITS_NAME = (
    r"(?i:rue|avenue|av\.|boulevard|bd\.?|quai|chemin|allée|impasse|route|place|cours|viale|corso|piazza"
    r"|vicolo|calle|carrer|avenida|avda\.|paseo|plaza|rua|praça|ul\.|ulica|al\.|aleja|plac|náměstí|strada"
    r"|ул\.|улица|пр\.|проспект|пер\.|наб\.|вул\.|οδός|λεωφόρος|via)"
)
_POSTCODE = (
    r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"  # Britain, Canada
    r"|[A-Z]{2},? \d{5}(?:-\d{4})?|\d{4} ?[A-Z]{2})\b"  # the United States, the Netherlands
)
_TOWN_CODE = rf"(?:[A-Z]{{1,2}}-\d{{4,5}}|\d{{2,4}}-\d{{3}}|\d{{3}} \d\d|{_NO_YEAR}\d{{4,6}})"
_FLAT = r"(?i:flat|apt\.?|apartment|suite|unit|floor|кв\.|m\.) ?\d+\w?"
_HOUSE_AFTER = rf",? (?:(?i:no?[.:]|nº|nr\.?|д\.) ?)?{_NO_YEAR}{_HOUSE}"
_FORMS = (
    rf"{_HOUSE},? (?:(?:{_PROPER}\.?|\d+(?:st|nd|rd|th)) ){{1,4}}(?={_CAPITAL})(?:{_AFTER_ITS_NAME})",
    rf"{_NO_YEAR}{_HOUSE},? (?!via){_BEFORE_ITS_NAME} {PROPERS}",
    rf"{_BEFORE_ITS_NAME} ?{PROPERS}{_HOUSE_AFTER}",
    rf"(?:{_PROPER} )?{_CAPITAL}[\w'’-]{{0,30}}?[ -]?{_JOINED_TO_ITS_NAME}{_HOUSE_AFTER}",
    # A street of any language is known by the postcode after it.
    rf"{PROPERS}{_HOUSE_AFTER}(?=(?:, ?|,? ?\n)(?:{_TOWN_CODE}|{_POSTCODE}) {_CAPITAL})",
    rf"{_NO_YEAR}{_HOUSE} {PROPERS}(?=(?:, {PROPERS}){{1,2}},? {_POSTCODE})",
    r"(?i:p\.? ?o\.? box|postfach|postbus|case postale|boîte postale|apartado) \d+",
    rf"(?:CH|D|A|F|NL|B|I|DE|AT|SE|DK|FI)-\d{{4,5}} {PROPERS}|[A-Z]{{1,2}}\d[A-Z\d]? \d[A-Z]{{2}}\b",
    r"\w{1,12}[市区區县縣都]\w{1,16}?\d[\d丁目番地号號-]*",
)
_STREET = re.compile(rf"(?<![\w.,])(?<!\w-)(?:{_FLAT},? )?(?:{'|'.join(_FORMS)})")
_TOWN = re.compile(
    rf"(?:, ?|,? ?\n| (?={_POSTCODE}|{_TOWN_CODE} )| in )"
    rf"(?:{_FLAT}|(?:{_POSTCODE}|{_TOWN_CODE})(?: {PROPERS})?|(?P<name>{PROPERS}))(?!\w)"
)
_MOST_TOWN_PARTS = 4
_STREET_OR_HOUSE = (
    r"(?:Street|Road|Lane|Avenue|Square|Place|Drive|Court|Crescent|Terrace|Gardens|Mews|Row|Boulevard|Close"
    r"|Grove|Walk|Wharf|Hall|House|Manor|Cottage|Farm|Lodge|Castle|Rectory|Grange|Mansions)\b"
)
_HOUSE_BEFORE_ITS_NAME = r"(?:Villa|Schloss|Ch[aâ]teau|Chalet|Palazzo|Casa|Haus|Huize|Kasteel)"
_UNNUMBERED = re.compile(
    r"\b(?i:at|in|on|off|near|im|am|à|op|(?P<of_people>to|from)) (?:(?:the|de[mr]?|la) )?(?P<address>"
    rf"(?:{_PROPER} ){{1,4}}{_STREET_OR_HOUSE}"
    rf"|(?:(?!via){_BEFORE_ITS_NAME}|{_HOUSE_BEFORE_ITS_NAME}) {PROPERS}"
    rf"|(?:{_PROPER} )?{_CAPITAL}[\w-]{{2,30}}?(?!ring|tie){_JOINED_TO_ITS_NAME}(?!\w))"
)
_STATED = re.compile(
    r"\b(?i:(?:lives?|living|resides?|residing|resident|domiciled) at|wohnhaft(?: in)?|demeurant(?: au| à)?"
    r"|(?:address|adresse|anschrift|adres|indirizzo|dirección|адрес)(?: is|:)) +"
    r"(?P<address>(?:[^.;|\n]|(?<=\b\w\w)\.|\.\w){3,120})"
)


def find_contacts(text: str) -> Iterator[Found]:
    """Whoever's they are: nothing in an address tells that it is not the owner's."""
    for email in _EMAIL.finditer(text):
        yield Found(*email.span(), "e-mail")
    for number in _TELEPHONE.finditer(text):
        group = "labelled" if number["labelled"] else 0
        if not _DATES.fullmatch(number[group]):
            yield Found(*number.span(group), "telephone")
    for street in _STREET.finditer(text):
        words = re.findall(r"[^\W\d_]+", street[0])
        if len(words) != 1 or not is_ordinary(words[0]):
            yield Found(street.start(), _end_of_town(text, street.end()), "address")
    for stated in _STATED.finditer(text):
        if not stated["address"].islower():
            yield Found(*stated.span("address"), "address")


def find_unnumbered(text: str) -> Iterator[Found]:
    """A street or a house that is given as a place: "in Fable Road", "at Thornfield Hall, Storyton"."""
    for found in _UNNUMBERED.finditer(text):
        if not (found["of_people"] and words_of(found["address"])[-1].is_a("surname")):  # "sold to Hugh Lane"
            yield Found(found.start("address"), _end_of_town(text, found.end()), "address")


def _end_of_town(text: str, end: int) -> int:
    for _ in range(_MOST_TOWN_PARTS):
        town = _TOWN.match(text, end)
        if not town or (town["name"] and (is_ordinary(town["name"]) or re.match(MONTH, town["name"]))):
            break
        end = town.end()
    return end
