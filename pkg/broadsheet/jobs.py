"""Sharing the pages of one file between processes."""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from broadsheet.errors import BroadsheetError, OptionError
from broadsheet.model.page import Page

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

# Pages are many small objects that all survive, so frequent collections would only walk over them.
ALLOCATIONS_PER_COLLECTION = 200_000
CACHED_OBJECTS = 20_000  # about as many as the processor keeps at hand
NEVER = 1 << 30
LARGEST_SHARE = 12  # pages: enough to hide the cost of a message, and few enough to fit in the pipe
PIPE_BYTES = 1 << 20  # the most that Linux allows by default
SHARES_AHEAD = 3  # for each worker, so that it has work while this process is busy with a page

_analyser: Callable[[int], Page]


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Walk over each new object once, while it is still in the processor's cache."""
    before = gc.get_threshold()
    if not (gc.isenabled() and 0 < before[0] < CACHED_OBJECTS):
        yield
        return
    if gc.get_count()[1] > before[1]:
        gc.collect(1)  # it was put off by the last conversion, whose pages are probably gone by now
    gc.set_threshold(CACHED_OBJECTS, NEVER)
    try:
        yield
    finally:
        if gc.get_count()[0] > before[0]:
            gc.collect(0)  # left to itself, the collector would take the older objects too
        gc.set_threshold(*before)


def own_the_process() -> None:
    """For a process that only converts: what it has imported never becomes garbage, and pages make no cycles."""
    gc.freeze()
    gc.set_threshold(25 * ALLOCATIONS_PER_COLLECTION)


def share_pages(
    analyser: Callable[[int], Page], numbers: Sequence[int], jobs: int, progress: Callable[[int, int], None] | None
) -> Generator[Page, None, None]:
    """The analysed pages, in any order."""
    for done, page in enumerate(_analysed(analyser, numbers, jobs), 1):
        if progress:
            progress(done, len(numbers))
        yield page


def _analysed(analyser: Callable[[int], Page], numbers: Sequence[int], jobs: int) -> Iterator[Page]:
    """This process is one of the jobs, since its pages need not travel."""
    if not isinstance(jobs, int) or jobs < 1:
        raise OptionError(f"jobs must be a whole number from 1, not {jobs!r}.")
    jobs = min(jobs, len(numbers))
    if jobs <= 1:
        yield from map(analyser, numbers)
        return
    from concurrent.futures import BrokenExecutor

    try:
        with process_pool(jobs - 1, analyser) as pool:
            yield from _alongside(pool, analyser, deque(numbers), jobs)
    except BrokenExecutor as error:
        raise BroadsheetError("A worker process ended early, perhaps for lack of memory.") from error


def _alongside(
    pool: "ProcessPoolExecutor", analyser: Callable[[int], Page], waiting: deque[int], jobs: int
) -> Iterator[Page]:
    lent: set[Future[list[bytes]]] = set()
    while waiting:
        # Towards the end, shares shrink and fewer are lent ahead, so that all finish together.
        while len(lent) < min(SHARES_AHEAD, len(waiting) - 1) * (jobs - 1) and len(waiting) > 1:
            size = min(max(len(waiting) // (2 * SHARES_AHEAD * jobs), 1), LARGEST_SHARE)
            lent.add(pool.submit(_analyse, [waiting.pop() for _ in range(size)]))
        yield analyser(waiting.popleft())
        for share in [share for share in lent if share.done()]:
            lent.remove(share)
            yield from map(pickle.loads, share.result())
    for share in lent:
        yield from map(pickle.loads, share.result())


@contextmanager
def process_pool(jobs: int, analyser: Callable[[int], Page] | None = None) -> Iterator["ProcessPoolExecutor"]:
    """A pool that drops its waiting work when the caller gives up."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import, and absent in the browser

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(analyser,))
    try:
        _widen_pipe(pool)
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _widen_pipe(pool: Any) -> None:
    """Otherwise a worker stops after every 64 KB of a result, until this busy process has read it."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError, AttributeError):  # the pipe has no public name, and a narrow one is only slower
            fcntl.fcntl(pool._result_queue._reader, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _start_worker(analyser: Callable[[int], Page] | None) -> None:
    import signal
    from threading import Thread

    global _analyser
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, end at once and without a traceback
    Thread(target=_end_with_parent, daemon=True).start()
    own_the_process()
    if analyser:
        _analyser = analyser


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a parent that was killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _analyse(numbers: list[int]) -> list[bytes]:
    """Each page is pickled and freed at once, so the next one reuses its place in the processor's cache."""
    return [pickle.dumps(_analyser(number), pickle.HIGHEST_PROTOCOL) for number in numbers]
