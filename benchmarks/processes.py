"""Timing whole processes."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple


class Timed(NamedTuple):
    seconds: float
    gigabytes: float
    output: bytes
    cpu_seconds: float | None = None

    @property
    def shown(self):
        return f"{self.seconds:.{0 if self.seconds >= 100 else 1 if self.seconds >= 1 else 2}f}"


def python(*arguments):
    start = time.perf_counter()
    as_installed = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, env=as_installed
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, (arguments, output)
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Timed(time.perf_counter() - start, kilobytes * 1024 / 1e9, output, usage.ru_utime + usage.ru_stime)


def dossier(*arguments):
    return python("-m", "dossier", *arguments)


def apart(function, *arguments):
    """Make an input in another process, or this one's peak memory would count as its children's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()
