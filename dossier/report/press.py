"""Typesetting in a second process. WeasyPrint is pure Python, so in a thread it would hold up all else.

`multiprocessing` would run the caller's script again, and import from whatever folder is current.
"""

import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections import defaultdict
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import cast

from dossier.errors import DossierError
from dossier.report.assets import Assets

_IDLE: dict[int, list[subprocess.Popen[bytes]]] = defaultdict(list)
"""By the process that started them, since a forked copy of it must not share their pipes."""


def warm_up() -> None:
    """Have a press load its libraries while this process does other work. It ends when this one does."""
    with suppress(OSError):  # There may be nothing to typeset. If there is, the failure is said then.
        _IDLE[os.getpid()].append(_take())


def typeset_apart(html: str, assets: Assets) -> bytes:
    """What `pdf.typeset` gives or raises. A press is used again only once it has answered in full."""
    press = _take()
    assert press.stdin and press.stdout
    try:
        pickle.dump((html, assets), press.stdin)
        press.stdin.flush()
        answer = pickle.load(press.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise DossierError(f"The PDF could not be typeset: its process ended with {press.wait()}.") from error
    _IDLE[os.getpid()].append(press)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _take() -> subprocess.Popen[bytes]:
    idle = _IDLE[os.getpid()]
    while idle:
        if (press := idle.pop()).poll() is None:
            return press
    same_modules = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": same_modules},
    )


def _serve() -> None:
    """Answer each page with its PDF, until no more can come."""
    gc.disable()  # Layout makes very many objects that all stay in use.
    pages, answers = cast(BufferedReader, sys.stdin.buffer), sys.stdout.buffer
    sys.stdout = sys.stderr
    from dossier.report.pdf import typeset
    from dossier.report.typesetter import load_typesetter

    with suppress(DossierError):  # Said again for each page, where it can be answered.
        load_typesetter()
    while pages.peek():
        try:
            answer: bytes | Exception = typeset(*pickle.load(pages))
        except DossierError as error:
            answer = error
        except Exception:
            answer = RuntimeError(f"The typesetter failed:\n{traceback.format_exc()}")
        pickle.dump(answer, answers)
        answers.flush()
        gc.collect()


if __name__ == "__main__":
    _serve()
