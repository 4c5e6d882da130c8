"""`dossier provenance`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dossier.cli.output import PATH, force_option, json_option, report
from dossier.text import listed

if TYPE_CHECKING:
    from dossier.analyses.provenance.result import Event, Provenance, Quotation


@click.command("provenance")
@click.argument("source", type=PATH)
@click.option("--write", is_flag=True, help="Write the reading beside the text, as a table to correct.")
@click.option("--out", type=PATH, help="Write that table to this .csv file instead.")
@click.option("--date", help="The claimed date, in place of the case's.")
@click.option("--artist", help="The claimed artist, in place of the case's.")
@force_option
@json_option
def command(
    source: Path,
    write: bool,
    out: Path | None,
    date: str | None,
    artist: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show how a provenance is read, and write the reading as a table to correct.

    SOURCE is a case folder, or one provenance file. In a case folder, provenance.csv takes precedence over
    the text beside it, and the dossier says so.

    \b
    Example:
      dossier provenance my-case
      dossier provenance my-case --write
      dossier provenance draft.docx --date "c. 1889"
    """
    from dossier.pipeline.provenance import read_provenance

    reading = read_provenance(source, date, artist)
    finding = reading.finding
    lines = [*_lines(reading.result), "", f"{finding.verdict}. {finding.text}"]
    written = reading.write_table(out, force) if write or out else None
    if written:
        lines += [
            "",
            f"Wrote {written}. As provenance.csv in a case folder, it is read in place of the text.",
        ]
    verdict = {"verdict": finding.verdict, "finding": asdict(finding)}
    report(
        {**asdict(reading.result), **verdict, "written": written and str(written)}, "\n".join(lines), as_json
    )


def _lines(result: "Provenance") -> Iterator[str]:
    if result.superseded:
        yield f"Read from {result.source}, which takes precedence over {result.superseded}.\n"
    for number, event in enumerate(result.events, 1):
        yield f"{number:>3}  {event.text}"
        yield f"       {'; '.join(_reading(event))}"
    for number, shown in enumerate(result.exhibitions, 1):
        yield f"{f'E{number}':>3}  {shown.text}"
        yield f"       exhibited: {shown.years.first}" + (
            f"; lent by entry {shown.entry}" if shown.entry else ""
        )
    yield ""
    for flag in result.flags:
        yield flag.message
        if flag.quoted:
            yield f"       {_words(flag.quoted)}"
        yield from (f"       {name.name}: {name.about} ({name.source})" for name in flag.listed)
    if not result.flags:
        yield "No flags."
    yield from (f"Not understood: {_words(note)}" for note in result.unclear_notes)
    yield from (f"Not read: {part.name}" for part in result.unread_parts)
    yield from (f"Not read: {hidden}" for hidden in result.hidden)


def _words(quoted: "Quotation") -> str:
    return ", ".join(f"“{words}”" for words in quoted.marked)


def _reading(event: "Event") -> Iterator[str]:
    yield event.role if event.certain else f"possible {event.role}"
    if event.holder and event.role != "sale":
        yield f"holder: {event.holder}"
    if event.tenure != "plausible":
        yield f"for one life: {event.tenure}"
    if event.start.years:
        yield f"from: {event.start.in_words()}"
    if event.until:
        yield f"to: {event.until}"
    if event.transfer != "unstated":
        yield f"transfer: {event.transfer}"
    if event.unread:
        yield f"not read: {listed(event.unread)}"
    if event.exhibits:
        yield f"exhibits: {listed(event.exhibits)}"
