"""Converts seeded mutations of small files. Each has to give a result or one of our own errors, and quickly.

Usage, from tests/: python -m bench.mutate [COUNT] [FIRST_SEED]
"""

import sys
import time
import traceback
from collections import Counter

from broadsheet import convert
from broadsheet.errors import BroadsheetError
from support.mutations import mutate, seed_files


def outcome(data):
    try:
        document = convert(data)
        for format in ("md", "json"):
            document.export(format)
    except BroadsheetError as error:
        return f"refused: {error.code}"
    if any("malformed" in notice.message for notice in document.warnings):
        return "converted, after an unforeseen fault in a page"
    return "converted, with warnings" if document.warnings else "converted"


def main(count=2000, first=0):
    files, outcomes, slowest = seed_files(), Counter(), 0.0
    for seed in range(first, first + count):
        data, start = mutate(files[seed % len(files)], seed), time.process_time()
        try:
            outcomes[outcome(data)] += 1
        except Exception:
            outcomes["traceback"] += 1
            print(f"seed {seed}: {traceback.format_exc(limit=-2)}")
        slowest = max(slowest, time.process_time() - start)
    for name, times in outcomes.most_common():
        print(f"{times:6} {name}")
    print(f"slowest: {slowest:.2f} s")
    return int("traceback" in outcomes)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
