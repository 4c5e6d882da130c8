import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dossier.archive.redaction.names import Names
from dossier.archive.redaction.redactor import Redactor

redact = Redactor(Names([])).text


@pytest.mark.parametrize(
    "price",
    [
        "$1,200,000",
        "US$ 1.2 million",
        "£52 10s",
        "€3.5m",
        "1.200.000 €",
        "12 000 francs",
        "12,000\nSwiss francs",
        "CHF 45'000.–",
        "Fr. 5000",
        "RM 8,000",
        "8000 Reichsmark",
        "500 gns",
        "fl. 400",
        "EUR45000",
        "45k USD",
        "$10,000–15,000",
        "10,000-15,000 euros",
        "two hundred and fifty thousand dollars",
        "half a million pounds",
        "£1950",
        "£35, 14s. 6d",
        "3,000F",
        "45,000",
        "1875",
        "60",
        "₴80 000",
        "3,5 Mio. Kronen",
        "dreißigtausend Gulden",
        "trois cent mille francs",
        "пятьсот рублей",
        "500万円",
        "1.2 million",
    ],
)
def test_a_price_goes(price):
    assert redact(f"In 1950 sold to a dealer for {price}; then lost.") == (
        "In 1950 sold to a dealer for [price withheld]; then lost."
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Paris, 1950 £500", "Paris, 1950 [price withheld]"),
        ("lot 12, 400 francs 1951", "lot 12, [price withheld] 1951"),
        ("Basel, 1950 CHF 900", "Basel, 1950 [price withheld]"),
        ("Jan 1914 £ 1600", "Jan 1914 [price withheld]"),
        ("£500-1951", "[price withheld]-1951"),
        ("invoice_45000_EUR.pdf", "invoice_[price withheld].pdf"),
        ("Hammer price: 4500.", "Hammer price: [price withheld]."),
        ("Price: 1900", "Price: [price withheld]"),
        ("paid 500 guineas 12 March", "paid [price withheld] 12 March"),
    ],
)
def test_a_price_goes_and_the_year_beside_it_stays(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "73.7 x 92.1 cm, 1889, lot 112, inv. 4,512",
        "sold in 1950 at 10 am",
        "Acquired by 1952; an estimated 300 works survive",
        "a painter (fl. 1880–1890)",
        "There are two marks on the stretcher and 3 marks in the sky",
        "F 612, JH 1731",
        "Palm Beach, FL 1961",
        "sold 1950, Mark Smith",
        "by 1950 Mark Smith",
        "The panel weighs 14 pounds, and there are 30 marks along its edge",
        "bands at 1086, 712 and 875 cm⁻¹; 145 ± 30 BP; F14C 1.172 ± 0.004; 1,200 dpi; 120 x 185 cm",
        "pp. 112–115; Journal 41 (1993): 155-287; inv. SK-A-3262; acc. 1954.31.1; PB15",
        "about 2,100 drawings, hundreds of letters, and two hundred years",
        "relined 1961; the letter of 1888; a 1932 invoice; from 1920 to 1930; see Rewald 1996; the 1880s",
        "It has 3 old retouchings, in 2 of the 12 bays; the score is 0.93 [1]; dnia 12 marca 1932",
        "It has 5 entries and 1 gap; the claimed date is no earlier than 1935",
        "painted c. 1900 and shown at the 1905 Grand Palais",
    ],
)
def test_other_numbers_stay(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "They settled on 38,500 in the end.",
        "Myytiin hintaan 42 000 viime vuonna.",
        'He wrote "7,250" on the bill.',
        "A. Weber, koszt 1875, 1950",
        "She wanted 2000 for it.",
        "He named forty thousand.",
        "It went for 25 marks.",
        "Es waren 45.000 am Ende.",
        "She wanted 1875 for it.",
        "The bidding rose to about 1725.",
        "He made a profit of 1820.",
        "They paid Dr. Roth 1875 in 1950.",
        "He lost about 1500 on it.",
        "An advance of 35 is noted.",
        "He gave 60 towards it.",
        "They settled on 85.",
        "Myytiin hintaan 42 viime vuonna.",
    ],
)
def test_a_figure_that_nothing_explains_goes(text):
    assert "withheld]" in redact(text)
    assert not re.search(r"\d|forty", redact(text).replace("1950", ""))


def test_a_table_is_read_by_its_headings():
    rows = [
        ("Year", "Hammer", "Hind", "Height (mm)", "Pb"),
        ("1950", "1875", "1920", "920", "12,450"),
        ("1987", "60", "4500", "921", "310"),
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    assert redact(table).split("\n")[1:] == [
        "| 1950 | [price withheld] | [figure withheld] | 920 | 12,450 |",
        "| 1987 | [price withheld] | [figure withheld] | 921 | 310 |",
    ]
    assert redact("| | |\n|-|-|\n| Year | Price |\n| 1950 | 1875 |").endswith("| 1950 | [price withheld] |")
    assert redact("| Date | 1950 |\n| Price | 1875 |") == "| Date | 1950 |\n| Price | [price withheld] |"


def test_the_expert_can_keep_a_figure():
    redactor = Redactor(Names([]), kept=re.compile("Bernheim 322"))
    assert redactor.text("Bernheim 322, Durand 323") == "Bernheim 322, Durand [figure withheld]"
    assert redactor.doubtful == ["Bernheim 322, Durand 323"]


@given(
    st.integers(2050, 10**9),
    st.sampled_from(["", ",", ".", "'", " "]),
    st.text("qwxzjk", min_size=4, max_size=9),
)
def test_no_large_figure_survives_beside_unknown_words(amount, separator, word):
    figure = f"{amount:,}".replace(",", separator)
    assert not re.search(r"\d", redact(f"{word} {figure} {word}"))
