"""Says whether a file has text or needs OCR, from a sample of its pages."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from broadsheet.errors import DamagedError
from broadsheet.model.content import OcrReason, PageContent
from broadsheet.pdf.file import Source, open_pdf
from broadsheet.pdf.findings import FULL_PAGE, picture_share

SAMPLE_SIZE = 24

Kind = Literal["text-based", "scanned", "image-based", "mixed"]


@dataclass(frozen=True, slots=True)
class Classification:
    kind: Kind
    confidence: float  # from 0 to 1
    page_count: int
    pages_sampled: list[int]
    needs_ocr: dict[int, OcrReason]  # among those sampled
    pages_with_ocr_layer: list[int]  # scans that already have their text, and so count as text-based


def classify(source: Source, password: str | None = None) -> Classification:
    """Reads every page of a short file, and pages spread evenly over a long one."""
    pdf = open_pdf(source, password)
    last = pdf.page_count - 1
    sampled = sorted({1 + round(step * last / (SAMPLE_SIZE - 1)) for step in range(SAMPLE_SIZE)})
    pages = [pdf.read_page(number) for number in sampled]
    readable = [page for page in pages if not any(notice.code == "unreadable-page" for notice in page.warnings)]
    if not readable:
        raise DamagedError(pages[0].warnings[0].message)
    kinds = Counter(kind for page in readable if (kind := _kind_of(page)))
    kind = _kind_of_file(kinds)
    return Classification(
        kind,
        round(_confidence(kind, kinds, len(readable), pdf.page_count), 2),
        pdf.page_count,
        sampled,
        {page.number: page.needs_ocr for page in pages if page.needs_ocr},
        [page.number for page in pages if page.source == "ocr layer"],
    )


def _kind_of(page: PageContent) -> Kind | None:
    """None for a blank page, which is no evidence."""
    if page.needs_ocr:
        return "scanned" if page.needs_ocr == "scan" and picture_share(page) >= FULL_PAGE else "image-based"
    return "text-based" if len(page.words) else None


def _kind_of_file(kinds: Counter[Kind]) -> Kind:
    if "text-based" in kinds and len(kinds) > 1:
        return "mixed"
    return kinds.most_common(1)[0][0] if kinds else "text-based"


def _confidence(kind: Kind, kinds: Counter[Kind], read: int, page_count: int) -> float:
    """The share of the file's pages that are expected to bear the verdict out."""
    if not kinds:
        return 0.5
    if kind == "mixed":
        return 1.0  # both kinds of page were seen
    # For the pages not read, Laplace's rule of succession.
    expected = (kinds[kind] + 1) / (kinds.total() + 2)
    return (read * kinds[kind] / kinds.total() + (page_count - read) * expected) / page_count
