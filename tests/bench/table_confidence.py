"""Are tables with a low confidence more often wrong?

    cd tests && python -m bench.table_confidence FOLDER...

Each folder holds NAME.pdf beside NAME.truth.xml, in the ICDAR 2013 structure format or in JATS. A table is scored by
the share of its cell adjacencies (a cell and its next filled neighbour, across or down) that the truth also has.
"""

import argparse
import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from lxml import etree

from broadsheet.pipeline import convert

BANDS = (0.5, 0.7, 0.8, 0.9, 1.01)


def adjacencies(cells):
    """`cells` gives the text of each cell with the ranges of its rows and columns."""
    lanes = defaultdict(list)
    for number, (text, rows, columns) in enumerate(cells):
        if key := re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()):
            for row in rows:
                lanes["across", row].append((columns[0], number, key))
            for column in columns:
                lanes["down", column].append((rows[0], number, key))
    pairs = {(a[1:], b[1:], way) for (way, _), lane in lanes.items() for a, b in pairwise(sorted(lane))}
    return Counter((a[1], b[1], way) for a, b, way in pairs)


def icdar_cells(region):
    def extent(cell, axis):
        start = int(cell.get(f"start-{axis}"))
        return range(start, max(int(cell.get(f"end-{axis}", start)), start) + 1)

    return [(cell.findtext("content") or "", extent(cell, "row"), extent(cell, "col")) for cell in region.iter("cell")]


def jats_cells(table):
    taken = set()
    for row, element in enumerate(table.iter("tr")):
        column = 0
        for cell in element.iter("td", "th"):
            while (row, column) in taken:
                column += 1
            rows = range(row, row + int(cell.get("rowspan", 1)))
            columns = range(column, column + int(cell.get("colspan", 1)))
            taken.update((y, x) for y in rows for x in columns)
            yield "".join(cell.itertext()), rows, columns


def scored_tables(pdf):
    tree = etree.parse(pdf.with_suffix(".truth.xml"), etree.XMLParser(recover=True, resolve_entities=False))
    grids = [*map(icdar_cells, tree.iter("region")), *map(jats_cells, tree.iter("table"))]
    truth = sum(map(adjacencies, grids), Counter())
    for table in convert(pdf).tables if truth else ():
        found = adjacencies(
            (cell.text, range(cell.row, cell.row + cell.row_span), range(cell.column, cell.column + cell.column_span))
            for cell in table.cells
        )
        yield table.confidence, (found & truth).total() / max(found.total(), 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    pdfs = [pdf for folder in parser.parse_args().folders for pdf in sorted(folder.glob("*.pdf"))]
    scores = [score for pdf in pdfs for score in scored_tables(pdf)]
    print("| Confidence | Tables | With any wrong adjacency | Adjacencies right |\n|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if band := [right for confidence, right in scores if low <= confidence < high]:
            wrong = fmean(right < 1 for right in band)
            print(f"| {low:.2f} to {high - 0.01:.2f} | {len(band)} | {wrong:.0%} | {fmean(band):.1%} |")


if __name__ == "__main__":
    main()
