"""The second process that typesets."""

import io
import os
import subprocess
import sys

import pypdf
import pytest

from dossier.errors import DossierError
from dossier.report import press
from dossier.report.assets import Assets
from dossier.report.pdf import typeset


def page(words):
    return f'<html lang="en"><p>{words}'


def words_in(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def test_it_gives_the_bytes_that_this_process_would():
    assert press.typeset_apart(page("Wheat field"), Assets()) == typeset(page("Wheat field"), Assets())


def test_each_document_has_an_identifier_of_its_own():
    first, second = (
        pypdf.PdfReader(io.BytesIO(typeset(page(words), Assets())), strict=True).trailer["/ID"]
        for words in ("Wheat field", "Olive trees")
    )
    assert first[0] == first[1] != second[0] == second[1]


def test_a_complaint_comes_back_and_the_next_page_is_still_set():
    with pytest.raises(DossierError, match=r"could not be typeset.*colour"):
        press.typeset_apart(page('<b style="colour: red">Text'), Assets())
    assert words_in(press.typeset_apart(page("Next"), Assets())) == "Next"


def test_after_an_interruption_no_page_gets_the_answer_that_was_meant_for_another(monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(press.pickle, "load", interrupted)
        press.typeset_apart(page("One client"), Assets())
    assert words_in(press.typeset_apart(page("Another"), Assets())) == "Another"


def test_a_press_that_dies_at_work_is_an_error_and_is_replaced(monkeypatch):
    dying = press._take()
    with monkeypatch.context() as patched, pytest.raises(DossierError, match="its process ended"):
        patched.setattr(press, "_take", lambda: dying.kill() or dying)
        press.typeset_apart(page("Lost"), Assets())
    assert words_in(press.typeset_apart(page("Again"), Assets())) == "Again"


def test_a_plain_script_runs_once_and_no_module_is_taken_from_the_current_folder(tmp_path):
    (case := tmp_path / "case").mkdir()
    (case / "weasyprint.py").write_text("raise SystemExit")
    (script := tmp_path / "script.py").write_text(
        "from dossier.report.press import Assets, typeset_apart\n"
        f"print(typeset_apart({page('Text')!r}, Assets())[:4])\n"
    )
    ran = subprocess.run([sys.executable, script], cwd=case, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("b'%PDF'\n", "")


def test_a_command_that_typesets_leaves_no_temporary_files(tmp_path):
    with_font = page("Text<style>@font-face {font-family: Own; src: url(%s)}")
    script = (
        "from dossier.cli import main; main.callback()\n"
        "from dossier.report import fonts, pdf\n"
        "assets = pdf.Assets(); font = assets.url((fonts.FOLDER / 'SourceSerif4-It.ttf').read_bytes())\n"
        f"pdf.typeset({with_font!r} % font, assets)"
    )
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())
