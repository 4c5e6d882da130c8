import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from benchmarks.materials import RIGHT, as_csv, reports
from dossier.analyses.materials.assess import assess
from dossier.analyses.materials.claim import Claim
from dossier.analyses.materials.judge import judge
from dossier.analyses.materials.mentions import Mention
from dossier.analyses.materials.result import Materials, Sample
from dossier.analyses.materials.sheets import MAX_ROWS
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
        ("PR2,paint", "1920", None, "no-conflict", "no-conflict"),
        ("PR170,paint", "1920", None, "unknown", "not-tested"),
        ("Pigment Red 170,paint", "1920", None, "unknown", "not-tested"),
        ("pr170,paint", "1920", None, "unknown", "not-tested"),
        ("PR170,paint", "1990", None, "no-conflict", "no-conflict"),
        ("PB 15:3,paint", "1940", None, "unknown", "not-tested"),
        ("Paraloid B-72,paint", "1930", None, "unknown", "not-tested"),
        ("Mars yellow,paint", "1600", None, "predates-supply", "possible-conflict"),
        ("Mars black,paint", "1820", None, "predates-invention", "possible-conflict"),
        ("Fe2O3,paint", "1600", None, "no-conflict", "no-conflict"),
        ("a copper-based blue,paint", "1889", None, "unknown", "not-tested"),
        ("copper green,paint", "1889", None, "unknown", "not-tested"),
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
        ("PW6,paint,XRF and Raman", "1889", None, "predates-invention", "conflict"),
        ("rutile,paint", "1889", None, "unknown", "not-tested"),
        ("rutile,paint", "1950", None, "no-conflict", "no-conflict"),
        ("traces of anatase,paint", "1889", None, "no-conflict", "no-conflict"),
        ("synthetic anatase,paint", "1889", None, "predates-invention", "conflict"),
        ("zincite,paint", "1650", None, "unknown", "not-tested"),
        ("cobalt aluminate,paint", "1650", None, "unknown", "not-tested"),
        ("cobalt blue,paint", "1650", None, "predates-invention", "conflict"),
        ("Brunswick green,paint", "1770", None, "no-conflict", "no-conflict"),
        ("lapis lazuli,paint", "1100", None, "no-conflict", "no-conflict"),
        ("synthetic canvas,support", "1889", None, "unknown", "not-tested"),
        ("zinc white or titanium white,paint,PLM", "1889", None, "unknown", "not-tested"),
        ("Hansa yellow,paint", "1889", None, "predates-invention", "conflict"),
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
        ("PB15,paint,Raman (not detected)", "may qualify this"),
        ('"PB15, chalk absent",paint', "found or ruled out"),
        ("YInMn blue,paint", "No museum’s or journal’s source"),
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
    assert "If it is titanium white (rutile), it conflicts" in finding.explanation


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("titanum white", "titanium white"),
        ("prussion blue", "Prussian blue"),
        ("Hg", "vermilion"),
        ("cadmium", "cadmium yellow"),
    ],
)
def test_an_unknown_name_gets_suggestions(check, name, suggestion):
    (finding,) = check(f"{name},paint").findings
    assert (finding.material, finding.outcome, finding.suggestions[0]) == (name, "unknown", suggestion)


def test_no_conflict_says_what_was_and_was_not_tested(check):
    result = check("zinc white,paint", "viridian,paint", "PW6,retouching", "Cr,paint", "no PB15,paint")
    assert result.summary == (
        "Not tested: 1 finding. Tested, and available by the claimed date, 1889: zinc white and viridian. "
        "Only in later additions, so not held against the date: PW6 (titanium white)."
    )
    assert result.verdict == "not-tested"
    assert result.not_before == 1835
    assert [absence.material for absence in result.absent] == ["PB15"]
    assert [entry.name for entry in result.entries][:2] == ["Zinc white", "Viridian"]
    adapter = TypeAdapter(Materials)
    assert adapter.validate_json(adapter.dump_json(result)) == result


def test_a_result_column_can_deny_a_row(check):
    result = check(
        "PB15,paint,no", "rutile,paint,Not detected", "chalk,paint,yes", header="Pigment,Layer,Detected"
    )
    assert [finding.material for finding in result.findings] == ["chalk"]
    assert len(result.absent) == 2


@pytest.mark.parametrize(
    "heading", ["Results", "Found?", "Status", "Befund", "Résultat", "Esito", "Raman result"]
)
@pytest.mark.parametrize(
    "denial", ["not detected", "n.d.", "negativ", "non rilevato", "niet aangetroffen", "<LOD"]
)
def test_a_negative_result_is_no_finding(check, heading, denial):
    result = check("chalk,ground,yes", f"PB15,paint,{denial}", header=f"material,layer,{heading}")
    assert (result.verdict, [absence.material for absence in result.absent]) == ("no-conflict", ["PB15"])


def test_a_code_is_said_in_plain_words(check):
    result = check("PB15,paint")
    assert result.findings[0].explanation.startswith(
        "PB15 is phthalocyanine blue, first made in 1927 and on sale from 1934."
    )
    assert "PB15 (phthalocyanine blue, first made in 1927)" in result.summary


def test_a_doubted_year_is_firm_only_where_a_sound_source_reaches(check):
    assert [check("Hansa yellow,paint", date=date).verdict for date in ("1899", "1905")] == [
        "conflict",
        "possible-conflict",
    ]


def test_no_invented_report_is_misjudged(tmp_path):
    assert [each for each in reports() if each.check(tmp_path).verdict not in RIGHT[each.label]] == []


CLEAN_ROW = {
    "material": "lead white (PbCO3), no PB15",
    "layer": "original paint",
    "method": "Raman",
    "result": "detected",
    "notes": "coarse particles",
    "site": "the innkeeper’s apron",
    "laboratory": "Museum of Modern Things",
    "": "",
}
JOINTS = st.sampled_from(["{} {}", "{1} {0}", "{}, {}", "{} ({})", "{}; {}", "{}\n{}", "{} + {}", "{1}: {0}"])


def with_words(folder, column, joint, words):
    row = CLEAN_ROW | {column: joint.format(CLEAN_ROW[column], words)}
    path = folder / "materials.csv"
    path.write_text(as_csv(list(row), ["chalk", "ground"], list(row.values())), encoding="utf-8")
    return assess(path, parse_years("1889"), None)


def test_the_row_that_is_spoilt_below_is_clean(tmp_path):
    assert with_words(tmp_path, "notes", "{}", "").verdict == "no-conflict"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from([*list(CLEAN_ROW)[:5], ""]), JOINTS, st.sampled_from(["zxqv", "鉛", "sztuczny", "≠"]))
def test_a_strange_word_is_never_cleared_and_always_printed(tmp_path_factory, column, joint, word):
    result = with_words(tmp_path_factory.getbasetemp(), column, joint, word)
    quoted = [each.text for each in result.not_understood]
    quoted += [each.sample.material for each in result.findings if each.outcome != "no-conflict"]
    assert result.verdict != "no-conflict" and word in " ".join(quoted)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(list(CLEAN_ROW)), JOINTS, st.sampled_from(["PR254", "titanium white", "F14C 1.2"]))
def test_something_late_is_never_cleared_in_any_cell(tmp_path_factory, column, joint, words):
    assert with_words(tmp_path_factory.getbasetemp(), column, joint, words).verdict != "no-conflict"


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
        check("y" * 2000 + ",paint", "chalk,paint", "x" * 2000 + ",paint")
    assert [problem.line for problem in raised.value.problems] == [2, 4]


def test_too_many_rows_are_refused(check):
    with pytest.raises(ProblemsFound, match="the limit is"):
        check(*["chalk,paint"] * (MAX_ROWS + 1))


@given(st.sampled_from(list(CATALOGUE.meanings.values())), st.integers(1300, 2020), st.integers(0, 200))
def test_a_later_claim_is_never_judged_worse(meaning, year, later):
    severity = ["no-conflict", "unknown", "predates-supply", "predates-invention"]
    sample = Sample(2, "name", "paint", "", "", "")
    first, second = (
        severity.index(
            judge(Mention("name", meaning), sample, "original", Claim(y, y, None), CATALOGUE).outcome
        )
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


@pytest.mark.parametrize(
    ("folder", "date", "verdict"),
    [
        ("materials/dendro", "1889", "conflict"),
        ("materials/mat-denial-spreads", "c. 1889", "conflict"),
        ("materials/mat-layer-later", "c. 1889", "conflict"),
        ("materials/mat-result-ignored", "c. 1889", "no-conflict"),
        ("materials/materials-formula", "1665", "no-conflict"),
        ("materials/materials-mount", "1879", "no-conflict"),
        ("reading/xlsx-second-sheet", "c. 1889", "conflict"),
    ],
)
def test_the_known_faults(shared, folder, date, verdict):
    (path,) = (shared / "faults" / folder).glob("materials.*")
    assert assess(path, parse_years(date), None).verdict == verdict


@pytest.mark.parametrize(
    ("site", "verdict"),
    [
        ("sky; titanum white", "not-tested"),
        ("sky (Irgalite blue)", "not-tested"),
        ("Teflon fibres in the sky", "not-tested"),
        ("Cadmus’s red cloak", "no-conflict"),
        ("blue robe of St Titus", "no-conflict"),
    ],
)
def test_an_unlisted_material_in_a_label_is_not_passed_over(check, site, verdict):
    assert check(f"lead white,paint,{site}", header="material,layer,site").verdict == verdict
