"""A firm's name, logo, colour and templates."""

import io

import numpy as np
import pypdf
import pytest

from dossier.errors import DossierError
from dossier.imaging.pictures import to_png
from dossier.report.overrides import read_overrides
from dossier.report.render import render
from tests.report.records import bare


def test_a_firm_sets_its_name_logo_colour_and_wording(tmp_path):
    (tmp_path / "sections").mkdir()
    (tmp_path / "sections/declaration.html").write_text(
        "{% call m.p() %}Erklärung zu {{ facts.title }}.{% endcall %}", encoding="utf-8"
    )
    (tmp_path / "brand.css").write_text("h1 { font-style: italic }")
    record, pictures = bare(brand={"name": "Example Studio", "colour": "#7a1f2b"})
    rendered = render(
        record,
        pictures | {"logo.png": to_png(np.zeros((20, 60, 3), np.uint8))},
        overrides=read_overrides(tmp_path),
    )
    for part in ("Logo of Example Studio", "#7a1f2b", "h1 { font-style: italic }", "Erklärung zu Study."):
        assert part in rendered.html
    text = "".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(rendered.pdf)).pages)
    assert "Erklärung zu Study." in text and "overriding duty" not in text


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\n{% if %}", r"sections/cover\.html, line 2"),
        ("\n\n{{ facts.titel }}", r"sections/cover\.html, line 3.*titel"),
        ("{{ facts.__class__.__mro__ }}", "unsafe"),
        ("{{ draw('style.textwrap') }}", "no figure"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, template, message):
    (tmp_path / "sections").mkdir()
    (tmp_path / "sections/cover.html").write_text(template)
    with pytest.raises(DossierError, match=message):
        render(*bare(), overrides=read_overrides(tmp_path))


def test_a_link_out_of_the_templates_is_not_followed(tmp_path):
    (tmp_path / "private.css").write_text("/* private */")
    (tmp_path / "house").mkdir()
    (tmp_path / "house/brand.css").symlink_to(tmp_path / "private.css")
    assert "/* private */" not in render(*bare(), overrides=read_overrides(tmp_path / "house")).html
