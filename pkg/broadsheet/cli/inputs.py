"""From the names on the command line to tasks: what to read, and where its output goes."""

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from broadsheet.cli.arguments import Settings
from broadsheet.errors import OptionError
from broadsheet.export.formats import FORMATS
from broadsheet.export.safety import unique_names

STANDARD_STREAM = "-"


@dataclass(frozen=True, slots=True)
class Task:
    name: str  # as shown to the user
    path: Path | None  # None for standard input
    stem: str  # unique in the batch, with the folders below the one that was searched
    target: Path | None = None  # None for standard output
    in_folder: bool = False  # we chose the target's name
    renamed: bool = False
    problem: str = ""  # why it fails before it starts


def plan_tasks(names: Sequence[str], output: str | None, settings: Settings) -> list[Task]:
    tasks = _distinct([task for name in names for match in _expanded(name) for task in _tasks_of(match)])
    stems = unique_names(task.stem for task in tasks)
    tasks = [replace(task, stem=stem, renamed=stem != task.stem) for task, stem in zip(tasks, stems, strict=True)]
    several = len(tasks) > 1 or len(names) > 1 or os.path.isdir(names[0])
    joined = settings.classify or settings.stack
    if output in (None, STANDARD_STREAM):
        if several and not (joined or settings.format == "chunks"):
            raise OptionError("Several inputs need a folder for their output: add -o FOLDER.")
        if settings.format == "xlsx" and sys.stdout.isatty():
            raise OptionError("A workbook cannot be shown on a terminal: add -o FILE.xlsx.")
        return tasks
    assert output is not None
    if joined or not (several or names_folder(output)):
        _check_output_file(output, tasks)
        return [replace(task, target=Path(output)) for task in tasks]
    suffix = FORMATS[settings.format].suffix
    if not os.path.isdir(output) and (os.path.exists(output) or output.lower().endswith((suffix, ".pdf"))):
        raise OptionError(f"{output} is not a folder, which several inputs need. Tables can be joined with --stack.")
    return [replace(task, target=Path(output, task.stem + suffix), in_folder=True) for task in tasks]


def names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)


def identity(path: Path) -> object:
    """Equal for all the names of one file."""
    try:
        status = path.stat()
    except OSError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _check_output_file(output: str, tasks: list[Task]) -> None:
    if any(task.path and identity(task.path) == identity(Path(output)) for task in tasks):
        raise OptionError(f"{output} is an input, and would be overwritten.")
    if output.lower().endswith(".pdf"):  # as in: broadsheet -o *.pdf
        raise OptionError(f"The output is not a PDF, so it cannot be named {output}.")


def _expanded(name: str) -> list[str]:
    """The shells of Windows leave wildcards to the program."""
    return [name] if os.name != "nt" or os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _tasks_of(name: str) -> Iterator[Task]:
    if name == STANDARD_STREAM:
        yield Task("standard input", None, "stdin")
    elif os.path.isdir(name):
        yield from _search(name) or [Task(name, Path(name), Path(name).name, problem="The folder holds no PDFs.")]
    else:
        yield Task(name, Path(name), _stem(Path(name).name))


def _search(root: str) -> list[Task]:
    tasks = []

    def unreadable(error: OSError) -> None:
        tasks.append(Task(error.filename, Path(error.filename), "", problem=f"{error.strerror}."))

    for folder, subfolders, files in os.walk(root, onerror=unreadable):
        subfolders.sort()
        for file in sorted(files):
            path = Path(folder, file)
            # macOS leaves ._NAME.pdf beside NAME.pdf on foreign disks, and a pipe would wait for ever.
            if file.lower().endswith(".pdf") and not file.startswith("._") and not path.is_fifo():
                tasks.append(Task(str(path), path, _stem(path.relative_to(root).as_posix())))
    return tasks


def _stem(name: str) -> str:
    return name[:-4] if name.lower().endswith(".pdf") and Path(name[:-4] + "x").name != "x" else name


def _distinct(tasks: list[Task]) -> list[Task]:
    """A file that is named twice, or also lies in a named folder, is converted once."""
    firsts: dict[object, Task] = {}
    for task in tasks:
        firsts.setdefault(task.path and os.path.abspath(task.path), task)
    return list(firsts.values())
