import pytest
from hypothesis import given
from hypothesis import strategies as st

from dossier.archive.redaction.names import Names
from dossier.archive.redaction.redactor import Redactor

NAMES = [
    "Hélène Müller-Brandt",
    "Søren Ross",
    "Theo van Gogh",
    "Galerie Weiß",
    "John White",
    "O'Hara",
    "王小明",
]
redact = Redactor(Names(NAMES, public="Vincent van Gogh")).text


@pytest.mark.parametrize(
    "written",
    [
        "Hélène Müller-Brandt",
        "HELENE MULLER BRANDT",
        "helene mueller-brandt",
        "He\u0301le\u0300ne Mu\u0308ller‑Brandt",
        "Hélène\n   Müller-\nBrandt",
        "Hélène Mül-\nler-Brandt",
        "Hé\u00adlène Mül\u200bler-Brandt",
        "Hélène** **Müller-Brandt",
        "Müller-Brandt, Hélène",
        "H. Müller-Brandt",
        "Müller-Brandt’s",
        "Brandts",
        "helenemuellerbrandt",
        "Soren Ross",
        "Soeren Ross's",
        "Søren K. Ross",
        "Theo van Gogh",
        "GALERIE WEISS",
        "Weiss",
        "White",
        "john white",
        "O’Hara",
        "OHARA",
        "王小明",
    ],
)
def test_a_name_goes_however_it_is_written(written):
    assert redact(f"Sold by {written}, 1950.") == "Sold by [name withheld], 1950."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("invoice_mueller_1950.pdf", "invoice_[name withheld]_1950.pdf"),
        ("LetterRoss1950.pdf", "Letter[name withheld]1950.pdf"),
        ("images/ross-detail.jpg", "images/[name withheld]-detail.jpg"),
        ("example.org/H%C3%A9l%C3%A8ne%20M%C3%BCller/1", "example.org/[name withheld]/1"),
        ("由王小明收藏", "由[name withheld]收藏"),
    ],
)
def test_names_without_spaces_around_them(name, expected):
    assert redact(name) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Vincent van Gogh, and Van Gogh's letters",
        "a crack across the theory of Rossetti",
        "lead white and zinc white",
        "Galerie Nord, Berlin",
        "John Constable",
    ],
)
def test_other_words_stay(text):
    assert redact(text) == text


def test_a_name_that_ends_in_a_letter_does_not_take_its_neighbours():
    text = "Collector A sold it to a collector; the collector agreed; Collector B"
    assert Redactor(Names(["Collector A"])).text(text) == text.replace("Collector A", "[name withheld]")


@pytest.mark.parametrize(
    ("listed", "forms"),
    [
        ("Ольга Придумова", "Ольги Придумовой|Придумову|Olga Pridumova|Pridoumoff|ПРИДУМОВЫХ"),
        ("Pyotr Chaikin", "Пётр Чайкин|Tschaikin|Tchaïkine|Чайкиным"),
        ("Marek Wymyślny", "Marka Wymyślnego|Wymyślnym|Wymyslna"),
        ("Pavel Smyšlený", "Pavla Smyšleného|Smyšlená"),
        ("Νίκος Πλαστός", "Νίκου Πλαστού|Plastos"),
        ("Aino Keksinen", "Keksisen|Keksiselle"),
        ("Éva Kital", "Kitalnak|Kitalék|Kitalné"),
        ("Ayşe Uydur", "Uydur’un|Uydurlar"),
        ("Otto Voss", "Vosses|Voß|Voss’sche|Vosssche|O.V.|VOSS"),
        ("Miriam Goldfarb", "גולדפרב|Gold farb|Gold&#102;arb|Gol\\-dfarb"),
        ("王小明", "Wang Xiaoming|小明"),
    ],
)
def test_declined_and_transliterated_forms_go(listed, forms):
    redactor = Redactor(Names([listed]))
    for form in forms.split("|"):
        assert redactor.text(f"With {form} in 1950") == "With [name withheld] in 1950", form


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("**Bra**ndt", "**[name withheld]**"),
        ("Bra<u>ndt and</u>", "<u>[name withheld] and</u>"),
        (
            "![Ross’s wall](notes/ross-1.jpg){width=120mm}",
            r"![\[name withheld\] wall](notes/ross-1.jpg){width=120mm}",
        ),
        ("| Søren | Ross |\n| --- | --- |", "| [name withheld] | [name withheld] |\n| --- | --- |"),
        ("mr white, and white_letter.jpg", "mr [name withheld], and [name withheld]_letter.jpg"),
    ],
)
def test_markup_outlasts_the_name(typed, expected):
    assert redact(typed) == expected


def test_what_is_only_close_is_pointed_out():
    names = Names(["Otto Voss", "Clara Featherstone", "Anna Manel"], public="Édouard Manet")
    text = "Fetherstoen, Otto Vross, Vross, Manet, Mandel, a panel and a loss"
    assert [text[slice(*span)] for span, _ in names.close(text)] == ["Fetherstoen", "Vross", "Mandel"]


@given(
    st.text("abcdefghijklmnopqrstuvwxyzéüøßł", min_size=3, max_size=10),
    st.text("abcdefghijklmnopqrstuvwxyzñçå", min_size=3, max_size=10),
    st.sampled_from([" ", "\n", "_", "-", "\u00a0", ""]),
    st.sampled_from([str, str.upper, str.title]),
)
def test_no_listed_name_survives(given_name, surname, gap, case):
    names = Names([f"{given_name} {surname}"])
    text = f"1950: {case(given_name + gap + surname)}; 1960"
    assert Redactor(names).text(text) == "1950: [name withheld]; 1960"


@pytest.mark.parametrize(
    ("artist", "surname"), [("Claude Monet", "Moneta"), ("Édouard Manet", "Maneti"), ("Ada Fictus", "Fikta")]
)
def test_the_artist_is_not_taken_for_a_declined_form_of_a_listed_name(artist, surname):
    redactor = Redactor(Names([f"Ewa {surname}"], public=artist))
    assert redactor.text(f"{artist} painted it for {surname}.") == f"{artist} painted it for [name withheld]."
