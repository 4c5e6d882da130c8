import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from dossier.case.folder import read_case
from dossier.cli import main


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def fill(case, **values):
    text = (case / "case.toml").read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f'\n{key} = ""', f'\n{key} = "{value}"')
    (case / "case.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def case(tmp_path):
    folder = tmp_path / "case"
    assert run("new", folder).exit_code == 0
    fill(folder, title="Field", artist="Ann Painter", dimensions="20 x 30 cm", date="1889")
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8)).save(
        folder / "images/a.jpg"
    )
    return folder


@pytest.fixture
def references(case):
    folder = case.parent / "refs"
    folder.mkdir()
    for name in "abc":
        (folder / f"{name}.jpg").write_bytes((case / "images/a.jpg").read_bytes())
    fill(case, references="../refs")
    return folder / "works.csv"


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_a_new_case_asks_for_just_what_is_required(tmp_path):
    run("new", tmp_path / "a")
    result = run("check", tmp_path / "a", "--json")
    assert result.exit_code == 1
    assert [problem["message"].split()[0] for problem in json.loads(result.stdout)["problems"]] == [
        "title", "artist", "dimensions", "there"
    ]  # fmt: skip


def test_no_guidance_passes_for_the_experts_words(case):
    found = read_case(case)
    assert (found.notes, found.provenance, found.materials, found.warnings) == ({}, None, None, ())
    append(case / "opinion.md", "My own view.\n")
    assert read_case(case).notes == {"opinion": "My own view."}


def test_the_commented_options_are_real_keys(case):
    lines = (case / "case.toml").read_text(encoding="utf-8").splitlines()
    lines = [
        line[2:] if line.startswith("# [") or " = " in line else line
        for line in lines
        if line.startswith("# ")
    ]
    append(case / "case.toml", "\n".join(lines))
    messages = [problem["message"] for problem in json.loads(run("check", case, "--json").stdout)["problems"]]
    assert not [
        message for message in messages if "key" in message or "setting" in message or "form" in message
    ]


def test_new_overwrites_nothing(case, tmp_path):
    before = (case / "case.toml").read_bytes()
    assert run("new", case).exit_code == 1
    assert (case / "case.toml").read_bytes() == before
    (tmp_path / "client").mkdir()
    (tmp_path / "client/opinion.md").write_text("Mine.")
    assert run("new", tmp_path / "client").exit_code == 0
    assert (tmp_path / "client/opinion.md").read_text() == "Mine."


def test_json_holds_sizes_tiles_provenance_and_materials(case):
    append(case / "provenance.md", "The artist, 1889; private collection, Paris, 1890 until 1900.")
    append(case / "materials.csv", "titanium white (rutile),original paint,sky,XRF,\nunobtainium,ground,,,\n")
    result = run("check", case, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["height_cm"], found["width_cm"]) == (0, 20, 30)
    assert found["tiles"] == {"10": 6, "15": 2, "max": 1}
    assert [event["earliest"] for event in found["provenance"]["events"]] == [1889, 1890]
    assert [finding["outcome"] for finding in found["materials"]["findings"]] == [
        "predates-invention",
        "unknown",
    ]
    assert ("materials.csv", 6) in [(warning["file"], warning["line"]) for warning in found["warnings"]]


def test_one_run_lists_faults_of_every_kind(case, references):
    references.write_text("file,artist\na.jpg,Anne Painter\n")
    append(case / "case.toml", 'medum = "oil"\n')
    (case / "materials.csv").write_text("stuff,layer\nzinc white,paint\n")
    (case / "images/a.jpg").write_bytes((case / "images/a.jpg").read_bytes()[:9000])
    result = run("check", case)
    assert result.exit_code == 1
    for words in (
        "4 problems",
        "“medium”?",
        "images/a.jpg: the image is cut",
        "materials.csv, line 1",
        "“Anne Painter”?",
    ):
        assert words in result.stderr


def test_unfit_references_are_listed_and_not_fatal(case, references):
    references.write_text(
        "file,artist,dimensions\na.jpg,Ann Painter,20 x 30 cm\nb.jpg,Other,30 x 20 cm\nc.jpg,Other,\n"
    )
    result = run("check", case)
    assert result.exit_code == 0
    for words in (
        "refs/works.csv, line 3: b.jpg is left out",
        "line 4: 1 work has no size",
        "needs at least",
    ):
        assert words in result.stdout


def test_a_folder_that_is_no_case_gets_one_message(tmp_path):
    result = run("check", tmp_path)
    assert result.exit_code == 1 and "no case.toml" in result.stderr


def test_check_loads_no_heavy_library(case, references):
    references.write_text("file,artist\na.jpg,Ann Painter\n")
    code = "import sys, pathlib, dossier.pipeline.check as c; c.check(pathlib.Path(sys.argv[1]))"
    code += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, case], text=True).split()
    assert not {"torch", "sklearn", "scipy", "matplotlib", "numba", "weasyprint"}.intersection(loaded)


def test_a_shape_that_only_just_fits_gets_a_warning(case):
    assert "off the stated size" not in run("check", case).output
    Image.new("RGB", (300, 208)).save(case / "images/a.jpg")
    result = run("check", case)
    assert result.exit_code == 0 and "shape is 4.0% off the stated size" in result.output


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("materials.csv", "materials"),
        ("materials.xlsx", "materials"),
        ("extra_materials.csv", "materials"),
        ("provenance.txt", "provenance"),
        ("provenance.docx", "provenance"),
        ("provenance.xlsx", "provenance"),
    ],
)
def test_an_unreadable_file_is_neither_absent_nor_cleared(case, name, line):
    (case / "dating.csv").write_text("method,sample,earliest,latest\nradiocarbon,canvas,1803,1880\n")
    (case / name).write_bytes(b"%PDF-1.7\n")
    found = json.loads(run("check", case, "--json").stdout)
    assert [problem["file"] for problem in found["problems"]] == [name]
    assert found[line] == {"assessed": False, "reason": "It has a problem."}
