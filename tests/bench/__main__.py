"""Time Broadsheet beside pdf-inspector and LiteParse, natively and in the browser.

    cd tests && python -m bench --corpus FOLDER [PART...]

Each figure is a median over rounds in which the contenders take turns, with default options.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "pkg")]

from bench import inputs, native  # noqa: E402


def browser(sets, rounds):
    from bench.browser import run

    run(sets, rounds)


PARTS = {
    part.__name__: part
    for part in (native.library, native.command, native.operations, native.scaling, native.memory, browser)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--corpus", type=Path, default=Path("corpus"), help="holds the folders speed, articles and pages"
    )
    parser.add_argument("--inputs", default=",".join(inputs.NAMES), help="%(default)s")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    if unknown := (set(args.parts) - set(PARTS)) | (set(args.inputs.split(",")) - set(inputs.NAMES)):
        parser.error(f"there is no {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {args.rounds} rounds")
    with tempfile.TemporaryDirectory() as folder:
        sets = inputs.input_sets(args.corpus.resolve(), Path(folder), args.inputs.split(","))
        for name in args.parts or PARTS:
            PARTS[name](sets, args.rounds)


main()
