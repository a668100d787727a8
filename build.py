"""Build, serve, test or benchmark Broadsheet. Whatever a command needs is installed into the checkout."""

import argparse
import sys
from pathlib import Path

from builder.checks import run_benchmark, run_checks
from builder.dist import build_dist
from builder.server import PORT, serve
from builder.workspace import ROOT, BuildError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("command", nargs="?", default="build", choices=["build", "serve", "test", "bench"])
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where the build goes (default: dist)")
    parser.add_argument("--port", type=int, default=PORT, help="the port to serve on (default: %(default)s)")
    parser.add_argument(
        "--ocr-language",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a Tesseract .traineddata file to ship beside English; may be repeated",
    )
    arguments, others = parser.parse_known_args()
    if others and arguments.command != "bench":  # the benchmark has arguments of its own
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    out = arguments.out.resolve()
    try:
        build_dist(out, arguments.ocr_language)
        if arguments.command == "serve":
            serve(out / "site", arguments.port)
        elif arguments.command == "test":
            run_checks(out)
        elif arguments.command == "bench":
            run_benchmark(out, others)
    except BuildError as error:
        sys.exit(f"build.py: {error}")


if __name__ == "__main__":
    main()
