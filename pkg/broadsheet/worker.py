"""The calls that the web page makes to each of its workers. `web/src/engine/calls.ts` has their types.

A file has one home worker, which keeps its pages and assembles them. Others may analyse pages and pass them on.
"""

import gc
import json
import logging
import pickle
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from broadsheet import template
from broadsheet.document import Document
from broadsheet.errors import BroadsheetError
from broadsheet.export.delimited import to_tsv
from broadsheet.export.figures import figure_places, image_links
from broadsheet.export.formats import export, export_stacked
from broadsheet.export.html import table_to_html
from broadsheet.export.markdown import to_markdown
from broadsheet.export.safety import safe_stem
from broadsheet.export.view import VIEWS, document_view
from broadsheet.jobs import ALLOCATIONS_PER_COLLECTION
from broadsheet.model.content import PageContent
from broadsheet.model.page import Page
from broadsheet.ocr.scan import as_pgm, picture_scale, read_scan
from broadsheet.ocr.words import Picture
from broadsheet.options import Options
from broadsheet.page_ranges import select_pages
from broadsheet.pdf.file import PdfFile, open_pdf
from broadsheet.pdf.limits import FILE_BYTES
from broadsheet.pipeline import Analyser, analyse, assemble, document_from
from broadsheet.structure.assembly import Intake

Data = dict[str, Any]

NOT_READ_BY_ANALYSIS = {"pages", "password", "page_markers", "table_format", "chunk_size", "template_page_size"}

log = logging.getLogger(__name__)


@dataclass
class Job:
    pdf: PdfFile
    options: Options
    pages: dict[int, Page] = field(default_factory=dict)
    intake: Intake | None = None  # of those very pages, during the first run
    document: Document | None = None
    scans: dict[int, Generator[Picture, Any, PageContent]] = field(default_factory=dict)

    def keep(self, page: Page) -> None:
        if page.number in self.pages:
            self.intake = None
        self.pages[page.number] = page
        if self.intake:
            self.intake.add(page)

    def assembled(self, numbers: Sequence[int]) -> Document:
        return assemble(self.pdf.info, [self.pages[number] for number in numbers if number in self.pages], self.options)

    def so_far(self) -> Document:
        return self.document or self.assembled(list(self.pages))


_jobs: dict[int, Job] = {}
_calls: dict[str, Callable[..., Any]] = {}


def handle(request: str, attachments: Sequence[Any]) -> tuple[str, list[bytes]]:
    """Answer a call. Both ways it is JSON, in which {"$bytes": n} stands for the nth attachment."""
    attached: list[bytes] = []

    def attach(data: bytes) -> Data:
        attached.append(data)
        return {"$bytes": len(attached) - 1}

    def detach(value: Data) -> Any:
        return attachments[value["$bytes"]].to_bytes() if "$bytes" in value else value

    name, *arguments = json.loads(request, object_hook=detach)
    try:
        return json.dumps({"value": _calls[name](*arguments)}, default=attach, allow_nan=False), attached
    except BroadsheetError as error:
        return json.dumps({"code": error.code, "message": str(error)}), []
    except MemoryError:
        raise  # WebAssembly memory never shrinks, so the page replaces this worker
    except Exception as error:
        log.exception("%s failed", name)
        return json.dumps({"code": "error", "message": f"Broadsheet failed on this file ({type(error).__name__})."}), []


def _call(function: Callable[..., Any]) -> Callable[..., Any]:
    _calls[function.__name__] = function
    return function


def _pickled(value: object) -> bytes:
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)


@_call
def start() -> Data:
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    gc.enable()  # it is off during imports, which leave no garbage
    return {"defaults": template.options_to_data(Options()), "maxFileBytes": FILE_BYTES}


@_call
def warm_up(sample: bytes) -> None:
    """Load what conversions need and let the browser compile it, while the user is still choosing a file."""
    analyser = Analyser(sample)
    document = assemble(analyser.info, pickle.loads(_pickled(list(map(analyser, analyser.page_numbers)))))
    json.dumps([document.markdown, document_view(document)])


@_call
def rest() -> None:
    """Collect garbage while nobody waits, so that the next conversion need not."""
    gc.collect(1)


@_call
def open_file(job: int, data: bytes, settings: Data) -> None:
    options = template.options_from_data(settings)
    _jobs[job] = Job(open_pdf(data, options.password), options)


@_call
def close_file(job: int) -> None:
    _jobs.pop(job, None)


@_call
def plan(job: int, settings: Data) -> Data:
    """Take new options, keep the pages that they leave as they are, and name those still to analyse."""
    if job not in _jobs:
        raise BroadsheetError("The file is not open.")
    state, options = _jobs[job], template.options_from_data(settings)
    numbers = select_pages(options.pages, state.pdf.page_count)
    unchanged = _same_analysis(state.options, options)
    state.pages = {number: state.pages[number] for number in numbers if number in state.pages and unchanged(number)}
    state.options, state.intake = options, None if state.pages else Intake()
    state.scans.clear()  # the pictures of any OCR that was cancelled
    return {"pageCount": state.pdf.page_count, "missing": [number for number in numbers if number not in state.pages]}


def _same_analysis(old: Options, new: Options) -> Callable[[int], bool]:
    def corrections(options: Options, page: int) -> list[object]:
        return [each for each in options.corrections if each.page in (None, page)]

    names = {each.name for each in fields(Options)} - NOT_READ_BY_ANALYSIS - {"corrections"}
    same = all(getattr(old, name) == getattr(new, name) for name in names)
    return lambda page: same and corrections(old, page) == corrections(new, page)


@_call
def analyse_pages(job: int, numbers: list[int]) -> None:
    state = _jobs[job]
    for number in numbers:
        state.keep(analyse(state.pdf.read_page(number), state.options))


@_call
def analyse_for_home(job: int, numbers: list[int]) -> bytes:
    analyse_pages(job, numbers)
    return _pickled([_jobs[job].pages.pop(number) for number in numbers])


@_call
def receive_pages(job: int, pickled: bytes) -> None:
    for page in pickle.loads(pickled):
        _jobs[job].keep(page)


@_call
def pages_for_ocr(job: int) -> list[Data]:
    return [
        {"number": number, "scale": picture_scale(page.width, page.height)}
        for number, page in sorted(_jobs[job].pages.items())
        if page.needs_ocr and page.source != "ocr"
    ]


@_call
def begin_scan(job: int, number: int, grey: bytes, width: int) -> Data:
    picture = np.frombuffer(grey, np.uint8).reshape(-1, width)
    _jobs[job].scans[number] = read_scan(_jobs[job].pdf.read_page(number), picture)
    return _next_of_scan(_jobs[job], number, None)


@_call
def continue_scan(job: int, number: int, tsv: str) -> Data:
    return _next_of_scan(_jobs[job], number, tsv)


def _next_of_scan(state: Job, number: int, tsv: str | None) -> Data:
    """The next picture to recognise, or at last the page's content."""
    try:
        return {"picture": as_pgm(state.scans[number].send(tsv))}
    except StopIteration as end:
        del state.scans[number]
        return {"content": _pickled(end.value)}


@_call
def use_scan(job: int, pickled: bytes) -> None:
    _jobs[job].keep(analyse(pickle.loads(pickled), _jobs[job].options))


@_call
def finish(job: int) -> Data:
    state = _jobs[job]
    state.document = None  # frees it before its successor is built
    intake, state.intake = state.intake or Intake(state.pages.values()), None
    state.document = document_from(state.pdf.info, intake, state.options)
    return {"markdown": state.document.markdown, "view": document_view(state.document)}


@_call
def view(job: int, name: str, arguments: list[Any]) -> Any:
    state = _jobs[job]
    # Until the document is whole, a page is shown from itself alone, which costs the same for any length.
    alone = state.document is None and name == "page"
    return VIEWS[name](state.assembled(arguments) if alone else state.so_far(), *arguments)


@_call
def export_files(job: int, format: str, file_name: str) -> list[Data]:
    document = _jobs[job].so_far()
    files = export(document, document.options, format, safe_stem(file_name))
    return [{"name": file.name, "bytes": file.data} for file in files]


@_call
def illustrate(job: int, folder: str) -> Data:
    document = _jobs[job].so_far()
    places = figure_places(document, folder)
    return {
        "markdown": to_markdown(document, document.options, image_links(places)),
        "figures": [{"path": place.path, "page": place.page, "box": place.box} for place in places],
    }


@_call
def table_text(job: int, block: int) -> Data:
    table = _jobs[job].so_far().blocks[block].table
    assert table
    return {"tsv": to_tsv(table), "html": table_to_html(table)}


@_call
def tables(job: int) -> bytes:
    return _pickled(_jobs[job].so_far().tables)


@_call
def stack_tables(files: list[tuple[str, bytes]]) -> Data:
    (file,) = export_stacked([(name, pickle.loads(pickled)) for name, pickled in files], "xlsx")
    return {"name": file.name, "bytes": file.data}


@_call
def write_template(settings: Data) -> str:
    return template.write_template(template.options_from_data(settings))


@_call
def read_template(text: str) -> Data:
    return template.options_to_data(template.read_template(text))
