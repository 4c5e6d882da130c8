"""`dossier share`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dossier.cli.output import PATH, force_option, json_option, report
from dossier.text import listed

if TYPE_CHECKING:
    from dossier.pipeline.bundle import Decision
    from dossier.pipeline.share import Shared

_REDACTION = (
    click.option("--show", multiple=True, metavar="PICTURE", help="Show this plate or picture whole."),
    click.option("--keep", multiple=True, metavar="WORDS", help="Let these words stand wherever they occur."),
    click.option("--owner", is_flag=True, help="Name the present owner, unless listed as confidential."),
    click.option("--contacts", is_flag=True, help="Keep addresses, e-mail addresses and telephone numbers."),
    click.option("--exhibits", is_flag=True, help="Keep the list of exhibits."),
    click.option("--backs", is_flag=True, help="Keep the plates that are named as the back or its labels."),
    click.option(
        "--case", type=PATH, metavar="FOLDER", help="The case, if it has moved away from its versions."
    ),
)


def redaction_options(function: Callable[..., None]) -> Callable[..., None]:
    """`--case`, and one option for each field of `Choices`."""
    for option in reversed(_REDACTION):
        function = option(function)
    return function


@click.command("share")
@click.argument("version", type=PATH)
@click.option("--to", "recipient", required=True, metavar="NAME", help="Whose name watermarks every page.")
@click.option("--out", type=PATH, required=True, metavar="FILE.pdf", help="The PDF to write.")
@click.option("--brief", is_flag=True, help="Write a short form, of at most four pages.")
@click.option("--bundle", is_flag=True, help="Bind in the exhibits, with an index and running page numbers.")
@click.option(
    "--include", multiple=True, metavar="EXHIBIT", help="Bind this exhibit, or `all`, whatever it may hold."
)
@click.option("--leave-out", multiple=True, metavar="EXHIBIT", help="Do not bind this exhibit.")
@redaction_options
@force_option
@json_option
def command(
    version: Path,
    recipient: str,
    out: Path,
    brief: bool,
    bundle: bool,
    include: tuple[str, ...],
    leave_out: tuple[str, ...],
    case: Path | None,
    force: bool,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Write a redacted copy for one recipient.

    It withholds the names now under `confidential` in case.toml, the present private owner, addresses,
    whatever may be money, and every picture that is not seen to show the painted front. The finished PDF is
    searched, and is not written if a listed name or something close to one remains. Each copy is logged in
    shares.jsonl, beside the version.

    Exhibits cannot be redacted. A bundle withholds each that holds any such words or cannot be searched, as
    a scan cannot, and says why. Read it, and bind it by its number or file name with --include.

    \b
    Example:
      dossier share my-case/dossiers/v2 --to "The Foundation" --out copy.pdf
      dossier share my-case/dossiers/v2 --to "The Foundation" --out copy.pdf --show xray.tif
      dossier share my-case/dossiers/v2 --to "The trustees" --out brief.pdf --brief
      dossier share my-case/dossiers/v2 --to "Counsel" --out bundle.pdf --bundle --include 3
    """
    if (include or leave_out) and not bundle:
        raise click.UsageError("--include and --leave-out are for a bundle. Give --bundle too.")
    from dossier.archive.redaction.copy import Choices
    from dossier.pipeline.bundle import Binding
    from dossier.pipeline.share import share

    binding = Binding(include, leave_out) if bundle else None
    shared = share(
        version, recipient, out, Choices(**chosen), brief=brief, bundle=binding, case=case, force=force
    )
    tell(shared, out, as_json)


def tell(shared: "Shared", out: Path, as_json: bool) -> None:
    """Print what was written, and what only the expert may know of it."""
    for warning in shared.warnings:
        click.echo(f"Warning: {warning}", err=True)
    logged = shared.logged
    form = {"report": "copy", "word": "Word copy"}.get(logged.form, logged.form)
    for_whom = f" for {logged.recipient}" if logged.recipient else ""
    lines = [f"Wrote a {form} of version {logged.version}{for_whom}: {out}"]
    lists = {
        "Its cover says what is withheld:": logged.withheld,
        "Taken for the present owner (--owner names them):": shared.owner,
        "Pictures left out (--show NAME shows one):": [
            f"{name}: {why}" for name, why in shared.left_out.items()
        ],
        "Figures withheld in case they are money (--keep WORDS keeps one):": [
            f"…{each}…" for each in shared.doubtful
        ],
        "Exhibits bound in, unredacted:": list(_exhibits(shared.exhibits, "bound")),
        "Exhibits withheld (read one, then bind it with --include NUMBER):": list(
            _exhibits(shared.exhibits, "withheld")
        ),
        "Exhibits that cannot be bound (save one as a plain PDF, and build again):": list(
            _exhibits(shared.exhibits, "cannot be bound")
        ),
    }
    for heading, items in lists.items():
        lines += [heading, *(f"  - {item}" for item in items)] if items else []
    lines.append(
        "Read the copy before you send it: a description can give an owner away, and so can a picture."
    )
    data = asdict(shared)
    report({"path": str(out), **data.pop("logged"), **data}, "\n".join(lines), as_json)


def _exhibits(decisions: Sequence["Decision"], outcome: str) -> Iterator[str]:
    for each in (each for each in decisions if each.outcome == outcome):
        remarks = list(each.reasons)
        remarks += [f"not carried over: {listed(each.lost)}"] if each.lost else []
        yield f"Exhibit {each.number}, {each.file}" + (f": {'; '.join(remarks)}" if remarks else "")
