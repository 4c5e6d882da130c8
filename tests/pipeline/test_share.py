import io
import json
import re
import shutil
from dataclasses import dataclass
from typing import Literal

import pytest
from pypdf import PdfReader, PdfWriter

import dossier
from dossier.archive.redaction.copy import Choices, Circumstances, redacted
from dossier.archive.redaction.cover import MARKED_IN_PLACE, NOTHING_WITHHELD, naming_marks
from dossier.archive.redaction.found import any_phrase
from dossier.archive.redaction.leaks import leaks_in, pdf_texts
from dossier.archive.redaction.names import Names
from dossier.archive.redaction.redactor import Redactor
from dossier.archive.redaction.walk import Walk
from dossier.files import sha256
from tests.archive.cases import built_case, edit, run, spoil, verified, words_of, write_picture
from tests.report.records import with_signature

SECRETS = ("quillfeather", "zoe", "mble-oake", "4'750", "18,250")


@pytest.fixture
def case(tmp_path_factory):
    return built_case(tmp_path_factory)


def shared_words(version, out, *options):
    result = run("share", version, "--to", "Reader B", "--out", out, *options)
    assert result.exit_code == 0, result.output
    return words_of(out)


def test_a_copy_is_redacted_watermarked_and_logged(case, tmp_path):
    version, out = case / "dossiers/v2", tmp_path / "copy.pdf"
    original, words = words_of(version / "dossier.pdf"), shared_words(version, out)
    for secret in (*SECRETS, "receipt-17", "back-label"):
        assert secret in original
        assert secret not in words
    for kept in ("[owner withheld], 1970", "basel, 1932", "phthalocyanine blue", "plate 3. detail. withheld"):
        assert kept in words
    assert "the list of 2 exhibits is left out. plates 2 and 3 are left out." in words
    assert "in the text: names, the present owner, sums of money and names of files." in words
    assert verified(out)["intact"]
    assert all("Copy for Reader B" in page.extract_text() for page in PdfReader(out).pages)
    assert "copy for copy for" not in words
    (entry,) = map(json.loads, (case / "dossiers/shares.jsonl").read_text("utf-8").splitlines())
    assert (entry["version"], entry["recipient"], entry["sha256"]) == (2, "Reader B", sha256(out))
    assert str(tmp_path) not in json.dumps(entry)
    assert verified(case)["intact"]


def test_what_the_expert_lets_through_even_from_a_copy_of_the_version(case, tmp_path):
    version = shutil.copytree(case / "dossiers/v2", tmp_path / "received")
    words = shared_words(version, tmp_path / "copy.pdf", "--exhibits", "--backs", "--owner", "--show", "3")
    assert "receipt-17" in words
    assert "back-label" in words
    assert "detail_[name withheld]" in words and "gallery a, 1970" in words
    assert not [secret for secret in SECRETS if secret in words]


def test_names_that_were_listed_only_before_or_only_after(case, tmp_path):
    edit(case / "case.toml", '"Zoë Quillfeather"', '"Basel"')
    (case / "images/detail_quillfeather.jpg").unlink()
    third = dossier.build(case)
    assert "The image “images/detail_quillfeather.jpg” was removed." in third.record["changes"]
    assert "detail_quillfeather" not in shared_words(third.path, tmp_path / "third.pdf")
    assert "basel" not in shared_words(case / "dossiers/v1", tmp_path / "first.pdf")


def test_a_name_listed_after_the_build_goes_wherever_the_versions_lie(case, tmp_path):
    version = dossier.build(case, tmp_path / "elsewhere").path
    edit(case / "case.toml", '"Brämble-Oake"', '"Brämble-Oake", "Basel"')
    assert "basel" not in shared_words(version, tmp_path / "copy.pdf")
    edit(case / "case.toml", '"Basel"]', '"Basel]')
    assert "cannot be relied on" in run("share", version, "--to", "B", "--out", tmp_path / "a.pdf").stderr


def test_nothing_is_written_or_logged_if_something_close_to_a_name_remains(case, tmp_path):
    edit(case / "case.toml", '"Brämble-Oake"', '"Brämble-Oake", "Ida Phthalocyanide"')
    command = ("share", case / "dossiers/v2", "--to", "Reader B", "--out", tmp_path / "copy.pdf")
    assert re.search(
        "“phthalocyanine” on page \\d+, which is close to “Ida Phthalocyanide”", run(*command).stderr, re.I
    )
    assert not list(tmp_path.iterdir())
    assert not (case / "dossiers/shares.jsonl").exists()
    told = json.loads(run(*command, "--keep", "phthalocyanine", "--json").stdout)
    assert (told["owner"], list(told["left_out"])) == (
        ["Gallery A"],
        ["images/back-label.jpg", "images/detail_quillfeather.jpg"],
    )


def test_a_notes_picture_is_stored_with_the_version_and_withheld_from_a_copy(case, tmp_path):
    write_picture(case / "letter.jpg", 8)
    (case / "condition.md").write_text("![From Zoë Quillfeather](letter.jpg)", "utf-8")
    version = dossier.build(case).path
    assert (version / "pictures/notes/condition-1.jpg").exists()
    words = shared_words(version, tmp_path / "copy.pdf")
    assert "[picture withheld] figure 1. from [name withheld]" in words and "1 picture in the notes" in words


def test_other_refusals(case, tmp_path):
    version = case / "dossiers/v2"
    for recipient, out, words in (
        ("zoe quillfeather", tmp_path / "copy.pdf", "recipient’s name"),
        ("Gallery A", tmp_path / "copy.pdf", "give --owner"),
        (" ", tmp_path / "copy.pdf", "is empty"),
        ("Reader B", tmp_path / "for_bramble_oake.pdf", "file’s name"),
        ("Reader B", version / "dossier.pdf", "must never change"),
    ):
        assert words in run("share", version, "--to", recipient, "--out", out).stderr
    assert "no single picture" in run("share", version, "--to", "B", "--out", "a.pdf", "--show", "9").stderr
    spoil(version / "record.json")
    assert "record.json is changed" in run("share", version, "--to", "B", "--out", tmp_path / "a.pdf").stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("place", ["bookmark", "title"])
def test_the_search_looks_beyond_the_pages(place):
    writer, pdf = PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    if place == "bookmark":
        writer.add_outline_item(title="ZOË QUILLFEATHER’S picture", page_number=0)
    else:
        writer.add_metadata({"/Title": "Zoe Quillfeather"})
    writer.write(pdf)
    leaks = leaks_in(pdf_texts(pdf.getvalue()), Names(["Zoë Quillfeather", "Collector C"]), any_phrase(()))
    assert leaks[0].words == "Zoë Quillfeather"


def test_redaction_reaches_every_field_and_changes_no_result():
    record, pictures = with_signature()
    known = Circumstances(listed_now=["Hand B", "draft", "Signature"])
    copy = redacted(record, pictures, known, Choices()).record
    assert "Hand B" in record.signature.background.validation.unseen_hands[0].artist
    assert "Hand B" not in copy.model_dump_json()
    assert copy.case.status == "draft"
    assert [(each.analysis, each.section) for each in copy.findings] == [
        (each.analysis, each.section) for each in record.findings
    ]
    untouched = redacted(record, pictures, Circumstances(), Choices(owner=True)).record
    assert untouched.model_copy(update={"withheld": ()}) == record


def test_no_copy_is_made_once_the_case_has_moved_away(case, tmp_path):
    version = (case / "dossiers").rename(tmp_path / "versions") / "v2"
    refused = run("share", version, "--to", "Reader B", "--out", tmp_path / "copy.pdf")
    assert refused.exit_code == 1 and "--case" in refused.stderr and not (tmp_path / "copy.pdf").exists()


def test_a_cover_names_only_the_marks_that_print():
    assert naming_marks([MARKED_IN_PLACE], "Sold for [price withheld].") == (
        "Where a mark stands in the text: sums of money.",
    )
    assert naming_marks([MARKED_IN_PLACE], "Sold.") == (NOTHING_WITHHELD,)


def test_a_field_that_is_added_later_is_redacted_too():
    @dataclass(frozen=True)
    class Sheet:
        rows: tuple[tuple[str, ...], ...]
        lines: tuple[str, ...]
        by_state: dict[Literal["read"], list[str]]
        fee: str
        place: str = "under “Price”"
        cell: str = "1950"

    sheet = Sheet(
        (("Year", "Price"), ("1950", "1875")), ("Year, Price", "1950, 1875", "1876"), {"read": ["Voss"]}, "90"
    )
    assert Walk(Redactor(Names(["Otto Voss"])), {}).through(sheet) == Sheet(
        (("Year", "Price"), ("1950", "[price withheld]")),
        ("Year, Price", "1950, [price withheld]", "[figure withheld]"),
        {"read": ["[name withheld]"]},
        "[price withheld]",
        cell="[price withheld]",
    )


@pytest.mark.parametrize("house", ["house", "../house"])
def test_a_copy_keeps_the_house_templates_as_they_were(case, tmp_path, house):
    (glossary := case / house / "sections/glossary.html").parent.mkdir(parents=True)
    glossary.write_text("<p>House words.</p>")
    edit(case / "case.toml", "simulated = true", f'simulated = true\nbrand.templates = "{house}"')
    version = dossier.build(case).path
    glossary.unlink()
    assert "house words." in shared_words(version, tmp_path / "copy.pdf")
