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
    taken = [{name: measure() for name, measure in contenders.items()} for _ in range(rounds)]
    return {name: median(turn[name] for turn in taken) for name in contenders}


def python(*arguments):
    """The output of a new interpreter."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=_ENVIRONMENT, stdout=subprocess.PIPE, check=True).stdout


def print_table(title, header, rows):
    print(f"\n{title}\n")
    rows = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for first, *rest in rows:
        print("|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]), "|", flush=True)
