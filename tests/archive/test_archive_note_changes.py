import pytest
from hypothesis import given
from hypothesis import strategies as st

from dossier.archive.note_changes import QUOTING, discretion, note_changes
from dossier.archive.redaction.copy import Choices, Circumstances, redacted
from dossier.archive.redaction.cover import naming_marks
from tests.report.records import bare


def changes(old, new, may_quote=lambda _: True):
    found = note_changes({"opinion": old}, {"opinion": new}, may_quote)
    return [each.removeprefix("In the note “opinion”, ") for each in found]


def plain(**facts):
    return bare(**facts)[0].model_dump(mode="json")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("*Very* old. Good sky. Done.", "*Very* old. Poor sky. Done.", ["“Good sky.” now reads “Poor sky.”"]),
        ("First.", "First.\n\nHe wrote “no”.", ["“He wrote ‘no’.” was added."]),
        ("First.\n\n- One point", "First.", ["“One point” was removed."]),
        ("Ask Mr. Z. Roe at St. Ives.", "Ask.", ["“Ask Mr. Z. Roe at St. Ives.” now reads “Ask.”"]),
        ("One\nline.", "One **line**.", ["the words are the same; its layout, emphasis or marks changed."]),
        ("| Price |\n| - |\n| 40 |", "| Price |\n| - |\n| 50 |", ["a table was changed."]),
        ("![Sky](notes/opinion-1.jpg)", "word " * 200, ["a picture gave way to a passage."]),
        ("The same.", "The same.", []),
    ],
)
def test_a_change_is_quoted_in_whole_sentences(old, new, said):
    assert changes(old, new) == said


def test_a_section_is_followed_by_its_title_when_another_is_put_before_it():
    label = "# The label\n\nSee [[notes/section-{0}-1.jpg]]{1}\n\n![It](notes/section-{0}-1.jpg)".format
    old = {"section-1": label(1, ".")}

    def said(new):
        return list(note_changes(old, new, lambda _: True))

    assert said({"section-1": "# A visit\n\nI went.", "section-2": label(2, ".")}) == []
    assert said({"section-1": "# A visit", "section-2": label(2, " again.")}) == [
        "In the note “The label”, “See [a figure].” now reads “See [a figure] again.”"
    ]
    assert said({"section-1": label(1, ".").replace("label", "stamp")}) == [
        "In the note “The stamp”, “The label” now reads “The stamp”."
    ]


def test_a_rewritten_note_gives_a_short_list():
    said = changes(*("\n\n".join(f"{word} {n}." for n in range(40)) for word in ("Old", "New")))
    assert (len(said), said[-1]) == (13, "28 further passages changed.")


@pytest.mark.parametrize(
    ("before", "after", "others"),
    [
        ({"addressee": "Client A"}, {"addressee": "Client B"}, []),
        ({"case_reference": "A-1"}, {"case_reference": "B-7"}, []),
        ({"confidential": ["Ida Other"]}, {}, []),
        ({}, {"confidential": ["Zoë Quillfeather"]}, []),
        ({}, {}, [{"confidential": ["Zoë Quillfeather"]}]),
    ],
)
@pytest.mark.parametrize("old", ["# On Quillfeather\n\n{}", "Ms Quill*feather* called. {}"])
def test_earlier_words_stay_from_another_client_and_from_under_a_name(before, after, others, old):
    notes = old.format("She owes money."), old.format("It is sound.")
    assert "owes" in changes(*notes, discretion(plain(), plain(), []))[0]
    may_quote = discretion(plain(**before), plain(**after), [plain(**each) for each in others])
    assert changes(*notes, may_quote) == ["a passage now reads “It is sound.”"]


def test_a_copy_quotes_only_what_it_prints_in_the_note():
    old = "It was stolen.\n\nKept.\n\nShe is in debt."
    new = "Quillfeather paid $900 for it.\n\nKept."
    record, pictures = bare({"opinion": new}, confidential=["Zoë Quillfeather"])
    said = tuple(note_changes({"opinion": old}, record.notes, lambda _: True))
    record = record.model_copy(update={"version": 2, "changes": said})
    copy = redacted(record, pictures, Circumstances(), Choices()).record
    assert copy.changes == (
        "In the note “opinion”, [words withheld] now reads “[name withheld] paid [price withheld] for it.”",
        "In the note “opinion”, [words withheld] was removed.",
    )
    assert "what the change list quotes" in naming_marks(copy.withheld, " ".join(copy.changes))[0]


_NOTES = st.lists(st.sampled_from(["“", "”", " now reads ", " was added.", "Word. ", "\n\n", "# ", "`", "|"]))


@given(_NOTES, _NOTES)
def test_no_wording_can_pass_for_another_part_of_the_sentence(old, new):
    for change in note_changes({"a": "SECRET " + "".join(old)}, {"a": "".join(new)}, lambda _: True):
        if "SECRET" in change:
            parts = QUOTING.fullmatch(change)
            assert parts["first"].startswith("“") and "SECRET" in parts["first"]
            assert parts["verb"] != "was added"
