"""The `dossier` command. Each module here is one subcommand: it parses, calls and prints."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from dossier.errors import DossierError


def _print_any_character() -> None:
    """Write UTF-8 to a file or a pipe, where Windows would use a code page that lacks most letters.

    A terminal keeps its encoding. What even so cannot be written, such as a broken file name, is escaped.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _skip_last_collection() -> None:
    """Not beside Triton, which would list its objects as leaks, nor WeasyPrint, which would leave files."""
    if not sys.modules.keys() & {"triton", "weasyprint"}:
        gc.freeze()


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        _print_any_character()
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name != "output")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return importlib.import_module(f"{__name__}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DossierError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dossier")
def main() -> None:
    """Turn a case folder into a versioned HTML and PDF authentication dossier.

    \b
    Example:
      dossier new my-case
      dossier check my-case
      dossier build my-case
    """
    # The libraries make millions of lasting objects; searching them for garbage is a tenth of a build.
    gc.set_threshold(3_000_000)
    atexit.register(_skip_last_collection)
