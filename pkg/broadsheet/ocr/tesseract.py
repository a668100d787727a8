"""An installed Tesseract as the OCR engine."""

import os
import subprocess
from dataclasses import dataclass

from broadsheet.errors import BroadsheetError
from broadsheet.ocr.picture import as_pgm
from broadsheet.ocr.words import OcrWord, Picture, parse_tsv

TIME_LIMIT = 300  # seconds for one page


@dataclass(frozen=True, slots=True)
class Tesseract:
    language: str = "eng"  # such as "deu" or "eng+fra"
    command: str = "tesseract"

    def __call__(self, picture: Picture) -> list[OcrWord]:
        arguments = ["stdin", "stdout", "-l", self.language, "--psm", "3", "-c", "tessedit_create_tsv=1"]
        return parse_tsv(self._run(arguments, as_pgm(picture)))

    def languages(self) -> list[str]:
        """Those that are installed."""
        return self._run(["--list-langs"], b"").splitlines()[1:]

    def _run(self, arguments: list[str], data: bytes) -> str:
        environment = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its own threads cost more than they gain
        try:
            done = subprocess.run(
                [self.command, *arguments], input=data, capture_output=True, env=environment, timeout=TIME_LIMIT
            )
        except OSError as error:
            raise BroadsheetError(f"Tesseract cannot be started: {error.strerror}.") from error
        except subprocess.TimeoutExpired as error:
            raise BroadsheetError(f"Tesseract took more than {TIME_LIMIT} seconds.") from error
        if done.returncode:
            raise BroadsheetError(f"Tesseract failed: {' '.join(done.stderr.decode(errors='replace').split())}")
        return done.stdout.decode(errors="replace")
