"""Cut a page into flows, band by band and recursively, and put the flows in reading order."""

import logging
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from broadsheet.layout.bands import Float, Piece, Strip, bands_along, lines_in
from broadsheet.layout.gutters import Gutter, Profile, edge_gutters, profile_gutters, project, xy_cut_gutters
from broadsheet.layout.measures import is_long, usual_size
from broadsheet.layout.side_heads import are_margin_notes, side_head_sections
from broadsheet.layout.verdict import Judgement, judge
from broadsheet.model.geometry import Box, same_line, union
from broadsheet.model.lines import Line, Sheet, rows_of
from broadsheet.model.page import Band
from broadsheet.options import Options
from broadsheet.tables.detect import find_aligned_tables

log = logging.getLogger(__name__)

SIDE_OVERLAP = 0.3  # of the shorter side's height
RIVER_HEIGHT = 5  # em
DEEPEST_CUT = 40  # far beyond any real page; bounds the work on a pathological one
MOST_VERDICTS = 6  # bands judged in a region before it is taken to be a table

_by_top = attrgetter("top")


@dataclass(slots=True)
class Flow:
    """A stretch that is read from top to bottom."""

    rows: list[list[Line]]
    floats: list[Float]
    box: Box


@dataclass
class ColumnCutter:
    sheet: Sheet
    options: Options
    rules: list[Box]
    right_to_left: bool
    flows: list[Flow] = field(default_factory=list)
    bands: list[Band] = field(default_factory=list)

    def cut(self, pieces: list[Piece], depth: int = 0, in_column: bool = False) -> None:
        if not pieces:
            return
        pieces.sort(key=_by_top)
        lines = lines_in(pieces)
        rows, box = rows_of(lines), union(pieces)
        flow = Flow(rows, [piece for piece in pieces if type(piece) is Float], box)
        side_by_side = sum([len(row) > 1 for row in rows]) > 1 or (flow.floats and len(pieces) > 1)
        if in_column and not side_by_side:
            self.flows.append(flow)
            return

        em = usual_size(lines)
        profile = project(lines, box, em, self.sheet.content.width)
        found = self._best_band(self._gutters(profile, rows, pieces, em), pieces, em) if depth < DEEPEST_CUT else None
        if found and (parts := self._parts(*found)):
            self._split(pieces, *found, parts, em, depth, in_column)
            return
        self.flows.append(flow)
        if found:
            self._record(Band(box, "tabular", found[2].reason, [found[0]]), lines, em)
        elif not in_column:
            counts = profile.counts.tolist()
            self.bands.append(Band(box, "single", "No gutter divides this text.", [], counts, profile.bin_width))

    def cut_at(self, pieces: list[Piece], gutters: list[float]) -> None:
        """Follow the user's gutters. What crosses one is read where it stands, between the bands of columns."""
        edges = sorted(gutters)
        columns: list[list[Piece]] = [[] for _ in range(len(edges) + 1)]
        groups: list[list[Piece]] = []
        wide: list[Piece] = []
        for piece in sorted(pieces, key=_by_top):
            slack = 0.1 * (piece.x1 - piece.x0)
            if any(piece.x0 + slack < edge < piece.x1 - slack for edge in edges):
                if any(columns):
                    groups += [wide, *(columns[::-1] if self.right_to_left else columns)]
                    columns, wide = [[] for _ in columns], []
                wide.append(piece)
            else:
                columns[sum(2 * edge < piece.x0 + piece.x1 for edge in edges)].append(piece)
        groups += [wide, *(columns[::-1] if self.right_to_left else columns)]
        for group in filter(None, groups):
            floats = [piece for piece in group if type(piece) is Float]
            self.flows.append(Flow(rows_of(lines_in(group)), floats, union(group)))
        if pieces:
            band = Band(union(pieces), "manual", "The gutters were set by hand.", [(x - 1, x + 1) for x in edges])
            self._record(band, lines_in(pieces), usual_size(lines_in(pieces)))

    def _gutters(self, profile: Profile, rows: list[list[Line]], pieces: list[Piece], em: float) -> list[Gutter]:
        if len(rows) == len(pieces) and not _any_apart(pieces):
            return []
        min_width = self.options.min_gutter / 10 * em
        gutters = profile_gutters(profile, min_width) + edge_gutters(rows, min_width, self.right_to_left)
        return gutters + xy_cut_gutters(pieces, em) if self.options.xy_cut else gutters

    def _best_band(
        self, gutters: list[Gutter], pieces: list[Piece], em: float
    ) -> tuple[Gutter, Strip, Judgement] | None:
        """The tallest band that reads as columns, or else the tallest that reads across."""
        found: dict[tuple[Gutter, float, float], Strip] = {}  # several sources may lead to one band
        tried: list[Gutter] = []
        for gutter in gutters:
            if any(abs(gutter.x1 - other.x1) < 0.5 * em and gutter.x0 < other.x1 for other in tried):
                continue
            tried.append(gutter)
            for band in bands_along(gutter, pieces, self.rules, em):
                if (clear := self._clear_gutter(band, em)) and not _is_river(band, clear, em):
                    found.setdefault((clear, band.top, band.bottom), band)
        candidates = [(key[0], band) for key, band in found.items()]
        if len(candidates) > 1:
            candidates.sort(key=lambda each: -_weight(each[1], each[0], em))
        across = None
        for gutter, band in candidates[:MOST_VERDICTS]:
            judgement = self._judge(band, gutter)
            if judgement.newspaper:
                return gutter, band, judgement
            if across is None and judgement.reason:
                across = gutter, band, judgement
        return across

    def _clear_gutter(self, band: Strip, em: float) -> Gutter | None:
        """The space really left between the sides, if they stand beside each other. A few lines may overhang."""
        ends, starts = sorted([p.x1 for p in band.left]), sorted([p.x0 for p in band.right])
        gutter = Gutter(ends[-1 - len(ends) // 10], starts[len(starts) // 10])
        if gutter.x1 - gutter.x0 < 0.9 * self.options.min_gutter / 10 * em:
            return None
        tops = band.left[0].top, band.right[0].top
        bottoms = max([p.bottom for p in band.left]), max([p.bottom for p in band.right])
        shorter = min(bottoms[0] - tops[0], bottoms[1] - tops[1])
        return gutter if min(bottoms) - max(tops) >= SIDE_OVERLAP * shorter else None

    def _judge(self, band: Strip, gutter: Gutter) -> Judgement:
        left, right = lines_in(band.left), lines_in(band.right)
        for lines, pieces, other in ((left, band.left, right), (right, band.right, left)):
            taken = sum([p.bottom - p.top for p in pieces if type(p) is Float])
            if taken > sum([line.size for line in lines]) and (len(lines) < 3 or any(map(is_long, other))):
                icons = len(pieces) > 2 and not lines and taken < 4 * len(pieces) * usual_size(other)
                return Judgement(not icons, "" if icons else "A figure or a table stands beside the text.")
        if not left or not right:
            return Judgement(False, "")
        return judge(left, right, lambda: self._holds_table(band, gutter))

    def _holds_table(self, band: Strip, gutter: Gutter) -> bool:
        tables = find_aligned_tables(lines_in(band.left + band.right), self.sheet, self.options)[0]
        across = [table.box.height for table in tables if table.box.x0 < gutter.x0 and table.box.x1 > gutter.x1]
        return 2 * sum(across) > band.bottom - band.top

    def _parts(self, gutter: Gutter, band: Strip, why: Judgement) -> list[list[Piece]]:
        """The band's pieces in the groups that are read in turn, unless it is read across."""
        if not self.right_to_left and (sections := side_head_sections(band, gutter)):
            return sections if why.newspaper or not self._holds_table(band, gutter) else []
        if not why.newspaper:
            return []
        right_first = self.right_to_left or are_margin_notes(band, gutter)
        return [band.right, band.left] if right_first else [band.left, band.right]

    def _split(
        self,
        pieces: list[Piece],
        gutter: Gutter,
        band: Strip,
        why: Judgement,
        parts: list[list[Piece]],
        em: float,
        depth: int,
        in_column: bool,
    ) -> None:
        inside = band.left + band.right
        members, start = set(inside), 2 * band.top
        outside = [piece for piece in pieces if piece not in members] if len(inside) < len(pieces) else []
        self.cut([piece for piece in outside if piece.top + piece.bottom < start], depth + 1, in_column)
        box = union(inside)
        parent = next((b for b in reversed(self.bands) if b.verdict == "newspaper"), None) if in_column else None
        if parent and not outside and parent.box.holds_centre_of(box):
            parent.gutters = sorted([*parent.gutters, gutter])
        else:
            reason = why.reason if len(parts) == 2 else "Headings hang in the margin, so each is read before its text."
            self._record(Band(box, "newspaper", reason, [gutter]), lines_in(inside), em)
        for part in parts:
            self.cut(part, depth + 1, True)
        self.cut([piece for piece in outside if piece.top + piece.bottom >= start], depth + 1, in_column)

    def _record(self, band: Band, lines: list[Line], em: float) -> None:
        profile = project(lines, band.box, em, self.sheet.content.width)
        band.histogram, band.bin_width = profile.counts.tolist(), profile.bin_width
        self.bands.append(band)
        log.debug(
            "page %d: band from y=%.0f to %.0f, gutters at %s: %s. %s",
            self.sheet.content.number,
            band.box.top,
            band.box.bottom,
            [round((x0 + x1) / 2) for x0, x1 in band.gutters],
            band.verdict,
            band.reason,
        )


def _any_apart(pieces: list[Piece]) -> bool:
    """Going down a single column, each piece lies under part of the one before."""
    return any(a.x1 < b.x0 or b.x1 < a.x0 for a, b in pairwise(pieces))


def _is_river(band: Strip, gutter: Gutter, em: float) -> bool:
    """Wide word spaces that happen to line up in a few loosely justified lines."""
    height = band.bottom - band.top
    if height < 1.9 * em:
        return True
    lone = min(len(band.left), len(band.right)) == 1
    if (height > RIVER_HEIGHT * em and not lone) or gutter.x1 - gutter.x0 > 3 * em:
        return False
    left, right = lines_in(band.left), lines_in(band.right)
    ends = {line.words[-1] + 1: line for line in left}
    return any(line.words[0] in ends and same_line(line, ends[line.words[0]]) for line in right)


def _weight(band: Strip, gutter: Gutter, em: float) -> float:
    """Tall bands are cut first; among equals, the gutter that the most running text ends or starts at."""
    near = 3 * em
    left = sum([p.x1 > gutter.x0 - near and p.x1 - p.x0 > 8 * em for p in band.left])
    right = sum([p.x0 < gutter.x1 + near and p.x1 - p.x0 > 8 * em for p in band.right])
    return band.bottom - band.top + 0.2 * em * min(left, right) + 0.02 * em * (left + right)
