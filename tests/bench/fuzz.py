"""Coverage-guided fuzzing of our own parsers. Needs `pip install atheris`.

Usage, from tests/: python -m bench.fuzz content|cmap|font [libFuzzer options, such as -max_total_time=60]
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["broadsheet"]):
    from support.mutations import parser_targets


def main(target, *options):
    check, seeds = parser_targets()[target]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=5", *options], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
