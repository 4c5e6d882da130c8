import json
import re
import shutil

import pytest
from pypdf import PdfReader
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

import dossier
from dossier.report.bundle import exhibit_pages
from dossier.report.stamp import stamp_place
from tests.archive.cases import assert_pdf_a, run, spoil, verified, words_of, write_case, write_picture
from tests.archive.exhibit_files import locked, pdf_of, words, writer_of, written


def laboratory_report():
    signing = words("Signature", y=200) + words("Place and date", 300, 180)
    writer = writer_of(words("The sample holds zinc white."), words("It is sound.") + signing)
    writer.pages[1].rotate(90)
    writer.add_metadata({"/Author": "Zoë Quillfeather", "/Title": "private-title"})
    writer.add_attachment("private.txt", b"private-attachment")
    script = {NameObject("/S"): NameObject("/JavaScript"), NameObject("/JS"): TextStringObject("private()")}
    writer.root_object[NameObject("/OpenAction")] = DictionaryObject(script)
    return written(writer)


@pytest.fixture(scope="module")
def version(tmp_path_factory):
    documents = write_case(tmp_path_factory.mktemp("bundle") / "case") / "documents"
    (documents / "Exhibit 1 report.pdf").write_bytes(laboratory_report())
    (documents / "Exhibit 2 divorce.pdf").write_bytes(pdf_of(words("To Zoë Quillfeather"), size=(200, 800)))
    write_picture(documents / "Exhibit 3 label.jpg", 5)
    (documents / "Exhibit 4 locked.pdf").write_bytes(locked(words("Locked"), "secret"))
    (documents.parent / "exhibits.csv").write_text(
        "file,description,date\n"
        "Exhibit 1 report.pdf,A test for Quillfeather; see Exhibit 2 divorce.pdf,3 May 2020\n"
        "Exhibit 2 divorce.pdf,The settlement,1999\n",
        encoding="utf-8",
    )
    (documents.parent / "condition.md").write_text("It was tested ([[Exhibit 1]]).")
    return dossier.build(documents.parent).path


def bundled(version, out, *options):
    result = run("share", version, "--to", "Counsel", "--out", out, "--bundle", "--json", *options)
    assert result.exit_code == 0, result.output
    return {each["number"]: each for each in json.loads(result.stdout)["exhibits"]}


@pytest.fixture(scope="module")
def bundle(version):
    return (out := version.parents[2] / "bundle.pdf"), bundled(version, out)


def test_only_what_is_known_to_be_free_of_secrets_is_bound(bundle):
    out, told = bundle
    outcomes = [each["outcome"] for each in told.values()]
    assert outcomes == ["bound", "withheld", "withheld", "cannot be bound", "bound", "bound"]
    assert "Zoë Quillfeather" in told["2"]["reasons"][0] and "cannot be searched" in told["3"]["reasons"][0]
    text = words_of(out)
    for kept in ("the sample holds zinc white", "simulated receipt", "it is encrypted", "1 attached file"):
        assert kept in text
    assert not [secret for secret in ("quillfeather", "mble-oake", "divorce", "18,250") if secret in text]
    assert verified(out)["intact"]


def test_the_index_bookmarks_and_page_numbers_agree(bundle):
    reader = PdfReader(bundle[0])
    texts = [page.extract_text() for page in reader.pages]
    assert all(f"Page {n} of {len(texts)}" in text for n, text in enumerate(texts, 1))
    assert all("Copy for Counsel" in text for text in texts)
    runs = exhibit_pages(reader)
    assert [len(pages) for pages in runs] == [2, 1, 1, 1, 1, 1]
    listed = re.findall(r"(?:pages?|Withheld|bound|afresh) (\d+)$", texts[0], re.MULTILINE)
    marks = [each for each in reader.outline if isinstance(each, dict) and re.match("Exhibit ", each.title)]
    starts = [pages.start for pages in runs]
    assert list(map(int, listed)) == [reader.get_destination_page_number(m) + 1 for m in marks] == starts
    turned = reader.pages[starts[0]].mediabox
    assert turned.width > turned.height


def test_a_bound_exhibit_is_described_and_its_citation_leads_to_it(bundle):
    reader = PdfReader(bundle[0])
    description = "A test for [name withheld]; see [Exhibit 2]"
    assert f"{description}, 3 May 2020" in " ".join(reader.pages[0].extract_text().split())
    assert f"Exhibit 1: {description}" in [each.title for each in reader.outline if isinstance(each, dict)]
    assert "settlement" not in words_of(bundle[0])
    citing = next(page for page in reader.pages if "It was tested" in page.extract_text())
    assert "bound-1" in [link.get_object().get("/Dest") for link in citing["/Annots"]]


def test_a_signature_goes_on_the_declaration_and_not_on_an_exhibit(bundle):
    page, _ = stamp_place(bundle[0].read_bytes())
    assert "adopt by signing" in PdfReader(bundle[0]).pages[page].extract_text()


def test_what_the_expert_includes_comes_without_script_attachment_or_metadata(version, tmp_path):
    out = tmp_path / "all.pdf"
    told = bundled(version, out, "--include", "all", "--leave-out", "receipt-17.txt")
    assert [told[number]["outcome"] for number in "236"] == ["bound", "bound", "left out"]
    assert "to zoe quillfeather" in words_of(out) and "simulated receipt" not in words_of(out)
    reader = PdfReader(out)
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    whole = out.read_bytes() + repr(objects).encode()
    assert not [
        trace for trace in (b"private", b"camera-owner", b"JavaScript", b"/Embedded") if trace in whole
    ]
    assert_pdf_a(out)


def test_refusals(version, tmp_path):
    command = ("--to", "Counsel", "--out", tmp_path / "a.pdf")
    assert run("share", version, *command, "--include", "2").exit_code == 2
    assert "names no single" in run("share", version, *command, "--bundle", "--include", "9").stderr
    assert "because it is encrypted" in run("share", version, *command, "--bundle", "--include", "4").stderr
    copy = shutil.copytree(version.parent, tmp_path / "dossiers")
    first = json.loads((version / "record.json").read_bytes())["exhibits"][0]
    spoil(copy / "store" / first["sha256"])
    spoilt = run("share", copy / "v1", *command, "--bundle", "--case", version.parents[1])
    assert "Exhibit 1 is changed or missing" in spoilt.stderr
    assert not (tmp_path / "a.pdf").exists()
