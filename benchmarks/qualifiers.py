"""Which free text keeps a work out of the artist's class: invented qualifiers, and real titles.

python -m benchmarks.qualifiers

The qualifiers are model-written, and the design saw none of them. It saw the titles.
"""

import csv
from pathlib import Path

from dossier.gather.attribution import judge
from dossier.gather.identify import Artist
from dossier.gather.people import Person
from dossier.gather.records import Credit, Record

DATA = Path(__file__).parents[2] / "shared" / "data"
NAME = "Aleid Visser"
WORDINGS = (
    "kreds {}",
    "omkr. {}",
    "Werkst. {}",
    "cerc. {}",
    "{}; Wiederholung",
    "{}. Replik",
    "{} - eigenhändig?",
    "{} - Kreis",
    "gen. {}",
    "about {}",
    "um {}",
    "vers {}",
    "{} e aiuti",
    "{}: disciple",
    "Art des {}",
    "{} (verm.)",
    "piiri {}",
    "{}'in atölyesi",
    "genre de {}",
    "{}, retouched",
    "apud {}",
    "s. v. {}",
    "{} / Joris Bolt",
    "{}, Gehilfe",
    "{} Umgebung",
)


def is_the_artists(name, title, **texts):
    person = Person(name)
    empty = dict.fromkeys(
        ("source", "identifier", "catalogue", "url", "medium", "inventory", "collection"), ""
    )
    record = Record(
        **empty,
        **texts,
        title=title,
        credits=(Credit(person, ""),),
        years=None,
        is_painting=True,
        sizes=(),
        pictures=(),
    )
    return judge(record, Artist(name, person)).standing == "artist"


def qualifiers():
    trials = [
        {"title": "An Old Man"} | texts
        for said in (wording.format(NAME) for wording in WORDINGS)
        for texts in (
            {"title": f"An Old Man ({said})"},
            {"title": f"{said}: An Old Man"},
            {"descriptions": (f"painting by {said}",)},
            {"bylines": (said,)},
            {"remarks": (f"{said} - An Old Man.jpg",)},
            {"remarks": (f"An Old Man - {said}.jpg",)},
            {"remarks": (f"An Old Man, 1640. {said}. Oil on wood",)},
        )
    ]
    passed = [each for each in trials if is_the_artists(NAME, **each)]
    print(f"{len(passed)} of {len(trials)} qualified records reached the artist's class", *passed, sep="\n")


def titles():
    works = []
    for folder in ("many-hands", "monet", "poses", "van-gogh"):
        with (DATA / folder / "works.csv").open(encoding="utf-8") as file:
            works += [
                (row["artist"], row["title"])
                for row in csv.DictReader(file)
                if row["artist"] and row["title"]
            ]
    doubted = [title for name, title in works if not is_the_artists(name, title)]
    print(f"{len(doubted)} of {len(works)} real titles raised a doubt", *doubted, sep="\n")


if __name__ == "__main__":
    qualifiers()
    titles()
