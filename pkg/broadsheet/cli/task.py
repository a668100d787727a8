"""One input, from its bytes to the bytes of its output. This may run in a worker process."""

import gc
import logging
import os
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from broadsheet.cli.arguments import Settings
from broadsheet.cli.inputs import Task
from broadsheet.cli.terminal import harmless
from broadsheet.document import Document
from broadsheet.errors import BroadsheetError, PasswordError
from broadsheet.export.figures import figure_places, image_links
from broadsheet.export.formats import OutputFile, export
from broadsheet.export.json import json_line
from broadsheet.model.content import Notice
from broadsheet.model.table import Table
from broadsheet.page_ranges import name_pages
from broadsheet.pdf.classify import Classification, classify
from broadsheet.pdf.container import read_source
from broadsheet.pipeline import convert
from broadsheet.render import Renderer

WARNINGS_OF_A_KIND = 5  # more are summed up in one line

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Outcome:
    files: list[OutputFile] = field(default_factory=list)
    pictures: list[tuple[Path, bytes]] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)  # to be stacked
    warnings: list[str] = field(default_factory=list)
    error: str = ""


def perform(
    task: Task, settings: Settings, jobs: int = 1, progress: Callable[[int, int], None] | None = None
) -> Outcome:
    """Whatever goes wrong, it goes wrong for this input alone."""
    if task.problem:
        return Outcome(error=task.problem)
    gc.collect(1)  # a file that failed hangs on its traceback, and collections are otherwise rare
    log.debug("reading %s", task.name)
    try:
        data = read_source(task.path or sys.stdin.buffer)
        if settings.classify:
            verdict = _verdict(task.name, classify(data, settings.options.password), settings.format)
            return Outcome([OutputFile("", verdict.encode())])
        return _exported(
            convert(data, settings.options, jobs=jobs, ocr=settings.ocr, progress=progress), data, task, settings
        )
    except PasswordError as error:
        return Outcome(error=f"{error}{'' if settings.options.password else ' Give it with --password.'}")
    except BroadsheetError as error:
        return Outcome(error=str(error))
    except OSError as error:
        return Outcome(error=f"{error.strerror or error}.")
    except MemoryError:
        return Outcome(error="There is not enough memory to convert it.")
    except Exception as error:
        log.debug("failed", exc_info=True)
        return Outcome(error=f"Broadsheet failed on this file ({type(error).__name__}). --explain shows where.")


def _exported(document: Document, data: bytes, task: Task, settings: Settings) -> Outcome:
    outcome = Outcome(warnings=_warnings(document, settings))
    if settings.format in ("csv", "xlsx") and not document.tables:
        outcome.warnings.append("No tables were found.")
    if settings.stack:
        outcome.tables = document.tables
        return outcome
    links: dict[int, str] = {}
    if settings.images:
        try:
            links = _draw_figures(document, data, task, settings.images, outcome)
        except BroadsheetError as error:  # the text is still worth having
            outcome.error = f"The figures were not saved. {error}"
    outcome.files = export(document, document.options, settings.format, task.stem, links)
    return outcome


def _draw_figures(document: Document, data: bytes, task: Task, folder: Path, outcome: Outcome) -> dict[int, str]:
    seen_from = task.target.parent if task.target else Path()
    places = figure_places(document, "", f"{task.stem}-")
    if places:
        pictures = Renderer(data, document.options.password).figures(document, places)
        outcome.pictures = [(folder / place.path, picture) for place, picture in zip(places, pictures, strict=True)]
    return {
        block: Path(os.path.relpath(folder / path, seen_from)).as_posix() for block, path in image_links(places).items()
    }


def _warnings(document: Document, settings: Settings) -> list[str]:
    kinds: dict[str, list[Notice]] = defaultdict(list)
    for notice in document.warnings:
        if notice.code != "needs-ocr":
            kinds[notice.code].append(notice)
    lines = []
    for code, notices in kinds.items():
        lines += [notice.message for notice in notices[:WARNINGS_OF_A_KIND]]
        if rest := notices[WARNINGS_OF_A_KIND:]:
            pages = [notice.page for notice in rest if notice.page]
            lines.append(f"{len(rest)} more of this kind ({code}){f', on {name_pages(pages)}' * bool(pages)}.")
    if read := [page.number for page in document.pages if page.source == "ocr"]:
        lines.append(f"OCR was used on {name_pages(read)}.")
    if unread := [page.number for page in document.pages if page.needs_ocr and page.source != "ocr"]:
        lines.append(f"Could not read {name_pages(unread)} without OCR. {settings.ocr_advice}".strip())
    return lines


def _verdict(name: str, found: Classification, format: str) -> str:
    if format == "json":
        return json_line({"file": name, **asdict(found)})
    reasons = defaultdict(list)
    for page, reason in found.needs_ocr.items():
        reasons[reason].append(page)
    sample = f", {len(found.pages_sampled)} sampled" if len(found.pages_sampled) < found.page_count else ""
    pages = f"{found.page_count} page{'s' * (found.page_count != 1)}{sample}"
    needs = "".join(f"; OCR needed on {name_pages(numbers)} ({why})" for why, numbers in reasons.items())
    return harmless(f"{name}: {found.kind}, confidence {found.confidence:.2f}, {pages}{needs}") + "\n"
