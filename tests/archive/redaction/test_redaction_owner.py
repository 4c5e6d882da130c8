import re

import pytest
from pydantic_core import to_jsonable_python

from dossier.analyses.provenance.assess import Background, assess
from dossier.archive.redaction.names import Names
from dossier.archive.redaction.owner import Particulars, present_owner
from dossier.archive.redaction.redactor import Redactor

EARLIER = "The artist, 1901; Galerie Nord, Bergdorf, 1902-1960; "


@pytest.fixture
def owner_of(tmp_path):
    def read(provenance, **notes):
        (path := tmp_path / "provenance.md").write_text(provenance, "utf-8")
        result = to_jsonable_python(assess(path, Background()))
        return present_owner(
            {"provenance": result, "case": {"artist": "Ada Pictor"}, "notes": notes, "date": "2027"}
        )

    return read


@pytest.mark.parametrize(
    ("last", "names"),
    [
        ("Ines Fabula, Talheim, 1960 to present", ["Ines Fabula"]),
        ("acquired from Galerie Nord by Dr. Piet van der Verzin, 1960", ["Dr. Piet van der Verzin"]),
        ("private collection, Zurich (Ines Fabula), since 1960", ["Ines Fabula"]),
        ("Fabula Holdings Ltd, 1960; on loan to the City Museum, since 2001", ["Fabula Holdings Ltd"]),
        ("Ines Fabula, 4 Museum Street, Talheim, 1960", ["Ines Fabula"]),
        ("Ines Fabula, New York, the present owner, 1960", ["Ines Fabula"]),
        ("sold 1960 for CHF 9,000 to Ines Fabula, Talheim", ["Ines Fabula"]),
        ("private collection, Switzerland, 1960", []),
        ("Ines Fabula, 1960-1975", []),
        ("gift of Ines Fabula to the City Museum, 1960", []),
    ],
)
def test_who_is_taken_for_the_present_owner(owner_of, last, names):
    assert list(owner_of(EARLIER + last + ".").names) == names


def test_a_note_may_name_the_owner(owner_of):
    owner = owner_of(
        "The artist, 1901.", instructions="I act for the present owner, Ines Fabula. She asks this."
    )
    assert owner.names == ("Ines Fabula",)


def test_little_but_the_dates_of_the_owners_entry_stays(owner_of):
    text = EARLIER + "sold to Ines Fabula, a retired judge,\nTalheim, 1960 to present."
    owner = owner_of(text)
    redactor = Redactor(Names([]), Names(owner.names), Particulars([owner]))
    assert redactor.text(text) == EARLIER + "sold to [owner withheld], 1960 to present."
    assert redactor.text("Fabula’s house in Talheim") == "[name withheld] house in [address withheld]"


@pytest.mark.parametrize(
    "contact",
    [
        "ines.f+art@mail.example",
        "ines [at] mail.example",
        "+44 (0)20 7946 0000",
        "020 7946 0000",
        "(202) 555-0143",
        "Flat 2, 14 Fable Road, Storyton ZZ1 9ZZ",
        "Erfundenstrasse 7a, 99999 Talheim",
        "8 rue de la Fable, 75999 Paris",
        "ul. Zmyślona 12/4, 00-999 Warszawa",
        "Keksitynpolku 3, 00999 Espoo",
        "P.O. Box 12",
    ],
)
def test_an_address_or_a_number_goes(contact):
    text = Redactor(Names([])).text(f"Reach her at {contact}, in May 1990.")
    assert text in [
        f"Reach her at [{kind} withheld], in May 1990." for kind in ("e-mail", "telephone", "address")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It was delivered to a flat in «Fable Walk, Storyton», in May.",
        "It was sent to «Fable Manor», and sold to Hugh Lane.",
        "The van drove from her flat to «Storyton».",
        "The owner moved it to «Highfable», and then sold it to Paul Keller.",
        "It hangs in a chalet above «Talheim».",
        "Es hing in der «Erfundenstrasse».",
        "It stood at «Thornfield Hall», and then at the «Villa Fittizia».",
        "I examined it at «Thornfield», near «Storyton», in May 2020.",
        "The owner keeps it in «Talheim», not in Paris; it was painted in Arles.",
        "A letter from Mrs. «Fabula» of «Talheim» names the Roth Gallery, as in Exhibit 2.",
    ],
)
def test_a_place_with_no_house_number_goes(text):
    copy = Redactor(Names(["Ines Fabula"])).text(re.sub("[«»]", "", text))
    assert re.sub(r"\[\w+ withheld\]", "…", copy).replace("Mrs. ", "") == re.sub("«.*?»", "…", text).replace(
        "Mrs. ", ""
    )


def test_the_works_title_is_no_address():
    title = "Snow in Fable Road"
    assert Redactor(Names([]), subject=title).text(f"I examined {title}.") == f"I examined {title}."


@pytest.mark.parametrize(
    "text", ["on 01.02.1950 and 03 04 1951", "Rue Lepic, 1887", "1888-1890, 1901-1905", "during 12 days"]
)
def test_dates_and_titles_are_no_contacts(text):
    assert Redactor(Names([])).text(text) == text
