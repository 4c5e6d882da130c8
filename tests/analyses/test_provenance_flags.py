import pytest

from dossier.analyses.provenance.assess import MAX_ENTRIES, Background, assess
from dossier.analyses.provenance.result import Span
from dossier.case.years import Years, parse_years
from dossier.errors import DossierError, NotAssessed

ERA, WAR = "1933-1945", "wartime-transfer"


@pytest.fixture
def read(tmp_path):
    def read(text, date="1889", exhibits=(), **more):
        path = tmp_path / "provenance.md"
        path.write_text(text, encoding="utf-8")
        return assess(
            path, Background(parse_years(date) if date else None, "Léa Brandt", exhibits=exhibits, **more)
        )

    return read


def flags(result):
    return [(flag.kind, flag.earliest, flag.latest) for flag in result.flags]


@pytest.mark.parametrize(
    "text",
    [
        "The artist, 1889; Weber, 1900; Roth, 1950.",
        "The artist, 1889–1900\nWeber, 1900–1948\nRoth, 1949–1990",
        "The artist, 1889–1900.\nWeber, 1900–1950.\nRoth, 1950.",
        "The artist; Weber, by 1920; by descent to his son; by descent to Anna Weber, by 1970.",
        "Weber, acquired from the artist in 1900\nThence by descent to the present owner",
        "The artist, until 1900; gift to the Town Museum, 1900.",
        "The artist, 1889; Weber, 1900 until 1950; on loan to the Town Museum, 1920–1930; Roth, 1950.",
        "The artist, 1889; Weber family, 1920–present.",
        "The artist, 1889; Weber, by the 1910s; Roth, 1915; Keller, 1950.",
        "Lea Brandt [1865–1955], until 1950; Weber, 1950.",
        "The artist, 1889; Weber, c. 1900; Roth, 1902; Keller, 1960.",
    ],
)
def test_an_unbroken_chain_has_no_flags(read, text):
    assert flags(read(text)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Weber, 1900 until 1950. Roth, 1970.", [("gap", 1950, 1970)]),
        ("Weber, 1900 until 1950; Roth, 1970.", [("gap", 1950, 1970)]),
        ("Weber, 1900; sale, Bern, 1950; Roth, 1970.", [("gap", 1950, 1970)]),
        ("Weber, 1900 until at least 1931. Roth, by 1952.", [("gap", 1931, 1952), (ERA, 1933, 1945)]),
        (
            "Weber, 1900 until 1936. Roth, 1941; Keller, 1960.",
            [("gap", 1936, 1941), (ERA, 1937, 1940), (WAR, 1936, 1936)],
        ),
        (
            "Weber, 1900 until 1938. Roth, 1938; Keller, 1960.",
            [("gap", 1938, 1938), (ERA, 1938, 1938), (WAR, 1938, 1938)],
        ),
        ("Weber, 1900–1930; whereabouts unknown; Roth, 1950.", [("gap", 1930, 1950), (ERA, 1933, 1945)]),
        ("Weber, 1900–1930\n[…]\nRoth, 1950", [("gap", 1930, 1950), (ERA, 1933, 1945)]),
        ("Weber, 1900; Roth; Keller, 1950.", [(ERA, 1933, 1945)]),
        ("Weber, 1900; Roth, by 1950.", [(ERA, 1933, 1945)]),
        ("Weber, 1900–1930; possibly Roth, 1930–1950; Keller, 1950.", [(ERA, 1933, 1945)]),
        ("Weber, 1900 until 1925.", [(ERA, 1933, 1945)]),
        ("Weber, 1925.", [(ERA, 1933, 1945)]),
        ("Weber, 1900–1950 (confiscated for a time); Roth, 1950.", [(ERA, None, None)]),
        ("Weber, 1900–1950; Gap in the record, 1950–1960; Roth, 1960.", [("gap", 1950, 1960)]),
        ("Weber, 1900; Roth, bought from Paul Keller, 1950.", [("gap", 1900, 1950), (ERA, 1933, 1945)]),
        ("Weber, 1900; anonymous sale, Bern, 1950.", [("gap", 1900, 1950), (ERA, 1933, 1945)]),
        ("Weber, 1900–?; Roth, 1950.", [(ERA, 1933, 1945)]),
        ("Weber, 1900; sale, Bern, 1925; Roth; Keller, 1950.", [(ERA, 1933, 1945)]),
        ("Weber, 1900; sale, Bern, 1925; purchased by Roth; Keller, 1950.", []),
        ("Weber, 1900–1930 and 1950–1960; Roth, 1960.", [(ERA, None, None)]),
        ("Weber, 1900–1950; on deposit with a friend, 1940–1942; Roth, 1950.", [(ERA, 1940, 1942)]),
        ("Weber, 1900; Roth, 1936; Keller, 1950.", [(WAR, 1936, 1936)]),
        ("Weber (1860–1940), 1900; by descent to his son; Keller, 1950.", [(WAR, 1940, 1940)]),
        ("Weber, 1900–2020; Roth, 2020.", [("gap", 1900, 2020), (ERA, 1933, 1945)]),
        ("Weber, 1920–present.", [(ERA, 1933, 1945)]),
        ("Weber, 1900; Roth, 1946; Hart, by 1980; Keller, 1950.", [("order", 1950, 1980)]),
        ("Weber, 1900–1960; Roth, 1950.", [("order", 1950, 1960)]),
        ("Weber, 1900–1950; Roth, 1950 until 1948.", [("order", 1948, 1950)]),
    ],
)
def test_flags(read, text, expected):
    assert flags(read(f"The artist, 1889; {text}")) == expected


def test_the_years_before_the_first_owner_are_a_gap(read):
    assert flags(read("Weber, by 1960.")) == [("gap", 1889, 1960), (ERA, 1933, 1945)]


def test_only_years_after_the_claimed_date_need_research(read):
    assert flags(read("The artist, 1950; Weber, 1960.", date="1950")) == []
    assert flags(read("Weber, 1960.", date="1940"))[-1] == (ERA, 1940, 1945)
    assert flags(read("The artist, 1950; Weber, 1960.", date=None)) == []


def test_ownership_before_the_claimed_date(read):
    text = "Weber, 1885; Roth, 1950."
    assert flags(read(text)) == [("before-creation", 1885, 1889)]
    assert flags(read(text, date="c. 1889")) == []
    assert flags(read("Weber [1865–1955], 1889; Roth, 1950.")) == []


def test_a_commission_may_come_before_the_work(read):
    assert flags(read("Commissioned by Weber, 1885; Roth, 1950.")) == []
    assert flags(read("Commissioned by Weber, 1860; Town Museum, 1900.")) == [("before-creation", 1860, 1889)]


@pytest.mark.parametrize(
    ("first", "is_artist"),
    [
        ("Léa Brandt", True),
        ("Lea Marie Brandt, Bern", True),
        ("L. Brandt", True),
        ("Otto Brandt", False),
        ("Léa Brandtner", False),
        ("Galerie Léa Brandt", False),
        ("Otto Weber, a friend of the artist", False),
    ],
)
def test_the_artist_is_known_by_whole_words(read, first, is_artist):
    assert (flags(read(f"{first}, until 1946; Roth, 1946.")) == []) == is_artist


def test_the_artist_keeps_nothing_after_death(read):
    for text in ("The artist, 1889; Weber, 1946.", "Weber, bought from the artist, 1946."):
        assert flags(read(text, artist_died=1950)) == []
        assert (ERA, 1933, 1945) in flags(read(text, artist_died=1890))


def test_a_list_that_runs_backwards_is_out_of_order_and_has_no_gap(read):
    result = read("Roth, 1950–1990\nWeber, 1900–1950\nThe artist, 1889–1900")
    assert [flag.kind for flag in result.flags] == ["order"]
    assert "from the latest to the earliest" in result.flags[0].message


def test_certain_and_possible_years(read):
    artist, weber, roth, keller = read(
        "The artist, 1889; Weber, c. 1900; possibly Roth, 1920; Keller, 1950"
    ).events
    assert (artist.held, artist.possible) == (Span(1889, 1895), Span(1889, 1905))
    assert (weber.held, weber.possible) == (None, Span(1895, 1920))
    assert (roth.held, roth.possible) == (None, Span(1920, 1950))
    assert keller.held == Span(1950, 1950)


def test_exhibits(read):
    files = [
        "a/letter.pdf",
        "b/letter.pdf",
        "Exhibit 2 receipt.pdf",
        "Roth invoice 1950.pdf",
        "roth-1890.pdf",
    ]
    weber, roth, keller = read(
        "Weber, 1900 [1]; Roth, 1950; Keller, 1960 (Exhibit 2, bill.pdf).\n\n[1] See documents/a/letter.pdf.",
        exhibits=files,
    ).events
    assert (weber.exhibits, weber.missing_exhibits) == (("a/letter.pdf",), ())
    assert (roth.exhibits, roth.suggested_exhibits) == ((), ("Roth invoice 1950.pdf",))
    assert (keller.exhibits, keller.missing_exhibits) == (("Exhibit 2 receipt.pdf",), ("bill.pdf",))


def test_a_missing_exhibit_keeps_a_name_whole(read):
    (event,) = read("Roth, 1950 (see Anna von Weber.pdf).").events
    assert event.missing_exhibits == ("Anna von Weber.pdf",)


def test_a_word_in_many_files_and_entries_suggests_none(read):
    text = "; ".join(f"Roth Gallery {n}, {1900 + n // 4}" for n in range(200))
    result = read(f"{text}; Weber, 1960.", exhibits=[*(f"roth {n}.pdf" for n in range(100)), "weber.pdf"])
    assert [name for event in result.events for name in event.suggested_exhibits] == ["weber.pdf"]


def test_an_empty_file_is_not_assessed(read):
    assert isinstance(read(" \n"), NotAssessed)


def test_too_many_entries_are_refused(read):
    with pytest.raises(DossierError, match="the limit is 2,000"):
        read("Weber;" * (MAX_ENTRIES + 1))


def test_the_two_real_cases(shared):
    whole = assess(shared / "cases/starry-night/provenance.md", Background(Years(1889, 1889)))
    broken = assess(shared / "cases/cezanne-as-van-gogh/provenance.md", Background(Years(1883, 1893)))
    assert len(whole.events) == 6
    assert flags(whole) == [(ERA, 1933, 1945), (WAR, 1938, 1938), (WAR, 1941, 1941)]  # no holder is named
    assert len(broken.events) == 4
    assert flags(broken) == [("gap", 1893, 1928), ("gap", 1931, 1952), (ERA, 1933, 1945)]
