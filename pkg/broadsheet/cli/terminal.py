"""Messages and the progress bar, on standard error."""

import logging
import re
import sys
from typing import Any, Self

_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
BAR_DELAY = 0.3  # seconds: a quick job shows no bar


def harmless(text: str) -> str:
    """One line that cannot steer a terminal. File names and PDFs can hold anything."""
    return _STEERING.sub(lambda match: ascii(match[0])[1:-1], text)


class Terminal(logging.Handler):
    def __init__(self, *, quiet: bool, explain: bool) -> None:
        super().__init__()
        self.quiet, self.explain = quiet, explain
        self._shows_bar = sys.stderr.isatty() and not (quiet or explain)
        self._bar: Any = None

    def __enter__(self) -> Self:
        if self.explain:
            logging.getLogger("broadsheet").addHandler(self)
            logging.getLogger("broadsheet").setLevel(logging.DEBUG)
        return self

    def __exit__(self, *_: object) -> None:
        self.end_progress()
        if self.explain:
            logging.getLogger("broadsheet").removeHandler(self)
            logging.getLogger("broadsheet").setLevel(logging.NOTSET)

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).split("\n"):
            self._say(f"{record.name.removeprefix('broadsheet.')}: {line}")

    def error(self, name: str, message: str) -> None:
        self._say(f"broadsheet: {name}: {message}")

    def warn(self, name: str, message: str) -> None:
        if not self.quiet:
            self._say(f"broadsheet: {name}: warning: {message}")

    def note(self, message: str) -> None:
        if not self.quiet:
            self._say(f"broadsheet: {message}")

    def progress(self, done: int, total: int, unit: str = "page") -> None:
        if not self._shows_bar:
            return
        if self._bar is None:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # a thread must not be running when workers are forked
            self._bar = tqdm(total=total, unit=unit, leave=False, delay=BAR_DELAY)
        self._bar.update(done - self._bar.n)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def _say(self, line: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        print(harmless(line), file=sys.stderr)
