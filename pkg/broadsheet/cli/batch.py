"""Running the tasks, and writing what they give in the order of the inputs."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from broadsheet.cli.arguments import Settings
from broadsheet.cli.inputs import STANDARD_STREAM, Task, names_folder
from broadsheet.cli.outputs import Outputs
from broadsheet.cli.task import Outcome, perform
from broadsheet.cli.terminal import Terminal
from broadsheet.errors import BroadsheetError
from broadsheet.export.formats import FORMATS, STACKED_STEM, OutputFile, export_stacked
from broadsheet.jobs import process_pool

FILES_AHEAD = 16  # for each job: finished output waits in memory until its turn


def run(tasks: list[Task], output: str | None, settings: Settings, terminal: Terminal) -> int:
    outputs = Outputs([settings.template, *(task.path for task in tasks)])
    gathers = settings.stack or (settings.classify and tasks[0].target is not None)
    gathered, failures = [], 0
    for done, (task, outcome) in enumerate(_outcomes(tasks, settings, terminal), 1):
        if task.target is None:
            terminal.end_progress()
        for warning in outcome.warnings:
            terminal.warn(task.name, warning)
        if not gathers:
            _write(task, outcome, outputs, terminal)
        elif not outcome.error:
            gathered.append((task, outcome))
        if outcome.error:
            terminal.error(task.name, outcome.error)
            failures += 1
        if len(tasks) > 1 and task.target:
            terminal.progress(done, len(tasks), "file")
    terminal.end_progress()
    if len(tasks) > 1 and failures:
        terminal.note(f"{failures} of {len(tasks)} inputs failed.")
    try:
        if gathered:
            _write_joined(gathered, output, settings, outputs, terminal)
    except BroadsheetError as error:
        terminal.error(output or "standard output", str(error))
        return 1
    return int(failures > 0)


def _write(task: Task, outcome: Outcome, outputs: Outputs, terminal: Terminal) -> None:
    try:
        paths = outputs.deliver(outcome.files, task.stem, task.target, task.in_folder)
        for path, picture in outcome.pictures:
            outputs.write(path, picture)
    except BroadsheetError as error:
        outcome.error = str(error)
    else:
        if paths and (task.renamed if task.in_folder else len(paths) > 1):
            terminal.note(f"{task.name}: written as {_listed(paths)}")


def _write_joined(
    gathered: list[tuple[Task, Outcome]], output: str | None, settings: Settings, outputs: Outputs, terminal: Terminal
) -> None:
    stem = STACKED_STEM if settings.stack else "classification"
    target = None if output is None or output == STANDARD_STREAM else Path(output)
    if output and target and names_folder(output):
        target /= stem + FORMATS[settings.format].suffix
    if settings.stack:
        files = export_stacked([(_source_name(task), outcome.tables) for task, outcome in gathered], settings.format)
    else:
        files = [OutputFile(stem, b"".join(file.data for _, outcome in gathered for file in outcome.files))]
    paths = outputs.deliver(files, stem, target, in_folder=False)
    if len(paths) > 1:
        terminal.note(f"the tables have {len(paths)} different headers, and were written as {_listed(paths)}")


def _source_name(task: Task) -> str:
    """The file's name, with as much of its path as tells it from the others."""
    return task.name if task.renamed or not task.path else Path(task.stem).with_name(task.path.name).as_posix()


def _listed(paths: list[Path]) -> str:
    return str(paths[0]) if len(paths) == 1 else f"{paths[0]} to {paths[-1].name}"


def _outcomes(tasks: list[Task], settings: Settings, terminal: Terminal) -> Iterator[tuple[Task, Outcome]]:
    """Whole files go to the workers. A file that outweighs a worker's share has its pages shared instead."""
    share = sum(map(_size, tasks)) / settings.jobs

    def runs_here(task: Task) -> bool:
        return len(tasks) == 1 or settings.jobs == 1 or not 0 < _size(task) <= share

    for here, group in groupby(tasks, runs_here):
        if here:
            progress = terminal.progress if len(tasks) == 1 else None
            yield from ((task, perform(task, settings, settings.jobs, progress)) for task in group)
        else:
            yield from _in_workers(deque(group), settings)


def _size(task: Task) -> int:
    return os.path.getsize(task.path) if task.path and os.path.isfile(task.path) else 0


def _in_workers(waiting: deque[Task], settings: Settings) -> Iterator[tuple[Task, Outcome]]:
    from concurrent.futures import BrokenExecutor

    while waiting:
        try:
            yield from _drain(waiting, settings)
        except BrokenExecutor:  # a dead worker takes the pool with it: see whether the next file kills one alone
            task = waiting.popleft()
            try:
                yield from _drain(deque([task]), settings)
            except BrokenExecutor:
                yield task, Outcome(error="The process converting it ended early, perhaps for lack of memory.")


def _drain(waiting: deque[Task], settings: Settings) -> Iterator[tuple[Task, Outcome]]:
    """A task leaves `waiting` only with its outcome."""
    with process_pool(min(settings.jobs, len(waiting))) as pool:
        futures = (pool.submit(perform, task, settings) for task in list(waiting))
        running = deque(islice(futures, FILES_AHEAD * settings.jobs))
        while running:
            outcome = running.popleft().result()
            yield waiting.popleft(), outcome
            running.extend(islice(futures, 1))
