"""The formats by name, for the command line and the page alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from broadsheet.errors import OptionError
from broadsheet.export.chunks import to_json_lines
from broadsheet.export.delimited import to_csv
from broadsheet.export.html import to_html
from broadsheet.export.json import to_json
from broadsheet.export.markdown import to_markdown
from broadsheet.export.stack import stack_tables
from broadsheet.export.text import to_text
from broadsheet.export.xlsx import to_xlsx
from broadsheet.model.blocks import DocumentModel
from broadsheet.model.table import Table
from broadsheet.options import Options

STACKED_STEM = "tables"


class OutputFile(NamedTuple):
    name: str
    data: bytes


class _Request(NamedTuple):
    model: DocumentModel
    options: Options
    stem: str
    images: Mapping[int, str] | None


class Format(NamedTuple):
    suffix: str
    write: Callable[[_Request], str | bytes | list[bytes]]  # a list has a file for each table


def workbook(model: DocumentModel) -> bytes:
    names = [f"Table {number} (page {table.page})" for number, table in enumerate(model.tables, 1)]
    return to_xlsx(model.tables, names, " ".join(block.text for block in model.blocks))


def _csv_files(tables: Iterable[Table]) -> list[bytes]:
    # Without a byte order mark, Excel reads anything beyond ASCII wrongly.
    return [text.encode("utf-8" if text.isascii() else "utf-8-sig") for text in map(to_csv, tables)]


FORMATS = {
    "md": Format(".md", lambda it: to_markdown(it.model, it.options, it.images)),
    "text": Format(".txt", lambda it: to_text(it.model, it.options)),
    "json": Format(".json", lambda it: to_json(it.model)),
    "html": Format(".html", lambda it: to_html(it.model, it.options, it.images)),
    "csv": Format(".csv", lambda it: _csv_files(it.model.tables)),
    "xlsx": Format(".xlsx", lambda it: workbook(it.model)),
    "chunks": Format(".jsonl", lambda it: to_json_lines(it.model, it.options, it.stem)),
}


def export(
    model: DocumentModel, options: Options, format: str, stem: str, images: Mapping[int, str] | None = None
) -> list[OutputFile]:
    """The document as files: one, or for CSV one for each table."""
    if format not in FORMATS:
        raise OptionError(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
    return _named(FORMATS[format].write(_Request(model, options, stem, images)), stem, format)


def export_stacked(
    files: Iterable[tuple[str, Sequence[Table]]], format: str = "xlsx", stem: str = STACKED_STEM
) -> list[OutputFile]:
    """The tables of many files, given with their names: a sheet or a CSV file for each distinct header."""
    tables = stack_tables(files)
    if format == "csv":
        return _named(_csv_files(tables), stem, format)
    if format == "xlsx":
        return _named(to_xlsx(tables, [f"Table {number + 1}" for number in range(len(tables))]), stem, format)
    raise OptionError("Tables can be stacked only as xlsx or csv.")


def _named(written: str | bytes | list[bytes], stem: str, format: str) -> list[OutputFile]:
    suffix = FORMATS[format].suffix
    if isinstance(written, list):
        return [OutputFile(f"{stem}-table-{number}{suffix}", data) for number, data in enumerate(written, 1)]
    return [OutputFile(stem + suffix, written.encode() if isinstance(written, str) else written)]
