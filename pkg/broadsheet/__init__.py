"""Broadsheet converts PDFs to Markdown, with their columns and tables."""

from broadsheet.document import Document
from broadsheet.errors import (
    BroadsheetError,
    DamagedError,
    LimitError,
    NotPdfError,
    OptionError,
    PasswordError,
    TemplateError,
)
from broadsheet.export.formats import export_stacked
from broadsheet.model.corrections import DrawTable, Exclude, NotTable, Restore, SetGutters, SetRole
from broadsheet.model.geometry import Box
from broadsheet.ocr.tesseract import Tesseract
from broadsheet.ocr.words import OcrPage, OcrWord
from broadsheet.options import Options
from broadsheet.pdf.classify import Classification, classify
from broadsheet.pipeline import Analyser, assemble, convert
from broadsheet.template import load_template, read_template, write_template

__version__ = "0.1.0"

__all__ = [
    "Analyser",
    "Box",
    "BroadsheetError",
    "Classification",
    "DamagedError",
    "Document",
    "DrawTable",
    "Exclude",
    "LimitError",
    "NotPdfError",
    "NotTable",
    "OcrPage",
    "OcrWord",
    "OptionError",
    "Options",
    "PasswordError",
    "Restore",
    "SetGutters",
    "SetRole",
    "TemplateError",
    "Tesseract",
    "assemble",
    "classify",
    "convert",
    "export_stacked",
    "load_template",
    "read_template",
    "write_template",
]
