"""Contenders take turns, so that a change in the machine's load falls on all alike."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import broadsheet

# An installed package has its bytecode, so a checkout is timed with it too.
_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = {
    **os.environ,
    "PYTHONPATH": os.pathsep.join(str(Path(file).parents[1]) for file in (broadsheet.__file__, __file__)),
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": _BYTECODE.name,
}


def seconds(action, *arguments):
    gc.collect()
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def alternate(contenders, rounds):
    """The median of what each contender returns."""
    return medians([{name: measure() for name, measure in contenders.items()} for _ in range(rounds)])


def medians(rounds):
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


def start_python(*arguments):
    command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
    return subprocess.Popen(command, env=_ENVIRONMENT, stdin=pipe, stdout=pipe, text=True)


def python(*arguments):
    """The output of a new interpreter."""
    process = start_python(*arguments)
    output, _ = process.communicate()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return output


def print_table(title, header, rows):
    print(f"\n{title}\n")
    rows = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for first, *rest in rows:
        print("|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]), "|", flush=True)
