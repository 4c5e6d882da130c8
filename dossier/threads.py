"""Work on several threads, with results in order and memory bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
THREADS = min(CORES, 4)
"""For tasks that each hold a whole image or a whole fit in memory."""


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """`items`, so many at a time."""
    source = iter(items)
    return iter(lambda: list(islice(source, size)), [])


def in_order(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int,
    initializer: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """Like `ThreadPoolExecutor.map`, but items are drawn only a few ahead of the results."""
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads, initializer=initializer) as pool:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)


@contextmanager
def serial_algebra() -> Iterator[None]:
    """Keep each matrix product on one core.

    Our matrices are many and small. NumPy's and SciPy's own threads wait for each other by spinning, which
    makes a validation ten times slower on a busy machine; and their sums depend on the number of cores.
    """
    import scipy.linalg  # noqa: F401 (its library must be loaded to be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield
