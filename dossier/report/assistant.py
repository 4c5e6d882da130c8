"""A second process that draws figures beside this one.

It only saves time. Whatever it fails to draw is drawn again here, where a fault gets its proper message.
`multiprocessing` would run a caller's script a second time, and import from the working folder, which may be
a stranger's case.
"""

import atexit
import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any

Files = dict[str, bytes]


class Assistant:
    """It ends when this process does, however that ends."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._started = self._thread.submit(_start)
        self._waiting: list[tuple[Future[Files | None], tuple[Any, ...]]] = []

    def export(self, *call: Any) -> Future[Files | None]:
        """What `figures.export.export` returns for these arguments, or None.

        The latest call goes first, so that the caller can cancel the earliest and draw those itself.
        """
        answer: Future[Files | None] = Future()
        self._waiting.append((answer, call))
        self._thread.submit(self._answer_latest)
        return answer

    def _answer_latest(self) -> None:
        answer, call = self._waiting.pop()
        if answer.set_running_or_notify_cancel():
            answer.set_result(self._ask(call))

    def _ask(self, call: tuple[Any, ...]) -> Files | None:
        with suppress(Exception):
            process = self._started.result()
            process.stdin.write(pickle.dumps(call))
            process.stdin.flush()
            return pickle.load(process.stdout)
        return None


def assistant() -> Assistant:
    """This process's own. It takes most of a second to get ready, so call early."""
    return _assistant_of(os.getpid())


@cache
def _assistant_of(_process: int) -> Assistant:
    return Assistant()


def _start() -> Any:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )
    atexit.register(process.communicate)
    atexit.register(process.kill)
    return process


def _serve() -> None:
    from dossier.report.figures.export import export, families

    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    families()
    while True:
        call, files = pickle.load(sys.stdin.buffer), None
        with suppress(Exception):
            files = export(*call)
        pickle.dump(files, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
