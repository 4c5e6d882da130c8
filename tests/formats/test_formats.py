"""Every release must open the stored examples, which write_examples.py made from a simulated case."""

import json
import shutil

import numpy as np
import pytest

from dossier.archive.diff import diff_versions
from dossier.archive.history import history_after
from dossier.archive.records import plain_record, typed_record
from dossier.archive.series import version_in
from dossier.case.settings import read_settings
from dossier.errors import DossierError
from dossier.imaging.pictures import to_jpeg, to_png
from dossier.pipeline.model_file import read_model
from dossier.report.render import render
from tests.formats.write_examples import FORMATS, HERE, SCHEMAS, schema_of


@pytest.fixture(params=sorted(HERE.glob("*.zip")), ids=lambda path: path.stem)
def example(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def test_a_stored_record_opens_and_renders(example):
    version = version_in(example, 2)
    record = typed_record(version.read("record.json"))
    assert (record.version, record.case.artist, record.simulated) == (2, "Simulated Hand A", True)
    pixels = np.full((48, 62, 3), 128, np.uint8)
    stand_ins = {"jpg": to_jpeg(pixels, 62), "png": to_png(pixels)}
    rendered = render(record, version.manifest.under("pictures/", lambda name: stand_ins[name[-3:]]))
    assert f"{record.signature.matching_factor:.2f}" in rendered.html


def test_a_stored_series_can_be_continued(example):
    first, second = version_in(example, 1), version_in(example, 2)
    old, new = (plain_record(each.record_bytes()) for each in (first, second))
    assert second.manifest.previous == first.digest
    assert second.manifest.inputs.content_hash == new["content_hash"]
    assert [earlier.version for earlier in history_after(new)] == [1, 2]
    assert diff_versions(first, second) == ("The file “opinion.md” was changed.",)
    assert old["signature"] == new["signature"]


def test_a_stored_case_toml_opens(example):
    settings = read_settings(example / "case.toml")
    assert not settings.problems
    assert (settings.facts.dimensions, settings.facts.confidential) == ("48 x 62 cm", ("Collector C",))


def test_a_stored_model_opens(example):
    model = read_model(example / "model.safetensors")
    assert [work.by_artist for work in model.header.works] == [True] * 6 + [False] * 6
    assert model.header.learnt.signature.recipe == "default"
    assert all(len(arrays["features"]) for arrays in model.measured["signature"])


def test_a_record_of_a_later_format_is_refused():
    with pytest.raises(DossierError, match="format 99"):
        typed_record(b'{"format": 99}')


@pytest.mark.parametrize("name", FORMATS)
def test_the_documented_schema_has_every_field(name):
    def fields(schema):
        return sorted(sorted(each.get("properties", ())) for each in (schema, *schema["$defs"].values()))

    assert fields(json.loads((SCHEMAS / f"{name}.json").read_bytes())) == fields(schema_of(FORMATS[name]))
