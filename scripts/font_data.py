"""Regenerate the standard font tables in pkg/broadsheet/pdf/fonts/data from fontTools and ReportLab."""

import json
from pathlib import Path

from fontTools import agl, cffLib
from fontTools.ttLib.standardGlyphOrder import standardGlyphOrder
from reportlab.pdfbase import _fontdata

DATA = Path(__file__).parents[1] / "pkg/broadsheet/pdf/fonts/data"
ENCODINGS = ["WinAnsi", "MacRoman", "Standard", "Symbol", "ZapfDingbats", "MacExpert"]


def write(name, table):
    text = json.dumps(table, ensure_ascii=True, separators=(",", ":"), sort_keys=True)
    (DATA / f"{name}.json").write_text(text + "\n", encoding="ascii")


def main():
    encodings = {
        f"{name}Encoding": [each or "" for each in _fontdata.encodings[f"{name}Encoding"]] for name in ENCODINGS
    }
    dingbats = encodings["ZapfDingbatsEncoding"]
    write("encodings", encodings)
    write("glyph_names", {name: "".join(map(chr, points)) for name, points in agl.LEGACY_AGL2UV.items()})
    write("dingbat_names", {name: agl.toUnicode(name, isZapfDingbats=True) for name in dingbats if name})
    write("widths", {name: dict(_fontdata.widthsByFontGlyph[name]) for name in _fontdata.standardFonts})
    write("glyph_orders", {"cff": cffLib.cffStandardStrings, "macintosh": standardGlyphOrder})


if __name__ == "__main__":
    main()
