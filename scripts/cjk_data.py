"""Regenerate pkg/broadsheet/pdf/fonts/cjk/cmaps.zip from Adobe's CMap resources.

Usage: python scripts/cjk_data.py FOLDER, where FOLDER is the cMap folder of the poppler-data package.
"""

import json
import re
import sys
import zipfile
from pathlib import Path

from broadsheet.pdf.fonts.cmap import parse_cmap

ARCHIVE = Path(__file__).parents[1] / "pkg/broadsheet/pdf/fonts/cjk/cmaps.zip"
COLLECTIONS = ["Adobe-CNS1", "Adobe-GB1", "Adobe-Japan1", "Adobe-Korea1", "Adobe-KR"]
# The predefined CMaps of ISO 32000, table 118, and their nearest relatives.
PREDEFINED = re.compile(
    r"((GB|GBpc|GBK|GBKp|CNS|KSC|KSCpc)-EUC-|GBK2K-|B5(pc)?-|(HKscs|ETen|ETenms)-B5-|(83pv|90ms|90msp|90pv|Add|Ext)-RKSJ-"
    r"|RKSJ-|EUC-|KSCms-UHC-(HW-)?|Uni(GB|CNS|JIS|KS|AKR)-(UCS2|UCS2-HW|UTF16)-|)[HV]"
)


def packed_cmap(cmap, collection):
    """Ranges are stored as differences, which compress to a fraction of the size."""
    ranges = sorted([*cmap.ranges, *((code, code, target) for code, target in cmap.singles.items())])
    lows, identifiers = [low for low, _, _ in ranges], [int(target) for _, _, target in ranges]
    return {
        "collection": collection,
        "parent": cmap.parent,
        "code_spaces": [[low.hex(), high.hex()] for low, high in cmap.code_spaces],
        "low_steps": [b - a for a, b in zip([0, *lows], lows, strict=False)],
        "lengths": [high - low for low, high, _ in ranges],
        "identifier_steps": [b - a for a, b in zip([0, *identifiers], identifiers, strict=False)],
    }


def texts_by_identifier(cmap):
    last = max([*cmap.singles, *(high for _, high, _ in cmap.ranges)])
    variation_selectors = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
    return [variation_selectors.sub("", cmap.text(identifier) or "") for identifier in range(last + 1)]


def main(folder):
    members = {}
    for collection in COLLECTIONS:
        for path in sorted((folder / collection).iterdir()):
            if PREDEFINED.fullmatch(path.name):
                members[path.name] = packed_cmap(parse_cmap(path.read_bytes()), collection)
        members[collection] = texts_by_identifier(parse_cmap((folder / collection / f"{collection}-UCS2").read_bytes()))
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        for name, content in members.items():
            text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
