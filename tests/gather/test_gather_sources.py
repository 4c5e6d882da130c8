"""What is made of each source's replies, without any image."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dossier.case.dimensions import Dimensions
from dossier.errors import DossierError
from dossier.gather.attribution import judge
from dossier.gather.identify import Artist, identify, read_wanted
from dossier.gather.people import Person, is_personal_name
from dossier.gather.records import Credit, Record, Span
from dossier.gather.selection import Milieu, milieu_of, other_painters, why_unwanted
from dossier.gather.sources import commons
from dossier.gather.works import join_records
from dossier.pipeline.gather import SOURCES
from tests.gather.museums import (
    ANONYMOUS,
    NGA_TABLES,
    PAINTING,
    VISSER,
    Painter,
    Reply,
    length,
    statement,
    year,
)

BOLT = Painter("Joris Bolt", 2)
OWN, UNSURE, USELESS = ("artist", "", None), ("uncertain", "uncertain", None), ("useless", "", None)


def read(*names, typed="Aleid Visser"):
    """The artist, and every work by its first record's identifier."""
    sources = {name: SOURCES[name](None) for name in names}
    wanted, records = read_wanted(typed), []
    artist = identify(
        wanted, {name: list(s.painters(wanted.name)) for name, s in sources.items()}, None, None
    )
    for source in sources.values():
        with closing(source.client):
            records += [
                *source.works(artist, records),
                *source.contemporaries(Milieu(None, frozenset(), frozenset(), "")),
            ]
    return artist, {work.records[0].identifier: work for work in join_records(records, artist)}


def outcome(work):
    verdict = work.verdict
    is_made = verdict.maker and verdict.standing != "useless"
    return verdict.standing, verdict.relation, verdict.maker.name if is_made else None


def imitation(relation, maker=None):
    return "imitation", relation, maker


def check(source, add, cases, number_of=str):
    """Each case is a name, the further keys of a record, and the outcome that is right for it."""
    add(1)
    for number, (_, keys, _) in enumerate(cases, 10):
        add(number, **keys)
    works = read(source)[1]
    found = {name: outcome(works[number_of(number)]) for number, (name, _, _) in enumerate(cases, 10)}
    assert found == {name: right for name, _, right in cases}
    assert outcome(works[number_of(1)]) == OWN


def creator(description=VISSER.described, qualifier=None, **more):
    return {"description": description, "qualifier": qualifier, "role": "artist", "extent": None} | more


def by(*creators):
    return {"creators": list(creators)}


def test_clevelands_attributions(museums):
    life = "(Dutch, 1606–1669)"
    check("cleveland", museums.cleveland, [
        ("workshop", {"qualifier": "workshop of"}, imitation("workshop")),
        ("older form", {"qualifier": {"Id": 3, "Value": "follower of"}}, imitation("follower")),
        ("circle", {"qualifier": "Circle of"}, imitation("follower")),
        ("manner", {"qualifier": "in the manner of"}, imitation("follower")),
        ("copy", {"qualifier": "copy after"}, imitation("copy")),
        ("forgery", {"qualifier": "forgery of"}, imitation("forgery")),
        ("named copyist", by(creator(BOLT.described), creator(qualifier="after")),
         imitation("copy", BOLT.name)),
        ("in the name", by(creator(f"School of Aleid Visser {life}")), imitation("follower")),
        ("attributed", {"qualifier": "attributed to"}, UNSURE),
        ("unknown qualifier", {"qualifier": "retouched by"}, UNSURE),
        ("hedged workshop", {"qualifier": "workshop of?"}, UNSURE),
        ("unknown wrapping", {"qualifier": {"Id": 3}}, UNSURE),
        ("no such key", by({"description": VISSER.described, "role": "artist"}), UNSURE),
        ("and studio", by(creator(), creator("Studio", "and")), UNSURE),
        ("two hands", by(creator(), creator(BOLT.described)), UNSURE),
        ("role", by(creator(role="designer")), UNSURE),
        ("extent", by(creator(extent="figures")), UNSURE),
        ("queried", by(creator(f"Aleid Visser (?) {life}")), UNSURE),
        ("strange word", by(creator(f"Naśladowca Aleid Visser {life}")), UNSURE),
        ("after the dates", by(creator(f"{VISSER.described}, in part")), UNSURE),
        ("among the dates", by(creator("Aleid Visser (Dutch, 1606–1669, disciple of)")), UNSURE),
        ("died after", by(creator("Aleid Visser (Dutch, born near Delft, 1606–after 1669)")), OWN),
        ("caption", {"tombstone": f"Study, 1640. {VISSER.described}, and Studio. Oil"}, UNSURE),
        ("posthumous", {"made": 1720}, UNSURE),
        ("after someone else", {"title": "The Sower, after Joris Bolt"}, OWN),
        ("other", {"painter": BOLT}, ("other", "", BOLT.name)),
        ("relative", {"painter": Painter("Teun Visser", 3, 1640, 1700)}, ("other", "", "Teun Visser")),
        ("another's workshop", {"painter": BOLT, "qualifier": "workshop of"}, USELESS),
        ("copy by its title", {"painter": BOLT, "title": "Copy after Visser"}, USELESS),
        ("lump", by(creator("Unknown Artist (Dutch)")), USELESS),
        ("no one", by(), USELESS),
    ])  # fmt: skip


def test_the_mets_attributions(museums):
    two = [{"role": "Artist", "name": each.name} for each in (VISSER, BOLT)]
    check("met", museums.met, [
        ("style", {"qualifier": "Style of"}, imitation("follower")),
        ("after", {"qualifier": "After"}, imitation("copy")),
        ("placed", {"qualifier": "Style of", "artistSuffix": "(Dutch, mid-17th century)"},
         imitation("follower")),
        ("attributed", {"qualifier": "Attributed to"}, UNSURE),
        ("unknown prefix", {"qualifier": "Begun by"}, UNSURE),
        ("and workshop", {"artistSuffix": "and Workshop"}, UNSURE),
        ("suffix alone", {"artistSuffix": "(Dutch, ca. 1650)"}, UNSURE),
        ("queried", {"artistSuffix": "(?)"}, UNSURE),
        ("role", {"artistRole": "Former Attribution"}, UNSURE),
        ("biography", {"artistDisplayBio": "Dutch, 1606–1669, with a helper"}, UNSURE),
        ("birthplace", {"artistDisplayBio": "Dutch, Alphen aan den Rijn (?) ca. 1606–1669 Delft"}, OWN),
        ("two hands", {"constituents": two}, UNSURE),
        ("twice", {"constituents": two[:1] * 2}, UNSURE),
        ("fragment", {"painter": Painter("Aleid Vissering", 4, 1620, 1690)},
         ("other", "", "Aleid Vissering")),
        ("lump", {"painter": Painter("Dutch Painter", 5, 1600, 1699)}, USELESS),
    ])  # fmt: skip


def test_the_national_gallerys_attributions(museums):
    plain, lump, shop = (
        (VISSER, "painter", ""),
        (None, "painter", ""),
        (VISSER, "related artist", "Workshop of"),
    )
    unexplained = [lump, (VISSER, "related artist", "")]
    copied = [(BOLT, "artist", ""), (VISSER, "artist after", "")]
    museums.tables["objects_historical_data"] += [["previous_attribution", 10, VISSER.name]]
    check("nga", museums.nga, [
        ("formerly", {"painter": BOLT}, UNSURE),
        ("imitator", {"qualifier": "Imitator of"}, imitation("follower")),
        ("possibly", {"qualifier": "Studio of", "roles": [lump, shop, (BOLT, "painter", "Possibly")]},
         imitation("workshop")),
        ("copy", {"qualifier": "Joris Bolt after", "roles": copied}, imitation("copy", BOLT.name)),
        ("empty prefix", {"roles": unexplained}, UNSURE),
        ("prefix on display", {"roles": unexplained, "attribution": "Follower of Aleid Visser"},
         imitation("follower")),
        ("painter and workshop", {"qualifier": "Workshop of", "roles": [plain, shop]}, UNSURE),
        ("and workshop", {"qualifier": "and Workshop of"}, UNSURE),
        ("display alone", {"attribution": "Aleid Visser (and Workshop?)"}, UNSURE),
        ("queried", {"attribution": "Aleid Visser?"}, UNSURE),
        ("other", {"painter": BOLT}, ("other", "", BOLT.name)),
        ("lump", {"roles": [lump], "attribution": "Dutch 17th Century"}, USELESS),
    ])  # fmt: skip


def test_wikidatas_attributions(museums):
    own, other = VISSER.item, BOLT.item
    museums.person(BOLT)
    museums.item("Q88", "painted copy")

    def made(*statements):
        return {"P170": list(statements)}

    check("wikidata", museums.wikidata, [
        ("workshop", {"qualifier": "P1774"}, imitation("workshop")),
        ("circle", {"qualifier": "P1776"}, imitation("follower")),
        ("older form", made(statement(ANONYMOUS, P1777=own)), imitation("follower")),
        ("named forger", made(statement(other, P1778=own)), imitation("forgery", BOLT.name)),
        ("hedged forger", made(statement(other, P1778=own, P5102="Q230768")), imitation("forgery")),
        ("demoted", made(statement(own), statement(None, "preferred", P1775=own)), imitation("follower")),
        ("restored", made(statement(own), statement(other, "deprecated")), OWN),
        ("attributed", made(statement(own, P5102="Q230768")), UNSURE),
        ("older attributed", {"qualifier": "P1773"}, UNSURE),
        ("possibly", {"qualifier": "P1779"}, UNSURE),
        ("unknown qualifier", made(statement(own, P9999="Q1")), UNSURE),
        ("own workshop", made(statement(own, P1774=own)), UNSURE),
        ("and workshop", made(statement(own), statement(None, P1774=own)), UNSURE),
        ("two hands", made(statement(own), statement(other)), UNSURE),
        ("deprecated", made(statement(own, "deprecated"), statement(other)), UNSURE),
        ("outranked", made(statement(own), statement(other, "preferred")), UNSURE),
        ("unknown rank", made(statement(own, "disputed")), UNSURE),
        ("tie as a statement", {"P1774": [statement(own)]}, UNSURE),
        ("also a copy", {"P31": [statement(PAINTING), statement("Q88")]}, UNSURE),
        ("doubted kind", {"P31": [statement(PAINTING, P1480="Q1")]}, UNSURE),
        ("genre", {"P136": [statement("Q88")]}, UNSURE),
        ("description", {"described": "painting by the circle of Visser"}, UNSURE),
        ("other", {"painter": BOLT}, ("other", "", BOLT.name)),
    ], "Q{}".format)  # fmt: skip


def standing_with(**texts):
    """Of a work whose fields give it plainly to the artist."""
    person = Person(VISSER.name, 1606, 1669, VISSER.item, aliases=("Aleid Pietersdr. Visser",))
    empty = dict.fromkeys(("source", "identifier", "catalogue", "url", "medium", "inventory"), "")
    fields = empty | {"title": "An Old Man", "collection": "Visser Museum", "credits": (Credit(person, ""),)}
    record = Record(**fields | texts, years=None, is_painting=True, sizes=(), pictures=())
    return judge(record, Artist(person.name, person)).standing


@pytest.mark.parametrize(
    "wording",
    [
        *("disciple of {}", "Umfeld {}", "seguace di {}", "Мастерская {}", "once thought to be by {}"),
        *("not by {}", "{} (Zuschreibung)", "{} (Umfeld, 1650)", "{} 工房", "{} or Joris Bolt", "{} (?)"),
        *("{}'s workshop", "{}schule", "{} the Younger", "à la {}", "da {}", "painter of {}"),
        *("ca. {}", "circa {}", "Nachf. {}", "{} - Umfeld", "{}. Umfeld"),
    ],
)
def test_words_that_no_list_has_make_a_work_uncertain_wherever_they_stand(wording):
    said = wording.format("Aleid Pietersdr. Visser")
    places = [
        {"descriptions": (f"painting by {said}",)},
        {"bylines": (said,)},
        {"remarks": (f"{said} - Head.jpg",)},
        {"remarks": (f"Head - {said}.jpg",)},
        {"remarks": (f"An Old Man, 1640. {said}. Oil on wood",)},
        {"other_titles": (f"Kopf ({said})",)},
        {"remarks": (f"{said} An Old Man.jpg",)},
        {"title": f"{said}: An Old Man"},
    ]
    assert [each for each in places if standing_with(**each) != "uncertain"] == []


@pytest.mark.parametrize(
    ("field", "text", "right"),
    [
        ("descriptions", "1640 oil painting by Aleid Visser (Dutch, 1606–after 1669)", "artist"),
        ("descriptions", "Gemälde von Aleid Visser im Visser Museum", "artist"),
        ("descriptions", "portrait of a miller", "artist"),
        ("descriptions", "painting by Joris Bolt", "uncertain"),
        ("descriptions", "schilderij van Joris Bolt", "uncertain"),
        ("descriptions", "copy of a lost picture", "uncertain"),
        ("bylines", "A. Photographer", "artist"),
        ("remarks", "Aleid_Pietersdr._Visser_040.jpg", "artist"),
        ("remarks", "Visser, An Old Miller (perhaps Teun Kool), c. 1640.jpg", "artist"),
        ("remarks", "Visser, Wiederholung, 1640.jpg", "uncertain"),
        ("remarks", "An Old Man, ca. 1640. Aleid Visser (Dutch, 1606–1669). Oil on wood; a gift", "artist"),
        ("remarks", "Visser - Old Man - A Scanning Project.jpg", "artist"),
        ("remarks", "Kopf - s12 - Visser Museum.jpg", "artist"),
        ("remarks", "Old Man, by Visser (1640).jpg", "artist"),
        ("remarks", "Visser School Head.jpg", "uncertain"),
        ("remarks", "Visser - workshop - Head.jpg", "uncertain"),
        ("other_titles", "Kopf (Visser; fraglich)", "uncertain"),
        ("other_titles", "Visser's Apprentice", "uncertain"),
        ("other_titles", "Portrait of Aleid Visser", "artist"),
        ("other_titles", "An Old Man (Teun Kool, 1570–1650)", "artist"),
        ("other_titles", "An Old Man (fraglich)", "uncertain"),
        ("other_titles", "An Old Man (copy)", "uncertain"),
    ],
)
def test_usual_captions_raise_no_doubt_and_others_do(field, text, right):
    assert standing_with(**{field: (text,)}) == right


@given(st.text("abéZ ,.?()&/-", min_size=1), st.booleans())
def test_no_qualifier_and_no_further_word_leaves_a_work_the_artists(text, in_name):
    person = Person(VISSER.name, 1606, 1669, VISSER.item)
    credit = Credit(replace(person, name=f"{text}x {person.name}"), "") if in_name else Credit(person, text)
    assert standing_with(credits=(credit,)) != "artist"


def test_only_a_persons_name_passes_for_a_painter():
    named = [
        "Pieter de Hooch",
        "Lucas Cranach the Elder",
        "Élisabeth Vigée Le Brun",
        "Titian (Tiziano Vecellio)",
    ]
    lumps = [
        "Unknown",
        "Anonymous",
        "North Netherlandish",
        "Leiden School",
        "Master of 1499",
        "Visser or Bolt",
    ]
    lumps += ["Visser & Bolt", "Visser (Kreis)", "Vissers elev", "Follower of Visser", ""]
    assert list(filter(is_personal_name, named + lumps)) == named


def test_sizes_are_unframed_and_in_centimetres(museums):
    museums.cleveland(1)
    museums.cleveland(2, dimensions={"framed": {"height": 1, "width": 1.2}})
    museums.cleveland(3, dimensions=None, measurements="Framed: 50 x 60 cm; Unframed: 30 x 36 cm")
    museums.met(4)
    museums.met(5, measurements=None, dimensions="12 x 14 in. (30 x 36 cm)")
    museums.met(6)["measurements"][1]["elementDescription"] = "with engaged frame"
    museums.nga(7)
    museums.wikidata(8, P2048=[statement(length(300, "Q174789"), P518="Q12321255")])
    museums.wikidata(9, P2048=[statement(length(30)), statement(length(45))])
    museums.wikidata(10, P2048=[statement(length(30, "Q999"))])
    sizes = {key: work.records[0].sizes for key, work in read(*SOURCES)[1].items()}
    assert {key for key, found in sizes.items() if not found} == {"2", "6", "Q9", "Q10"}
    assert set(sizes.values()) == {(), (Dimensions(30, 36),)}


def test_only_open_images_of_paintings_of_the_years_are_wanted(museums):
    museums.cleveland(1)
    museums.cleveland(2, share_license_status="Copyrighted")
    museums.cleveland(3, type="Print")
    museums.cleveland(4, technique="pastel on paper")
    museums.cleveland(5, made=1660)
    museums.cleveland(6, made=None)
    museums.cleveland(7, made=1660, qualifier="after")
    museums.met(8, isPublicDomain=False)
    museums.nga(9)
    museums.tables["published_images"][-1][4] = 0
    for number, licence in enumerate(["CC BY-SA 4.0", "CC BY-NC 4.0", "Fair use", ""], 10):
        museums.wikidata(number)
        museums.commons[f"File:Study {number}.jpg"]["extmetadata"] = {"LicenseShortName": {"value": licence}}
    museums.wikidata(14, P7420=[statement("Study 14.jpg")])
    museums.wikidata(15, P571=[statement(year(1640, precision=7))])
    artist, works = read(*SOURCES)
    milieu = milieu_of(artist.person, works.values(), Span(1635, 1650))
    assert {key for key, work in works.items() if not why_unwanted(work, milieu, Span(1635, 1650))} == {
        "1",
        "7",
        "Q10",
    }


def test_records_of_one_work_are_joined_and_must_agree(museums):
    museums.item("Q66", "Cleveland Museum of Art")
    there = {"P195": [statement("Q66")]}
    for number, more in {
        1: {},
        2: {},
        3: there | {"P217": [statement("1900.30")]},
        4: there,
        5: {"P3634": [statement("50")]},
    }.items():
        museums.wikidata(number, **more)
    museums.cleveland(10, external_resources={"wikidata": ["https://www.wikidata.org/wiki/Q1"]})
    museums.nga(20, qualifier="Workshop of", wikidataid="Q2")
    museums.cleveland(30, qualifier="attributed to")
    museums.cleveland(40, title="Study 4")
    museums.met(50, painter=BOLT)
    for side in (60, 61):
        museums.met(side, objectWikidata_URL="https://www.wikidata.org/wiki/Q600")
    found = {key: (len(work.records), work.verdict.standing) for key, work in read(*SOURCES)[1].items()}
    assert found == {
        **dict.fromkeys(("10", "40"), (2, "artist")),
        **dict.fromkeys(("20", "30", "50"), (2, "uncertain")),
        **dict.fromkeys(("60", "61"), (1, "artist")),
    }


def test_other_painters_are_of_the_time_and_the_nearest_come_first(museums):
    museums.cleveland(1)
    museums.cleveland(2, **by(creator(BOLT.described), creator(qualifier="after")))
    museums.cleveland(3, painter=BOLT)
    museums.cleveland(4, painter=Painter("Odile Marchand", 4, nationality="French"))
    museums.cleveland(5, painter=Painter("Haru Mori", 5, nationality="Japanese"))
    museums.cleveland(6, painter=Painter("Wim Later", 6, 1840, 1900), made=1880)
    museums.cleveland(7, painter=Painter("Jan Pieter Kool", 7))
    museums.met(8, painter=Painter("Pieter Kool", 7))
    museums.met(9, painter=Painter("Sara Elders", 9))
    artist, works = read("cleveland", "met")
    painters = other_painters(list(works.values()), milieu_of(artist.person, works.values(), None))
    assert [(each.person.name.split()[-1], each.is_near) for each in painters] == [
        ("Kool", True), ("Elders", False), ("Marchand", False)
    ]  # fmt: skip


def test_an_ambiguous_name_lists_the_candidates_and_each_can_be_typed_back(museums):
    museums.cleveland(1)
    museums.cleveland(2, painter=Painter("Aleid Prior", 2, 1778, 1860), made=1820)
    museums.cleveland(3, painter=Painter("Aleid Visser", 3, 1840, 1900), made=1880)
    with pytest.raises(DossierError, match="could mean 3 painters") as refusal:
        read("cleveland", typed="aleid")
    names = [line.strip() for line in str(refusal.value).splitlines()[1:]]
    assert names == ["Aleid Prior (1778–1860)", "Aleid Visser (1606–1669)", "Aleid Visser (1840–1900)"]
    artist, works = read("cleveland", typed="VISSER, aleid (1606-1669)")
    assert artist.name == "Aleid Visser"
    assert [works[key].verdict.standing for key in "123"] == ["artist", "other", "uncertain"]


def test_a_painter_known_by_one_name_is_found_under_the_longer_ones(museums):
    museums.wikidata(1, painter=replace(VISSER, name="Aleid"))
    museums.met(2, painter=replace(VISSER, name="Aleid (Aleid Visser)"))
    museums.cleveland(3)
    museums.nga(4)
    museums.cleveland(5, painter=Painter("Aleid Prior", 2, 1778, 1860), made=1820)
    artist, works = read(*SOURCES, typed="Aleid")
    assert artist.name == "Aleid"
    assert {key for key, work in works.items() if work.verdict.standing == "artist"} == {"Q1", "2", "3", "4"}


def test_a_word_before_a_single_name_is_no_first_name(museums):
    museums.wikidata(1, painter=replace(VISSER, name="Aleid"))
    museums.cleveland(2, painter=replace(VISSER, name="Umfeld Aleid"))
    assert outcome(read("wikidata", "cleveland", typed="Aleid")[1]["2"]) == UNSURE


def test_a_category_on_commons_can_doubt_a_work(museums):
    for number, category in enumerate(["Paintings by Visser|PD-Art", "PD-Art|Followers of Visser"], 1):
        museums.wikidata(number)
        museums.commons[f"File:Study {number}.jpg"]["extmetadata"]["Categories"] = {"value": category}
    assert list(map(outcome, read("wikidata")[1].values())) == [OWN, UNSURE]


def test_a_name_cannot_alter_the_query(museums):
    assert list(SOURCES["wikidata"](None).painters('Visser" } #')) == []
    assert r'"Visser\" } #"@en' in museums.asked("sparql")[0].query["query"]


def test_pages_are_followed_to_an_empty_one_and_odd_records_cost_only_themselves(museums):
    museums.page_size = 2
    for number in range(1, 6):
        museums.cleveland(number)
        museums.met(number + 10)
    museums.cleveland("../../six")
    museums.objects[16] = None
    museums.fail("artworks", Reply({"info": {"total": 99}, "data": museums.artworks[:2]}))
    assert sorted(map(int, read("cleveland", "met")[1])) == [1, 2, 3, 4, 5, 11, 12, 13, 14, 15]
    museums.fail("v1.1", Reply({"total": 99, "objectIDs": [11]}), Reply({"total": 99, "objectIDs": None}))
    assert len(list(SOURCES["met"](None).painters("Visser"))) == 1
    museums.fail("artworks", *[Reply({"data": museums.artworks[:2]})] * 9)
    assert len(list(SOURCES["cleveland"](None).painters("Visser"))) == 2


def test_the_recorded_replies(museums, shared):
    folder = shared / "museums"
    for path in sorted(folder.glob("cleveland/[ar]*.json")):
        reply = json.loads(path.read_bytes())
        museums.artworks.append(reply.get("data", reply))
    museums.objects = {
        w["objectID"]: w for w in (json.loads(p.read_bytes()) for p in folder.glob("met/object*"))
    }
    cases = {
        "Vincent van Gogh": ("125249", OWN, Dimensions(73.4, 91.8)),
        "van Gogh": ("436524", OWN, Dimensions(43.2, 61)),
        "Rembrandt": ("124089", UNSURE, Dimensions(77.5, 64.8)),
        "Tintoretto": ("127746", imitation("workshop"), Dimensions(169, 251.4)),
        "Filippo Lippi": ("97166", imitation("follower"), Dimensions(95, 53)),
        "Petrus Christus": ("149768", UNSURE, Dimensions(40.2, 12.5)),
    }
    for name, (key, right, size) in cases.items():
        work = read("cleveland", "met", typed=name)[1][key]
        assert (outcome(work), work.records[0].sizes[0]) == (right, size), work.verdict.basis


def test_the_recorded_searches_and_items(museums, shared):
    def recorded(name):
        return Reply((shared / "museums" / name).read_bytes())

    museums.entities["Q5582"] = json.loads(recorded("wikidata/entity-Q494290.json").body)["entities"][
        "Q494290"
    ]
    museums.fail("sparql", recorded("wikidata/sparql-find-artist.json"))
    (person,) = SOURCES["wikidata"](None).painters("Anyone")
    assert (person.wikidata, person.born, person.is_named) == ("Q5582", 1938, True)
    museums.fail("artworks", recorded("cleveland/search-empty-page.json"))
    museums.fail("v1.1", recorded("met/search-v1.1-van-gogh.json"))
    assert [list(SOURCES[name](None).painters("Anyone")) for name in ("cleveland", "met")] == [[], []]
    assert [len(museums.asked(part)) for part in ("artworks", "v1.1", "/v1/objects")] == [1, 1, 38]
    unlicensed = json.loads(recorded("commons/imageinfo-shared-file.json").body)
    (file,) = commons.describe(["Gandhara_Buddha_(tnm).jpeg"], lambda *_: unlicensed).values()
    assert file.picture is None


def test_the_recorded_tables(museums, shared):
    """The roles are recorded. The objects are not, so they are given the names that the roles imply."""
    for path in (shared / "museums/nga").glob("*.csv"):
        museums.files[NGA_TABLES + path.name] = path.read_bytes()
    master = Painter("Rembrandt van Rijn", 1822)
    cases = {79: OWN, 80: UNSURE, 572: UNSURE, 1198: UNSURE, 1197: UNSURE, 1202: imitation("follower")}
    cases |= dict.fromkeys((81, 86, 1200, 1205), imitation("workshop"))
    for number, right in cases.items():
        museums.nga(number, painter=master, qualifier="Workshop of" * (right[0] == "imitation"))
    works = read("nga", typed="Rembrandt")[1]
    assert {number: outcome(works[str(number)]) for number in cases} == cases
    assert works["79"].records[0].sizes == (Dimensions(84.5, 66),)
