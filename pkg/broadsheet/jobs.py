"""Sharing the pages of one file between processes."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from broadsheet.errors import BroadsheetError, OptionError
from broadsheet.model.page import Page

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

# Pages are many small objects that all survive, so frequent collections would only walk over them.
ALLOCATIONS_PER_COLLECTION = 200_000
MAX_BATCH = 8  # pages: enough to hide the cost of a message, few enough to finish together
BATCHES_PER_JOB = 4

_analyser: Callable[[int], Page]


@contextmanager
def fewer_collections() -> Iterator[None]:
    before = gc.get_threshold()
    if not 0 < before[0] < ALLOCATIONS_PER_COLLECTION:
        yield
        return
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def own_the_process() -> None:
    """For a process that only converts: what it has imported never becomes garbage, and pages make no cycles."""
    gc.freeze()
    gc.set_threshold(25 * ALLOCATIONS_PER_COLLECTION)


def share_pages(analyser: Callable[[int], Page], numbers: Sequence[int], jobs: int) -> Iterator[Page]:
    """The analysed pages in order."""
    if not isinstance(jobs, int) or jobs < 1:
        raise OptionError(f"jobs must be a whole number from 1, not {jobs!r}.")
    jobs = min(jobs, len(numbers))
    if jobs <= 1:
        yield from map(analyser, numbers)
        return
    from concurrent.futures import BrokenExecutor

    batch = max(1, min(MAX_BATCH, len(numbers) // (jobs * BATCHES_PER_JOB)))
    try:
        with process_pool(jobs, analyser) as pool:
            yield from pool.map(_analyse, numbers, chunksize=batch)
    except BrokenExecutor as error:
        raise BroadsheetError("A worker process ended early, perhaps for lack of memory.") from error


@contextmanager
def process_pool(jobs: int, analyser: Callable[[int], Page] | None = None) -> Iterator["ProcessPoolExecutor"]:
    """A pool that drops its waiting work when the caller gives up."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import, and absent in the browser

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(analyser,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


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


def _analyse(number: int) -> Page:
    return _analyser(number)
