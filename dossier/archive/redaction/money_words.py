"""Patterns for the words around a figure that tell whether it is money. All ignore letter case."""

import re

from babel.numbers import get_currency_name, list_currencies

from dossier.archive.redaction.vocabulary import MONTH

WORD_START = r"(?<![^\W\d_])"


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})(?![^\\W\\d_])"


_CODES = sorted(code for code in list_currencies() if code[0] != "X" and code != "IRR")  # infrared, here
AMBIGUOUS = _any("marks? pounds? crowns? reals? won sol soles lei leones? rands? sterling")
"""Currencies that are other things too."""
_ENGLISH_NAMES = {
    get_currency_name(code, count, "en").partition(" (")[0].split()[-1].lower()
    for code in _CODES
    for count in (1, 2)
} - {"gold", "unit", "units", "value", "account"}

SIGN = r"(?:(?-i:[A-Z]{0,2})\$|[¢-¥ƒ֏؋৳฿៛₠-⃀﷼＄￠￡￥￦])"
_IN_ITS_OWN_CASE = _any(
    f"[TMk]?(?:{'|'.join(_CODES)}) DM RM FF Lit Mk Ft Rs Rp TL NIS RMB BTC ETH öS [Ff][lr]s?"
)
_IN_ANY_CASE = _any("usdt? eur gbp chf [sfb]frs? fcs [hd]fl [sdn]?kr kčs? zł ptas руб грн лв δρχ")
CODE = f"(?:(?-i:{_IN_ITS_OWN_CASE})|{_IN_ANY_CASE})"
_OTHER_NAMES = _any(
    r"""guineas? gns? gs quid bucks sovereigns? florins? guldens? livres? scud[io] ducat[si]? dukaten
    écus th?alers? pfund pond(?:en)? franken franchi francos frank(?:ów|[ůyia]) lire[nt]?
    kron(?:e[nr]?|or|ur|a) koron[ay]? korun\w? kruunu\w* d[oó]ll?ar\w{1,4}
    eur[oó]\w{1,3}(?<!europe)(?<!europa) złot\w+ rubl\w{1,3} rubel forint\w+ funt(?:ów|y) sterline
    libras reais reales markkaa pengő renminbi louis\sd.or
    (?:reichs|gold|deutsch|deutsche\s|renten|d-)marks? pounds?\ssterling рубл\w+ доллар\w* евро
    франк(?:а|ов)? фунт\w* грив\w+ ευρώ δραχμ\w+ δολ[αά]ρ\w+ ريال درهم دينار دولار שקל\w* דולר"""
)
_NAMES = _any(" ".join(sorted(name for name in _ENGLISH_NAMES if not re.fullmatch(AMBIGUOUS, name))))
CURRENCY = f"{_NAMES}|{_OTHER_NAMES}|[円元圓원]|[美欧歐港日][元币幣]|ドル|ユーロ"
NATION = r"(?:(?-i:[A-Z])[\w.]+(?:\s(?-i:[A-Z])\w+)?|swiss|french|german|gold|new|old|us)\s"

ENGLISH_NUMBER = _any(
    r"""one two three four five six seven eight nine ten eleven twelve
    (?:thir|four|fif|six|seven|eigh|nine)teen (?:twen|thir|for|fif|six|seven|eigh|nine)ty half
    quarter"""
)
SCALE = _any(
    r"""hundred thousand [mb]illions? lakhs? crores? tausend duizend tusen tuhatta ezer (?-i:mille|mila)
    (?:mill?i[oóa]r?[nd]|milj[oa]|milyon|mill[oó]n|milh[õã])\w*(?<!aire)(?<!aires) tysi[ąę]c\w* tisíc\w*
    тысяч\w* милли[оа]\w+ χιλιάδ\w+ εκατομμύρ\w+"""
)
_COMPOUND = _any(
    r"""\w{0,40}(?:hundert|tausend|honderd|duizend|tusen|tuhat)\w*(?<!jahrhundert)(?<!jahrhunderts)
    (?-i:[a-z])\w{1,40}(?:mila|cento|cientos|ezer)(?<!freezer)(?<!tweezer)"""
)
LARGE_NUMBER = f"{SCALE}|{_COMPOUND}"
SHORT_SCALE = (
    _any(r"mio\.? mrd\.? mill\. mln\.? milj\.? bn tsd\.? tys\.? млн\.? тыс\.? (?-i:mn|mil|grand)")
    + "|[千万萬億亿만억]+"
)

PRICE_WORD = _any(
    r"""price[sd]? paid pay(?:s|ing|ment)? costs? fees? fetch(?:ed|ing)? reali[sz]ed hammer(?:ed)? worth
    (?:day|daily|hourly)\srate (?:agreed|settled)\son came\sto
    premium bid asking asked insured retainer commission honorari?\w* deposit charge[sd]?
    \w*preis\w* zuschlag bezahlt gezahlt kost(?:en|ete?) prix payé adjugé coût\w* \w*prijs betaald prezzo
    pagato precio preço pagado pago cen[aęyě] \w*pris(?:et)? hinta ár vételár fiyat\w* цен[аыуе]
    стоимость τιμή 价格 価格"""
)
VALUE_WORD = _any(
    r"""valued? valuation estimated? appraised appraisal reserve sum amount total offer(?:ed)? insurance
    proceeds \w*wert schätzung betrag summe valeur estimation montant waarde bedrag valore stima
    valor wartość kwota сумма оценка"""
)
TRADE_WORD = _any(
    r"""sold resold sells? bought buys? purchased? acquired offered went changed\shands knocked sale
    auctioned \w*kauft erworben ersteigert versteigert vendue? acheté\w* acquis \w*kocht vendut[oa]
    acquistat[oa] vendid[oa] comprad[oa] sprzedan\w+ kupion\w+ prodán\w* såld\w* solgt продан\w*
    куплен\w*"""
)
FOR = _any("for für pour voor per por za för за για")
LINK = _any(
    r"""of at for was is were be been about around approximately approx c ca circa some over only just
    him her them us me agreed set fixed down between a an the von war betrug de était van di"""
)

UNIT = _any(
    r"""[cmµμnk]m[²³23]? in\. inch(?:es)? ft feet foot (?:centi|milli|micro|nano|kilo)?met(?:re|er)s? microns?
    [mkµ]?g (?:kilo)?gram(?:me)?s? lbs? oz ml px pixels? [dp]pi [mg]p [kmg]b bits? lux ppm ppb cps counts wt
    (?-i:[km]?e?V|kVp|[mµμ]As?|m?W|[kM]?Hz|Å|\sK|BP|BCE?|AD|CE|s) per\s?cent percent degrees? sec seconds? min
    minutes? hours? days? weeks? months? years? decades? centur(?:y|ies) cal times fold nd rd th см мм"""
)
UNIT_SIGN = r"[%‰°″′×±]|at\.? ?%|x(?![^\W\d_])|/ ?(?:cm|mm|in)\b"
COUNTED = _any(
    r"""works? paintings? pictures? drawings? prints? canvas(?:es)? panels? sheets? copies versions?
    portraits? objects? items? lots? samples? spots? points? sites? layers? readings? measurements?
    spectra findings? results? tests? threads? rings? lines? strokes? brushstrokes? cracks? losses
    holes? nails? tacks? tiles? windows? images? photographs? scans? plates? figures? files? pages?
    pp letters? words? characters? documents? entr(?:y|ies) rows? columns? cells? numbers? names?
    references? artists? painters? people visitors? cases? reports? opinions? publications?
    articles? books? volumes? exhibitions? particles? fibres? grains? others?"""
)
NUMBER_SIGN = (
    _any(r"nos? nr n° nº num numbers? lots? inv inventory cat accession c\.?i patent isbn issn doi")
    + "|[#№§^]"
)
LABEL = _any(
    r"""los catalogue stock acc ref reference pp? pages? figs? figures? pl plates? ill vols? volumes? fol
    folio tables? exhibits? items? entr(?:y|ies) rows? lines? samples? spots? sites? letters? notes?
    paragraphs? para sections? chapters? rules? parts? articles? versions? box folder book room report
    serial model type iso din astm aged? size layers? steps? questions? (?-i:AD) numbered stencilled
    inscribed stamped labell?ed [xyzn]\s?="""
)
DATE_WORD = _any(
    rf"""in by since until till from to before after about around circa c ca and of between year early late
    mid dated signed painted exhibited published born died spring summer autumn winter um seit bis ab vor
    nach von im jahre? en vers depuis dès avant après à sinds tot rond nel dal al desde hasta hacia em de w od
    do ok około roku po przed v kolem år från til vuonna в с до около после το από {MONTH}"""
)
EVENT = _any(
    r"""descent gift given bequest bequeathed inherit\w+ donated presented accessioned transferred consigned
    exchanged? released lent confiscated seized looted stolen restituted returned lost found destroyed shown
    seen made drawn begun finished completed executed datable dates dating written printed founded active
    married (?:re)?(?:lined|framed|varnished|stretched|touched) cleaned cleaning restored restoration
    treatment examined examination photographed sampled introduced patented discovered available war fire
    earlier later older throughout"""
)
"""What is dated, and cannot have a sum for its object."""
VAGUE = _any(
    r"""of to and or about around roughly approximately nearly almost some only just over under probably
    possibly than"""
)
"""Words that stand before a sum as readily as before a year."""
