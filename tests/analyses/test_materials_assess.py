import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dossier.analyses.materials.assess import MAX_ROWS, assess
from dossier.analyses.materials.judge import Claim, judge
from dossier.analyses.materials.mentions import Mention
from dossier.analyses.materials.result import Materials, Sample
from dossier.analyses.materials.table import load_catalogue
from dossier.case.problems import ProblemsFound
from dossier.case.years import parse_years

CATALOGUE = load_catalogue()


@pytest.fixture
def check(tmp_path):
    def run(*rows, date="1889", died=None, header="material,layer,method", extra=None):
        path = tmp_path / "materials.csv"
        path.write_text("\n".join([header, *rows]), encoding="utf-8")
        return assess(path, parse_years(date) if date else None, died, extra)

    return run


@pytest.mark.parametrize(
    ("row", "date", "died", "outcome", "verdict"),
    [
        ("PB15,paint", "1926", None, "predates-invention", "conflict"),
        ("PB15,paint", "1927", None, "predates-supply", "possible-conflict"),
        ("PB15,paint", "1934", None, "no-conflict", "no-conflict"),
        ("PB15,paint", "1930s", None, "no-conflict", "no-conflict"),
        ("PB15,paint", "c. 1930", None, "no-conflict", "no-conflict"),
        ("PB15,paint", "c. 1930", 1926, "predates-invention", "conflict"),
        ("PB15,paint", "before 1900", None, "predates-invention", "conflict"),
        ("PB15,paint", "after 1900", None, "unknown", "not-tested"),
        ("PB15,paint", "after 1950", None, "no-conflict", "no-conflict"),
        ("PB15,paint", "", 1890, "predates-invention", "conflict"),
        ("PB15,paint", "", None, "unknown", "not-tested"),
        ("chalk,ground", "undated", None, "unknown", "not-tested"),
        ("PB15,retouching", "1889", 1890, "later-addition", "not-tested"),
        ("PB15,varnish", "1930", None, "later-addition", "not-tested"),
        ("chalk,fill", "1889", None, "no-conflict", "not-tested"),
        ("titanium white,paint", "1925", None, "no-conflict", "no-conflict"),
        ("titanium white (rutile),paint", "1925", None, "predates-invention", "conflict"),
        ("ultramarine,paint", "1660", None, "no-conflict", "no-conflict"),
        ("French ultramarine,paint", "1660", None, "predates-invention", "conflict"),
        ("Ti,paint,XRF", "1889", None, "unknown", "not-tested"),
        ("cobalt blue hue,paint", "1889", None, "unknown", "not-tested"),
        ("unobtainium,retouching", "1889", None, "unknown", "not-tested"),
        ("rutile,paint,XRF and Raman", "1889", None, "predates-invention", "conflict"),
    ],
)
def test_outcomes(check, row, date, died, outcome, verdict):
    result = check(row, date=date, died=died)
    assert ([finding.outcome for finding in result.findings], result.verdict) == ([outcome], verdict)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("PB15,", "layer is not stated"),
        ("PB15,sky", "may not be original"),
        ("probably PB15,paint", "tentative"),
        ("PB15,paint,Raman (not detected)", "found or ruled out"),
        ("titanium white,paint,portable XRF", "detects elements"),
        ("titanium white,paint,SEM-EDX", "detects elements"),
        ("PB15 lookalike,paint", "part of the name"),
    ],
)
def test_a_doubted_conflict_neither_convicts_nor_excuses(check, row, reason):
    result = check(row)
    (finding,) = result.findings
    assert finding.conflicts
    assert reason in " ".join(finding.doubts)
    assert (result.verdict, result.not_before) == ("possible-conflict", None)


def test_the_death_is_named_beside_the_claimed_date(check):
    (finding,) = check("PB15,paint", died=1890).findings
    assert finding.after_death
    assert "claimed date, 1889, nor by the artist’s death in 1890" in finding.explanation


def test_a_vague_name_warns_of_its_late_meaning(check):
    (finding,) = check("titanium white,paint", date="1925").findings
    assert "Titanium white (rutile) would conflict" in finding.explanation


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("titanum white", "titanium white"),
        ("prusian blue", "Prussian blue"),
        ("Co", "smalt"),
        ("As", "orpiment"),
    ],
)
def test_an_unknown_name_gets_suggestions(check, name, suggestion):
    (finding,) = check(f"{name},paint").findings
    assert (finding.material, finding.outcome, finding.suggestions[0]) == (name, "unknown", suggestion)


def test_no_conflict_says_what_was_and_was_not_tested(check):
    result = check("zinc white,paint", "viridian,paint", "rutile,retouching", "Cr,paint", "no PB15,paint")
    assert result.summary == (
        "Tested, and available by the claimed date, 1889: zinc white and viridian. "
        "Only in later additions, so not held against the date: rutile. Not tested: 1 finding."
    )
    assert result.not_before == 1835
    assert [absence.material for absence in result.absent] == ["PB15"]
    assert [entry.name for entry in result.entries] == ["Zinc white", "Viridian", "Titanium white (rutile)"]
    adapter = TypeAdapter(Materials)
    assert adapter.validate_json(adapter.dump_json(result)) == result


def test_a_result_column_can_deny_a_row(check):
    result = check(
        "PB15,paint,no", "rutile,paint,Not detected", "chalk,paint,yes", header="Pigment,Layer,Detected"
    )
    assert [finding.material for finding in result.findings] == ["chalk"]
    assert len(result.absent) == 2


def test_the_cases_own_table_is_used_and_marked(check, tmp_path):
    extra = tmp_path / "extra_materials.csv"
    extra.write_text("name;first_possible;source\nTest yellow;1950;A test\n")
    result = check("test yellow,paint", extra=extra)
    assert result.verdict == "conflict"
    assert [entry.from_case for entry in result.entries] == [True]


def test_a_table_without_rows_is_not_assessed(check):
    assert "no findings" in check().reason


def test_faulty_rows_are_all_named(check):
    with pytest.raises(ProblemsFound) as raised:
        check(",paint", "chalk,paint", "x" * 2000 + ",paint")
    assert [problem.line for problem in raised.value.problems] == [2, 4]


def test_too_many_rows_are_refused(check):
    with pytest.raises(ProblemsFound, match="the limit is"):
        check(*["chalk,paint"] * (MAX_ROWS + 1))


@given(st.sampled_from(list(CATALOGUE.meanings.values())), st.integers(1300, 2020), st.integers(0, 200))
def test_a_later_claim_is_never_judged_worse(meaning, year, later):
    severity = ["no-conflict", "predates-supply", "predates-invention"]
    sample = Sample(2, "name", "paint", "", "", "")
    first, second = (
        severity.index(judge(Mention("name", meaning), sample, Claim(y, y, None), CATALOGUE).outcome)
        for y in (year, year + later)
    )
    assert second <= first


@pytest.mark.parametrize(
    ("case", "outcomes"),
    [
        ("starry-night", ["no-conflict", "no-conflict", "later-addition"]),
        ("cezanne-as-van-gogh", ["no-conflict", "predates-invention"]),
    ],
)
def test_the_evaluation_cases(shared, case, outcomes):
    result = assess(shared / "cases" / case / "materials.csv", parse_years("c. 1888"), 1890)
    assert [finding.outcome for finding in result.findings] == outcomes
