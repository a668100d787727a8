"""One converter in a new process, so that nothing is cached from an earlier run of a file.

python -m bench.contenders NAME FILE...

For each file it waits for a line of input, and prints the seconds from bytes in to Markdown out, and the peak MB.
"""

import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path


def _broadsheet(jobs=1):
    import broadsheet

    return lambda data: broadsheet.convert(data, jobs=jobs).markdown


def _pdf_inspector():
    import pdf_inspector

    return lambda data: pdf_inspector.process_pdf_bytes(data).markdown


def _liteparse():
    import liteparse

    parser = liteparse.LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)
    return lambda data: parser.parse(data).text


CONVERTERS = {
    "Broadsheet": _broadsheet,
    "two jobs": partial(_broadsheet, 2),
    "pdf-inspector": _pdf_inspector,
    "LiteParse": _liteparse,
}


def _peak_megabytes():
    """Linux only. The usual ru_maxrss would include the parent's peak."""
    with suppress(OSError):
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return float("nan")


if __name__ == "__main__":
    convert = CONVERTERS[sys.argv[1]]()
    files = [Path(name).read_bytes() for name in sys.argv[2:]]
    print("ready", flush=True)
    for data in files:
        sys.stdin.readline()
        start = time.perf_counter()
        convert(data)
        print(time.perf_counter() - start, _peak_megabytes(), flush=True)
    sys.stdin.read()  # exiting now would disturb the next contender
