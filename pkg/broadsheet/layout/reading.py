"""Read one upright sheet: stamps, drawn tables, margins, figures, columns, then each flow."""

from dataclasses import dataclass, field, replace

import numpy as np

from broadsheet.layout.bands import Float, Piece
from broadsheet.layout.bullets import mark_drawn_bullets
from broadsheet.layout.columns import ColumnCutter, Flow
from broadsheet.layout.drop_caps import merge_drop_caps
from broadsheet.layout.figures import find_figures
from broadsheet.layout.fragments import build_fragments, mend_rows
from broadsheet.layout.frames import turn_box
from broadsheet.layout.margin_wording import Edge
from broadsheet.layout.margins import WIDE_MARGIN, Margins
from broadsheet.layout.measures import usual_size
from broadsheet.layout.passages import Paragrapher, measure_leading
from broadsheet.layout.stamps import find_line_numbers, find_typed_rules, find_watermarks
from broadsheet.model.content import AsideReason, Ints, SetAside
from broadsheet.model.corrections import DrawTable, Exclude, NotTable, Restore, SetGutters
from broadsheet.model.geometry import Box, shared_area, union, x_overlap
from broadsheet.model.lines import Line, Sheet, join_row, rows_of
from broadsheet.model.page import Band, Figure, Passage
from broadsheet.model.table import Table
from broadsheet.model.wording import RIGHT_TO_LEFT
from broadsheet.options import Options
from broadsheet.tables.detect import build_manual_table, find_aligned_tables, find_drawn_tables

SEPARATOR_LENGTH = 8  # em: shorter rules are underlines and fraction bars
MOST_SEPARATORS = 200
TURNED_LIMIT = 45  # degrees: text within this of upright is read where it stands


@dataclass
class Reading:
    items: list[Passage | Table | Figure] = field(default_factory=list)
    columns: list[Box] = field(default_factory=list)
    bands: list[Band] = field(default_factory=list)
    aside: list[SetAside] = field(default_factory=list)
    turned: list[int] = field(default_factory=list)  # words left for a frame of their own

    def extend(self, other: "Reading") -> None:
        offset = 1 + max([item.flow for item in self.items if isinstance(item, Passage)], default=-1)
        for item in other.items if offset else ():
            if isinstance(item, Passage):
                item.flow += offset
        self.items += other.items
        self.columns += other.columns
        self.bands += other.bands
        self.aside += other.aside


def read_sheet(sheet: Sheet, words: Ints, angle: int, options: Options, is_main: bool) -> Reading:
    """Margins, figures and manual tables are looked for only on the sheet of the page's main text."""
    return _SheetReader(sheet, angle, options).read(words, is_main)


class _SheetReader:
    def __init__(self, sheet: Sheet, angle: int, options: Options) -> None:
        self.sheet, self.angle, self.options = sheet, angle, options
        self.reading = Reading()
        self.em = 10.0
        self.not_tables = self._corrected(NotTable)

    def read(self, words: Ints, is_main: bool) -> Reading:
        content = self.sheet.content
        lines = build_fragments(self.sheet, words)
        em = self.em = usual_size(lines)
        if numbers := find_line_numbers(self.sheet, words, lines, em):
            ladder = build_fragments(self.sheet, np.array(numbers))
            lines = self._set_aside(
                build_fragments(self.sheet, np.setdiff1d(words, numbers, assume_unique=True)) + ladder,
                ladder,
                "line number",
            )
        lines = self._set_aside(lines, find_watermarks(lines, content, em), "watermark")
        lines = self._draw_typed_rules(lines)
        tables, lines = self._drawn_tables(lines, is_main)
        taken = [table.box for table in tables]
        rules = self._separators(taken, em)

        turned = [line for line in lines if line.turned]
        rows = mend_rows(merge_drop_caps([line for line in lines if not line.turned], em))
        margins = Margins(
            content.width, content.height, rules, taken + [self._in_frame(f.box) for f in content.fields], em
        )
        head, rows, foot = margins.peel(rows) if is_main else ([], rows, [])
        lines = [line for row in rows for line in row] + turned
        mark_drawn_bullets(content, lines, em)
        figures, lines = find_figures(content, lines, taken + self._corrected(Exclude), em) if is_main else ([], lines)
        lines = self._without_sideways(lines) if turned else lines

        head, foot = (_without_labels(part, figures, content.height) for part in (head, foot))
        self._add_margin(head, "top")
        floats: list[Table | Figure] = [*tables, *figures]
        self._add_body([*lines, *[Float(*item.box, item) for item in floats]], rules, _reads_right_to_left(lines))
        self._add_margin(foot, "bottom")
        return self.reading

    def _in_frame(self, box: Box) -> Box:
        frame = self.sheet.content
        size = (frame.height, frame.width) if self.angle % 180 else (frame.width, frame.height)
        return turn_box(box, self.angle, *size)

    def _corrected(self, kind: type[NotTable | Restore | Exclude]) -> list[Box]:
        return [self._in_frame(each.box) for each in self.options.corrections_for(self.sheet.content.number, kind)]

    def _set_aside(self, lines: list[Line], found: list[Line], reason: AsideReason) -> list[Line]:
        restored = self._corrected(Restore)
        found = [line for line in found if not any(box.holds_centre_of(line) for box in restored)]
        if not found:
            return lines
        words, text = [word for line in found for word in line.words], " ".join([line.text for line in found])
        if self.options.keep_furniture and reason != "leader":  # apart from the prose, which it would break up
            whole = replace(found[0], text=text, words=words, uniform=False)
            self.reading.items.append(Passage([whole], union(found), union(found), -1, edge="side"))
        else:
            self.reading.aside.append(SetAside(reason, self.sheet.content.number, union(found), words, text))
        gone = set(found)
        return [line for line in lines if line not in gone]

    def _draw_typed_rules(self, lines: list[Line]) -> list[Line]:
        if not (typed := find_typed_rules(lines)):
            return lines
        content = self.sheet.content
        rules = [(line.x0, y := line.bottom - 0.35 * line.size, line.x1, y + 0.5) for line in map(join_row, typed)]
        self.sheet.content = replace(content, rules=np.concatenate((content.rules, rules)))
        return self._set_aside(lines, [line for row in typed for line in row], "leader")

    def _drawn_tables(self, lines: list[Line], is_main: bool) -> tuple[list[Table], list[Line]]:
        tables: list[Table] = []
        for drawn in self.options.corrections_for(self.sheet.content.number, DrawTable) if is_main else ():
            if drawn.page is None and any(shared_area(box, self._in_frame(drawn.box)) > 0 for box in self.not_tables):
                continue
            made, lines = build_manual_table(
                lines, self.sheet, self.options, replace(drawn, box=self._in_frame(drawn.box))
            )
            tables += made
        if not self.options.detect_tables:
            return tables, lines
        lines, barred = self._bar_from_tables(lines)
        found, lines = find_drawn_tables(lines, self.sheet, self.options)
        return tables + found, lines + barred

    def _bar_from_tables(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        if not self.not_tables:
            return lines, []
        free: list[Line] = []
        barred: list[Line] = []
        for line in lines:
            (barred if any(box.holds_centre_of(line) for box in self.not_tables) else free).append(line)
        return free, barred

    def _separators(self, taken: list[Box], em: float) -> list[Box]:
        rules = self.sheet.content.rules
        long = rules[rules[:, 2] - rules[:, 0] > SEPARATOR_LENGTH * em][:MOST_SEPARATORS]
        grown = [box.grown(em / 2) for box in taken]
        return [rule for rule in map(Box._make, long.tolist()) if not any(box.holds_centre_of(rule) for box in grown)]

    def _without_sideways(self, lines: list[Line]) -> list[Line]:
        angles, kept = self.sheet.content.words.angle, []
        for line in lines:
            if line.turned and (angles[line.words[0]] + TURNED_LIMIT) % 360 >= 2 * TURNED_LIMIT:
                self.reading.turned += line.words
            else:
                kept.append(line)
        return kept

    def _add_margin(self, rows: list[list[Line]], edge: Edge) -> None:
        for line in map(join_row, rows):
            self.reading.items.append(Passage([line], union([line]), union([line]), -1, edge=edge))

    def _add_body(self, pieces: list[Piece], rules: list[Box], right_to_left: bool) -> None:
        cutter = ColumnCutter(self.sheet, self.options, rules, right_to_left)
        if manual := self.options.corrections_for(self.sheet.content.number, SetGutters):
            cutter.cut_at(pieces, list(manual[-1].gutters))
        else:
            cutter.cut(pieces)
        for flow in cutter.flows if self.options.detect_tables else ():
            self._take_aligned_tables(flow)
        leading = measure_leading([flow.rows for flow in cutter.flows])
        for number, flow in enumerate(cutter.flows):
            self._add_flow(flow, number, leading, right_to_left)
        self.reading.bands = cutter.bands
        self.reading.columns = [flow.box for flow in cutter.flows if flow.rows or _has_table(flow)]

    def _take_aligned_tables(self, flow: Flow) -> None:
        lines, barred = self._bar_from_tables([line for row in flow.rows for line in row])
        tables, lines = find_aligned_tables(lines, self.sheet, self.options)
        if tables:
            flow.rows = rows_of(lines + barred)
            flow.floats += [Float(*table.box, table) for table in tables]

    def _add_flow(self, flow: Flow, number: int, leading: dict[int, float], right_to_left: bool) -> None:
        column = union([line for row in flow.rows for line in row]) if flow.rows else flow.box
        floats = sorted(flow.floats, key=lambda each: each.top)
        items, above = self.reading.items, None
        for lines in Paragrapher(flow.rows, self.sheet, leading, self.em, right_to_left).passages():
            box = union(lines)
            while floats and floats[0].top < lines[0].top + 0.3 * lines[0].size:
                above = floats[0].bottom if x_overlap(floats[0], box) > 0 else above
                items.append(floats.pop(0).item)
            items.append(Passage(lines, box, column, number, 0.0 if above is None else box.top - above))
            above = box.bottom
        items += [each.item for each in floats]


def _without_labels(margin: list[list[Line]], figures: list[Figure], height: float) -> list[list[Line]]:
    """What looked like a head or a page number is a label if it lies inside a figure larger than a logo."""
    large = [figure for figure in figures if figure.box.height > WIDE_MARGIN * height]
    rows = []
    for row in margin:
        owner = next((figure for figure in large if all(map(figure.box.holds_centre_of, row))), None)
        # Heads are printed over pictures that bleed off the page.
        if owner and min(owner.box.top, height - owner.box.bottom) > 0.03 * height:
            owner.lines += row
        else:
            rows.append(row)
    return rows


def _has_table(flow: Flow) -> bool:
    return any(isinstance(each.item, Table) for each in flow.floats)


def _reads_right_to_left(lines: list[Line]) -> bool:
    return 2 * sum([not line.text.isascii() and RIGHT_TO_LEFT.search(line.text) is not None for line in lines]) > len(
        lines
    )
