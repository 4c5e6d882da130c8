import json
from dataclasses import asdict

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import provenance_flags as benchmark
from dossier.analyses.provenance import measured
from dossier.analyses.provenance.analysis import OwnershipHistory
from dossier.analyses.provenance.assess import Background, assess
from dossier.analyses.provenance.red_flags import RedFlags
from dossier.analyses.provenance.result import Span
from dossier.case.years import Years
from dossier.cli import main
from dossier.errors import DossierError
from dossier.evidence.rates import rate

CLAIMED = Years(1889, 1889)
WHOLE = "The artist, 1889; Anna Weber, Basel, 1890–1950{}; Town Museum, 1950."
BROKEN = "The artist, 1889; Anna Weber, Basel, 1890. Town Museum, 1950."


def read(text, suffix=".md", **more):
    return benchmark.read(text, Background(CLAIMED, **more), suffix)


def verdict(result):
    return OwnershipHistory().conclusion(result).verdict


def marked(result, kind="1933-1945"):
    return [
        words for flag in result.flags if flag.kind == kind and flag.quoted for words in flag.quoted.marked
    ]


def test_every_invented_wording_is_judged_rightly():
    assert [wording for _, wording, is_right in benchmark.wordings() if not is_right] == []


def test_the_labelled_museum_texts(shared):
    corpus = shared / "data" / "provenance.csv"
    found = benchmark.errors(benchmark.drawn_texts(corpus) + benchmark.flags_texts(corpus))
    assert found["wartime gaps missed"][0] == found["false disorder"][0] == []
    assert found["false alarms"][1].errors <= found["false alarms"][1].works / 10


def test_the_printed_bounds_follow_from_their_counts():
    for printed in (measured.MISSED_GAPS, measured.FALSE_ALARMS):
        assert printed == rate(printed.errors, printed.works)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text("bcdfghjkmpqvwxz", min_size=6, max_size=9), st.sampled_from([", {}", " ({})", " [{}]", " {}"]))
def test_no_unknown_word_on_the_era_is_passed_over(word, frame):
    assert marked(read(WHOLE.format(frame.format(word)))) == [word]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("Carl Roth, 1950, mislaid for decades", ["mislaid", "decades"]),
        ("Carl Roth, 1950 whereabouts unknown until 1990", ["whereabouts unknown"]),
        ("Carl Roth, 1950 Paul Keller, Bern, 1990", ["Paul Keller"]),
        ("Carl Roth, 1950–55 Lindqvist, Oslo, 1985–90", ["Lindqvist", "1985"]),
    ],
)
@pytest.mark.parametrize("made", [1889, 1949])
def test_what_is_not_understood_on_other_years_is_no_flag_and_no_all_clear(entry, words, made):
    text = f"The artist, {made}; Town Museum, {made}–1950; {entry}; Basel Museum, 1990."
    result = benchmark.read(text, Background(Years(made, made)))
    assert (verdict(result), result.flags, result.unclear_notes[0].marked) == ("Partly read", (), words)


@pytest.mark.parametrize(
    "entry",
    [
        "Anna Weber, Basel Paul Keller, Bern, 1890 until 1950",
        "Anna Weber, Basel, Paul Keller, Bern, 1890 until 1950",
        "Anna Weber Paul Keller, 1890 until 1950",
        "Anna Weber, 1890 Lindqvist, Oslo, until 1950",
        "1890, Roth & Co. Keller, Bern, until 1950",
        "Carl Weber Jr. Paul Keller, 1890 until 1950",
        "Colección Particular, Madrid, 1890 until 1950",
        "Okänd Ägare, 1890 until 1950",
        "Anna Weber, Basel, Konfiskerad, 1890 until 1950",
    ],
)
def test_two_holders_run_together_or_words_of_another_language_document_no_wartime_year(entry):
    assert "1933-1945" in [flag.kind for flag in read(f"The artist, 1889; {entry}; Town Museum, 1950.").flags]


@pytest.mark.parametrize(
    "holder",
    ["Tobias Ekdahl, Uppsala", "Roth & Co. New York", "Anna Maria Weber, Basel", "Colección Thyssen, Madrid"],
)
def test_one_holder_of_any_country_is_still_one(holder):
    assert verdict(read(f"The artist, 1889; {holder}, 1890 until 1950; Town Museum, 1950.")) == "No gap found"


@pytest.mark.parametrize("word", ["looted", "arisiert", "confisqué", "geroofd", "trafugato"])
def test_seizure_counts_wherever_it_stands(word):
    clean = "owner,from,to,extra\nThe artist,1889,1890,\nTown Museum,1890,1990,\nAnna Weber,1990,present,{}\n"
    ours = "text,from,to,role,certainty,transfer\nTown Museum,1889,present {},owner,certain,direct\n"
    for result in (
        read(WHOLE.format("") + f"\n\nNotes:\nIt was {word}."),
        read(WHOLE.format("") + f"\n\n## Literature\n\n{word}"),
        read(WHOLE.format(""), exhibitions=f"Bern, 1946, as {word}"),
        read(clean.format(word), ".csv"),
        read(f"{word} once\n\n" + clean.format(""), ".csv"),
        read(ours.format(word), ".csv"),
    ):
        assert word in marked(result)


def test_a_table_of_corrections_cannot_drop_a_seizure(tmp_path):
    (tmp_path / "old.md").write_text(WHOLE.format(", seized"), "utf-8")
    assert marked(read("owner,from,to\nTown Museum,1889,present", ".csv", prose=tmp_path / "old.md")) == [
        "seized"
    ]


def test_an_earlier_confiscation_is_not_the_eras():
    text = "The artist, 1889; Anna Weber, 1890, confiscated 1918; Town Museum, 1918."
    assert read(text).flags == ()


def test_a_footnote_that_was_not_understood_is_shown_and_prevents_an_all_clear():
    result = read(WHOLE.format(" [1]") + "\n\n[1] Her neighbours remembered it well.")
    assert (verdict(result), result.flags) == ("Partly read", ())
    assert result.unclear_notes[0].marked == ["neighbours remembered", "well"]


@pytest.mark.parametrize("later", ["private collection, 1950", "possibly Carl Roth, 1950"])
def test_a_later_holder_who_is_not_identified_prevents_an_all_clear(later):
    result = read(f"The artist, 1889; Anna Weber, 1890–1950; {later}; Town Museum, 1970.")
    assert (verdict(result), result.flags) == ("Partly documented", ())


def test_a_holding_of_a_century_is_no_all_clear():
    result = read("The artist, 1889; Anna Weber, 1890; Town Museum, 1990.")
    assert (verdict(result), result.events[1].held) == ("Partly documented", Span(1890, 1970))


def test_unread_and_hidden_content_prevent_an_all_clear(tmp_path):
    assert verdict(read(WHOLE.format("") + "\n<!-- ask about 1938 -->")) == "Partly read"
    book, path = openpyxl.Workbook(), tmp_path / "provenance.xlsx"
    for row in [("owner", "from", "to"), ("The artist", 1889, 1890), ("Town Museum", 1890, "present")]:
        book.active.append(row)
    book.save(path)
    assert verdict(assess(path, Background(CLAIMED))) == "No gap found"
    other = book.create_sheet("More")
    other.append(["ask", "the heirs"])
    book.save(path)
    result = assess(path, Background(CLAIMED))
    assert (verdict(result), result.unread_parts[0].rows) == ("Partly read", ("ask, the heirs",))
    other.sheet_state = "hidden"
    book.save(path)
    result = assess(path, Background(CLAIMED))
    assert verdict(result) == "Partly read" and "heirs" not in str(result)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("HERMANN GOERING, 1950", "Hermann Göring"),
        ("Haberstock, 1925", "Karl Haberstock"),
        ("Hofer, Walter, 1950", "Walter Andreas Hofer"),
        ("W. A. Hofer, 1950", "Walter Andreas Hofer"),
        ("E.R.R., 1950", "Einsatzstab Reichsleiter Rosenberg"),
        ("Galerie Fischer, 1950", "Galerie Fischer"),
        ("Galerie Fischer, 1995", None),
        ("Anna Hofer, 1950", None),
        ("A. Rosenberg, 1950", None),
        ("Carl Haberstocker, 1950", None),
    ],
)
def test_red_flag_names(written, name):
    result = read(f"The artist, 1889; {written}; Town Museum, {written[-4:]}.")
    assert [listed.name for flag in result.flags for listed in flag.listed] == ([name] if name else [])


def test_every_shipped_name_has_a_source_or_says_that_it_is_unchecked():
    sources = [name.listed.source for name in RedFlags().shipped]
    assert all(source.startswith("Not checked") or "(194" in source for source in sources)


def test_a_case_extends_the_list(tmp_path):
    own = tmp_path / "red_flag_names.csv"
    own.write_text('Name;Reason\n"Weber, Anna";Named in a claim\nGalerie Roth, Bern;', "utf-8")
    (flag,) = read(WHOLE.format(""), red_flag_names=own).flags
    assert (flag.kind, flag.listed[0].about) == ("red-flag-name", "Named in a claim")
    own.write_text("name,source\n,a book", "utf-8")
    with pytest.raises(DossierError, match="line 2: the row has no name"):
        read(WHOLE.format(""), red_flag_names=own)


def test_no_message_or_finding_holds_a_word_of_the_users():
    result = read(
        "Zoë van Quillfeather, quillfeathered, 1936; Karl Haberstock, 1941.",
        exhibitions="1938, lent by Otto Quill",
    )
    said = json.dumps(
        [asdict(OwnershipHistory().conclusion(result)), [flag.message for flag in result.flags]]
    )
    assert {"red-flag-name", "wartime-transfer"} <= {flag.kind for flag in result.flags}
    assert not any(word in said.lower() for word in ("quill", "haberstock", "karl"))


def open_years(result):
    return [(f.earliest, f.latest) for f in result.flags if "does not establish" in f.message]


@pytest.mark.parametrize(
    ("exhibitions", "expected"),
    [
        ("- Bern, Kunsthalle, *Art 1850–1900*, 1938, no. 4, lent by Anna Weber.", [(1939, 1945)]),
        ("Bern, 1912; Zürich, 1947 (Leihgabe Frau Weber)", []),
        ("Bern, Kunsthalle, 1947, no. 4.", [(1933, 1945)]),
        ("Bern, 1947, lent by a private collector", [(1933, 1945)]),
        ("Bern, 1947, possibly lent by Anna Weber", [(1933, 1945)]),
        ("Bern, 1947, lent by Anna Weber but withdrawn", [(1933, 1945)]),
        ("Bern, 1940s, lent by Anna Weber", [(1933, 1945)]),
        ("Bern, 1933, lent by Carl Weber", [(1934, 1945)]),
    ],
)
def test_an_exhibition_closes_a_gap_only_as_far_as_it_names_the_holder(exhibitions, expected):
    assert open_years(read(BROKEN, exhibitions=exhibitions)) == expected


def test_a_dead_lender_closes_nothing():
    text = BROKEN.replace("Weber", "Weber (1850–1925)")
    assert open_years(read(text, exhibitions="Bern, 1933, lent by Anna Weber")) == [(1933, 1945)]


def test_an_exhibition_can_contradict_the_provenance_or_the_claim():
    result = read(WHOLE.format(""), exhibitions="Bern, 1885\n\nBern, 1938, lent by Carl Roth")
    assert [(flag.kind, flag.earliest) for flag in result.flags] == [
        ("before-creation", 1885),
        ("1933-1945", 1938),
    ]


def test_the_command_gives_the_verdict(tmp_path):
    (tmp_path / "p.txt").write_text("Otto Roth, until 1946; Town Museum, 1946.")
    arguments = ["provenance", str(tmp_path / "p.txt"), "--date", "1920"]
    assert "Research needed. The provenance" in CliRunner().invoke(main, arguments).stdout
    found = json.loads(CliRunner().invoke(main, [*arguments, "--artist", "Otto Roth", "--json"]).stdout)
    assert found["verdict"] == found["finding"]["verdict"] == "No gap found"
