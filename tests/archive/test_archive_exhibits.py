import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader
from pypdf.annotations import FreeText, Link
from pypdf.generic import RectangleObject

from dossier.archive.exhibits.document import Leaf, Word
from dossier.archive.exhibits.legibility import reads_as_words
from dossier.archive.exhibits.read import read_document
from dossier.archive.redaction.exhibits import bars_to
from dossier.archive.redaction.found import any_phrase
from dossier.archive.redaction.names import Names
from dossier.archive.redaction.redactor import Redactor
from dossier.report.bundle import _placed
from dossier.report.text_layer import text_layer
from tests.archive.exhibit_files import locked, pdf_of, scan, words, writer_of, written

CLEAN = words("The sample holds zinc white, and was taken from the lower edge of the canvas.")
TABLE = "0.9 g 50 560 400 40 re f 0 G 50 560 400 40 re S 250 560 m 250 600 l S 0 g " + words("Zinc", 60, 575)
OUTLINES = "".join(f"{x} 400 m {x + 2} 412 {x + 5} 412 {x + 7} 400 c f " for x in range(60, 140, 9))


@pytest.fixture
def read(tmp_path):
    def document(content, name="exhibit.pdf"):
        (tmp_path / "stored").write_bytes(content)
        return read_document(tmp_path / "stored", name)

    return document


def annotated(annotation):
    writer = writer_of(CLEAN)
    writer.add_annotation(0, annotation)
    return written(writer)


def bars(document, **options):
    return " ".join(bars_to(document, Redactor(Names(["Zoë Quillfeather", "Ann White"]), **options)))


@pytest.mark.parametrize(
    "content",
    [
        pdf_of(CLEAN + TABLE, ""),
        locked(CLEAN, ""),
        annotated(Link(rect=(60, 690, 200, 715), url="https://example.org")),
    ],
    ids=["a table and a blank page", "locked against editing alone", "a link"],
)
def test_a_page_of_plain_print_is_cleared(read, content):
    assert bars(read(content)) == ""


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (scan(), "scan"),
        (scan("3 Tr " + CLEAN), "scan"),
        (pdf_of(CLEAN, CLEAN + OUTLINES), "page 2 has a drawing"),
        (pdf_of(words("Wkh vdpsoh krogv clqf zklwh, dqg zdv wdnhq iurp orzhu hgjh")), "does not read"),
        (annotated(FreeText(text="Seen", rect=(60, 500, 260, 550))), "comments"),
        (pdf_of(CLEAN).replace(b"startxref", b"startxerf"), "damaged"),
    ],
    ids=["scan", "scan with text", "outlines", "cipher", "comment", "repaired"],
)
def test_a_page_that_may_say_more_than_its_text_is_not(read, content, why):
    document = read(content)
    assert "cannot be searched" in bars(document) and why in bars(document)
    assert bars_to(document, Redactor(Names(()))), "with no name to seek, it may still hold a sum"


@pytest.mark.parametrize(
    "content",
    [
        words("For Mrs QUILLFEATHER"),
        words("For Zoe Quill-") + words("feather, with thanks", y=686),
        words("For Quilfeathor"),
        words("For Mrs White"),
        words("Quillfeather") + "55 695 120 16 re f",
        words("Quillfeather", x=900),
    ],
)
def test_a_name_is_found_however_it_stands(read, content):
    assert "on its page 2" in bars(read(pdf_of(CLEAN, content)))


@pytest.mark.parametrize(
    "secret", ["EUR 4.750,00", "38,500", "14 Fable Road", "ines@mail.example", "020 7946 0000"]
)
def test_whatever_a_report_would_lose_bars_an_exhibit(read, secret):
    letter = read(pdf_of(words(f"With our thanks, {secret}")))
    assert f"“{secret}” on its page 1" in bars(letter)
    assert bars(letter, kept=any_phrase([secret])) == ""


def test_the_gravest_bars_are_told_first(read):
    told = bars(read(b"Codes 4711, 4712; 4713; 4714. For Quillfeather", "a.txt"))
    assert told.startswith("holds the confidential name “Quillfeather”") and told.endswith("and 2 more")


@pytest.mark.parametrize(
    ("content", "name", "why"),
    [
        (locked(CLEAN, "secret"), "a.pdf", "encrypted"),
        (pdf_of(CLEAN)[:150], "a.PDF", "damaged"),
        (b"", "a.pdf", "damaged"),
        (b"\xff\xd8\xff", "a.jpg", "damaged"),
        (b"\0\1\2", "a.txt", "plain text"),
        (b"PK", "a.docx", "neither"),
    ],
    ids=["locked", "cut", "empty", "picture", "text", "word"],
)
def test_what_cannot_be_bound_says_why(read, content, name, why):
    assert why in read(content, name).unbindable


def test_only_the_words_that_show_are_carried(read):
    hidden = words("covered", y=650) + "55 646 90 15 re f 1 g " + words("white", y=600) + "0 g "
    writer = writer_of(words("Shown here") + hidden + words("cropped", y=100))
    writer.pages[0].cropbox = RectangleObject((0, 300, 595, 842))
    writer.add_attachment("terms.txt", b"terms")
    document = read(written(writer))
    (leaf,) = document.leaves()
    assert PdfReader(io.BytesIO(text_layer(leaf).pdf)).pages[0].extract_text().split() == ["Shown", "here"]
    assert document.lost == ("1 attached file",)


@pytest.mark.parametrize(
    ("rotation", "turns", "corner"), [(0, 0, (0, 0)), (90, 3, (1, 0)), (180, 2, (1, 1)), (270, 1, (0, 1))]
)
def test_a_turned_page_is_drawn_as_a_viewer_shows_it(read, rotation, turns, corner):
    (leaf,) = read(pdf_of(words("Top", 10, 270), size=(30 * 4, 300), rotation=rotation)).leaves()
    (word,) = leaf.words
    assert (leaf.width_px > leaf.height_px, word.turns) == (bool(rotation % 180), turns)
    assert (word.box[0] > leaf.width_px / 2, word.box[1] > leaf.height_px / 2) == corner


def test_every_page_of_a_fax_is_bound(read):
    file = io.BytesIO()
    Image.new("1", (40, 60)).save(file, "TIFF", save_all=True, append_images=[Image.new("1", (60, 40))])
    assert [leaf.width_px for leaf in read(file.getvalue(), "fax.tif").leaves()] == [40, 60]


def test_other_languages_read_as_words():
    assert reads_as_words("Die Probe enthält Zinkweiß und wurde am unteren Rand der Leinwand entnommen.")
    assert reads_as_words("\uf0b7 one point\n\uf0b7 another")
    assert not reads_as_words("\uf051\uf075\uf069\uf06c\uf06c wrote this")


@given(st.integers(1, 4200), st.integers(1, 4200), st.floats(5, 5000), st.sampled_from(["A4", "Letter"]))
def test_any_leaf_fits_its_page_and_keeps_its_shape(width, height, width_mm, paper):
    place = _placed(Leaf(b"", width, height, width_mm), paper)
    across, down = {"A4": (210, 297), "Letter": (215.9, 279.4)}[paper][:: -1 if place.is_landscape else 1]
    assert place.width_mm <= min(across - 24, width_mm) + 0.01 and place.height_mm <= down - 37
    assert place.height_mm * width == pytest.approx(place.width_mm * height, abs=0.01 * (width + height))


def test_the_text_layer_takes_any_script():
    leaf = Leaf(
        b"", 300, 100, 50, (Word("Чайкин", (0, 0, 90, 20), 0, " "), Word("北斎", (99, 0, 140, 20), 0))
    )
    assert PdfReader(io.BytesIO(text_layer(leaf).pdf)).pages[0].extract_text().split() == ["Чайкин", "北斎"]


def test_a_text_that_no_bundle_could_take_is_not_searched(read):
    document = read(b"A line.\n" * 60_060, "log.txt")
    assert (document.unbindable, document.texts) == ("it has 1,001 pages, and a bundle takes 1,000", ())
