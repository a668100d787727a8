"""The flags, and the settings that they amount to."""

import argparse
import os
import shutil
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import NoReturn, get_args

from broadsheet import __version__
from broadsheet.cli.terminal import harmless
from broadsheet.errors import OptionError
from broadsheet.export.formats import FORMATS
from broadsheet.ocr.tesseract import Tesseract
from broadsheet.options import Options, TableFormat
from broadsheet.render import NEEDS_EXTRA, can_render
from broadsheet.template import load_template

_EXAMPLES = """examples:
  broadsheet paper.pdf                    Markdown on standard output
  broadsheet papers/ -o notes/ --jobs 4   NAME.md for each PDF in a folder
  broadsheet report.pdf -o tables.xlsx    a sheet for each table
  broadsheet statements/ --template bank.json --stack -o year.xlsx

exit status: 0 all converted, 1 a file failed (the others are still written), 2 wrong usage"""

_THRESHOLDS = {
    "min_gutter": "narrowest gap between columns",
    "table_min_gap": "narrowest gap between cells with no rule",
    "table_alignment_tolerance": "how far the cells of a column may be out of line",
    "table_min_rows": "fewest rows of a table",
    "table_min_columns": "fewest columns of a table",
    "table_min_confidence": "least confidence of a table, from 0 to 1",
}
_SUFFIXES = {each.suffix: name for name, each in FORMATS.items()} | {".htm": "html"}


@dataclass(frozen=True, slots=True)
class Settings:
    options: Options
    format: str
    classify: bool
    stack: bool
    images: Path | None
    template: Path | None
    ocr: Tesseract | None
    ocr_advice: str  # why there is no engine
    jobs: int


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}broadsheet: error: {harmless(message)}\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="broadsheet",
        usage="broadsheet [options] FILE...",
        description="Convert PDFs to Markdown, with their columns and tables. Nothing leaves this machine.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("inputs", nargs="+", metavar="FILE", help="a PDF, a folder to search for PDFs, or - for standard input")
    add("-o", "--output", metavar="PATH", help="a file, or for several inputs a folder")
    add("-f", "--format", choices=FORMATS, help="md, unless the ending of the output file says otherwise")
    add("--pages", metavar="RANGES", help="such as 1-3,7 or 5-")
    add("--password", metavar="P", help="or set BROADSHEET_PASSWORD, which other users cannot see")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="processes that share the pages and the files")
    add("--template", type=Path, metavar="FILE", help="settings and corrections saved from the page; flags override it")
    add("--classify", action="store_true", help="only say whether each file is text or a scan, and what needs OCR")
    add("--explain", action="store_true", help="trace the layout decisions on standard error")
    add("-q", "--quiet", action="store_true", help="no warnings and no progress bar")
    add("--version", action="version", version=f"broadsheet {__version__}")

    add = parser.add_argument_group("output").add_argument
    switch = argparse.BooleanOptionalAction
    add("--page-markers", action=switch, help="mark where each page starts")
    add("--keep-furniture", action=switch, help="keep running heads, page and line numbers, and watermarks")
    add("--reveal-hidden", action=switch, help="include text that the page does not show")
    add("--images", type=Path, metavar="DIR", help="save figures there as PNG files, and link to them")
    add("--table-format", choices=get_args(TableFormat), help="auto: pipe tables, and HTML where cells span")
    add("--chunk-size", type=int, metavar="N", help=f"most characters in a chunk ({Options().chunk_size})")
    add("--stack", action="store_true", help="stack tables with the same header from all inputs, as xlsx or csv")

    add = parser.add_argument_group("scans").add_argument
    add("--ocr", action=switch, help="read scanned pages; on if Tesseract and the ocr extra are installed")
    add("--ocr-language", metavar="CODES", help="Tesseract's languages, such as deu or eng+fra (eng)")

    add = parser.add_argument_group("layout", "Lengths are points at a 10 pt text size.").add_argument
    add("--tables", dest="detect_tables", action=switch, help="detect tables (on)")
    add("--xy-cut", action=switch, help="split at a wide gap where no gutter is found (on)")
    for name, meaning in _THRESHOLDS.items():
        default = getattr(Options(), name)
        add("--" + name.replace("_", "-"), type=type(default), metavar="N", help=f"{meaning} ({default:g})")
    return parser


def settings_from(parsed: argparse.Namespace) -> Settings:
    if parsed.jobs < 1:
        raise OptionError("--jobs must be at least 1.")
    ending = Path(parsed.output or "").suffix.lower()
    format = parsed.format or _SUFFIXES.get(ending) or ("xlsx" if parsed.stack else "text" if parsed.classify else "md")
    if parsed.stack and (format not in ("xlsx", "csv") or parsed.classify):
        raise OptionError("--stack writes tables: use it with -f xlsx or -f csv.")
    if parsed.classify and format not in ("text", "json"):
        raise OptionError("--classify writes text, or JSON with -f json.")
    if parsed.images and (parsed.classify or parsed.stack):
        raise OptionError("--images cannot be used with --classify or --stack.")
    if parsed.images and not can_render():
        raise OptionError(f"--images cannot be used. {NEEDS_EXTRA}")
    jobs = 1 if parsed.explain else parsed.jobs  # traces from several processes would mingle
    ocr, advice = _engine(parsed)
    return Settings(
        _options(parsed), format, parsed.classify, parsed.stack, parsed.images, parsed.template, ocr, advice, jobs
    )


def _options(parsed: argparse.Namespace) -> Options:
    base = load_template(parsed.template) if parsed.template else Options()
    given = {each.name: getattr(parsed, each.name, None) for each in fields(Options)}
    given["password"] = parsed.password or os.environ.get("BROADSHEET_PASSWORD")
    changes = {name: value for name, value in given.items() if value is not None}
    return replace(base, **changes)


def _engine(parsed: argparse.Namespace) -> tuple[Tesseract | None, str]:
    if parsed.ocr is False:
        return None, "OCR is switched off."
    lacking = "" if shutil.which("tesseract") else "OCR needs Tesseract on the PATH. "
    lacking = (lacking + ("" if can_render() else NEEDS_EXTRA)).strip()
    if lacking and (parsed.ocr or parsed.ocr_language):
        raise OptionError(lacking)
    engine = Tesseract(parsed.ocr_language or "eng")
    if parsed.ocr_language and (absent := set(engine.language.split("+")) - set(known := engine.languages())):
        raise OptionError(f"Tesseract lacks the language {', '.join(sorted(absent))}. It has {', '.join(known)}.")
    return None if lacking else engine, lacking
