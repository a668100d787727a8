"""Typeset tables and prose into a PDF, with every choice of look in the caller's hands."""

import io
import random
from dataclasses import dataclass, field

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from broadsheet.pipeline import convert

WIDTH, HEIGHT, MARGIN = 612, 792, 54
BOLD = {"Helvetica": "Helvetica-Bold", "Times-Roman": "Times-Bold", "Courier": "Courier-Bold"}
BORDERS = ("grid", "filled", "inner", "booktabs", "rows", "columns", "zebra", "header", "none")
ORDERS = ("rows", "columns", "backwards", "shuffled")


@dataclass
class Look:
    font: str = "Helvetica"
    size: float = 10
    borders: str = "none"
    gap: float = 16  # between the widest cells of neighbouring columns
    padding: float = 4  # between rows, on top of the leading
    bold_header: bool = True
    wrap_at: float = 190
    figures_at: str = "top"  # the line of a wrapped row that holds its other cells: top, middle or bottom
    hang: float = 0  # indent of a cell's later lines
    leaders: bool = False
    repeat_header: bool = True


@dataclass
class Grid:
    header: list[str]
    rows: list[list[str]]  # a row of one cell is a group heading or a note
    aligns: str  # a letter a column: l, r, c, d for decimal, $ for a sign at the left and its amount at the right
    groups: list[tuple[str, int, int]] = field(default_factory=list)  # a heading over columns first to last

    def expected(self):
        """The text of every place, as `Table.rows` gives it."""
        body = [row + [""] * (len(self.header) - len(row)) for row in self.rows]
        if not self.groups:
            return [self.header, *body]
        upper, lower = list(self.header), [""] * len(self.header)
        for text, first, last in self.groups:
            lower[first : last + 1] = self.header[first : last + 1]
            upper[first : last + 1] = [text] + [""] * (last - first)
        return [upper, lower, *body]


class Sheets:
    """Pages filled from the top. Text is held back so that it can be drawn in any order."""

    def __init__(self, order="rows", seed=0):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, (WIDTH, HEIGHT), invariant=True)
        self.order, self.random = order, random.Random(seed)
        self.y = MARGIN
        self.texts = []

    def text(self, x, baseline, text, font="Helvetica", size=10, word_space=0):
        self.texts.append((x, baseline, text, font, size, word_space))

    def rule(self, x0, y0, x1, y1, filled=False):
        if filled:
            self.shade(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25, 0)
        else:
            self.canvas.setLineWidth(0.5)
            self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def shade(self, x0, y0, x1, y1, grey=0.9):
        self.canvas.setFillGray(grey)
        self.canvas.rect(x0, HEIGHT - y1, x1 - x0, y1 - y0, stroke=0, fill=1)

    def prose(self, text, font="Helvetica", size=10, x=MARGIN, width=WIDTH - 2 * MARGIN, justify=False, after=12):
        lines = simpleSplit(text, font, size, width)
        for number, line in enumerate(lines, 1):
            spare = width - stringWidth(line, font, size)
            stretch = spare / line.count(" ") if justify and number < len(lines) and " " in line else 0
            self.y += 1.2 * size
            self.text(x, self.y, line, font, size, stretch)
        self.y += after

    def table(self, grid, look=None, x=MARGIN):
        _TableSetter(self, grid, look or Look(), x).set()

    def new_page(self):
        if self.order == "columns":
            self.texts.sort(key=lambda text: (text[0] // 40, text[1]))
        elif self.order == "backwards":
            self.texts.reverse()
        elif self.order == "shuffled":
            self.random.shuffle(self.texts)
        self.canvas.setFillGray(0)
        for x, baseline, text, font, size, word_space in self.texts:
            self.canvas.setFont(font, size)
            self.canvas.drawString(x, HEIGHT - baseline, text, wordSpace=word_space)
        self.canvas.showPage()
        self.y, self.texts = MARGIN, []

    def pdf(self):
        self.new_page()
        self.canvas.save()
        return self.file.getvalue()


def tables_of(sheets):
    return [table.rows for table in convert(sheets.pdf()).tables]


def column_widths(grid, look):
    widths = []
    for column, heading in enumerate(grid.header):
        cells = [row[column] for row in grid.rows if len(row) > 1]
        widest = max(stringWidth(line, look.font, look.size) for cell in cells for line in _wrapped(cell, look) or [""])
        widest += {"$": look.size, "d": look.size, "l": look.hang}.get(grid.aligns[column], 0)
        headings = [stringWidth(line, BOLD[look.font], look.size) for line in _heading_lines(heading)]
        widths.append(max([widest, *headings]) + look.gap)
    for text, first, last in grid.groups:
        short = stringWidth(text, BOLD[look.font], look.size) + look.gap - sum(widths[first : last + 1])
        for column in range(first, last + 1):
            widths[column] += max(short, 0) / (last - first + 1)
    return widths


def _wrapped(text, look):
    return simpleSplit(text, look.font, look.size, look.wrap_at)


def _heading_lines(text):
    return text.rsplit(" ", 1) if len(text) > 12 else [text]


class _TableSetter:
    def __init__(self, sheets, grid, look, x):
        self.sheets, self.grid, self.look = sheets, grid, look
        self.xs = [x]
        for width in column_widths(grid, look):
            self.xs.append(self.xs[-1] + width)
        self.leading = 1.2 * look.size
        self.walls = {"grid": self.xs, "filled": self.xs, "columns": self.xs, "inner": self.xs[1:-1]}.get(
            look.borders, []
        )

    def set(self):
        sheets, look = self.sheets, self.look
        self._edge()
        self._header()
        for number, row in enumerate(self.grid.rows):
            cells = [_wrapped(cell, look) for cell in row] if len(row) > 1 else [row]
            height = max(map(len, cells)) * self.leading + look.padding
            kept_with_next = 4 * self.leading if len(row) == 1 else 0
            if sheets.y + height + kept_with_next > HEIGHT - MARGIN:
                self._edge()
                sheets.new_page()
                self._edge()
                if look.repeat_header:
                    self._header()
            elif number and look.borders in ("grid", "filled", "inner", "rows"):
                self._level(sheets.y)
            if look.borders == "zebra" and number % 2:
                sheets.shade(self.xs[0], sheets.y, self.xs[-1], sheets.y + height)
            self._row(cells, height)
        self._edge()
        sheets.y += 6

    def _edge(self):
        if self.look.borders in ("grid", "filled", "booktabs", "rows", "columns"):
            self._level(self.sheets.y)

    def _level(self, y, x0=None, x1=None):
        self.sheets.rule(x0 or self.xs[0], y, x1 or self.xs[-1], y, self.look.borders == "filled")

    def _advance(self, height, walls):
        for x in walls:
            self.sheets.rule(x, self.sheets.y, x, self.sheets.y + height, self.look.borders == "filled")
        self.sheets.y += height

    def _baseline(self, line):
        return self.sheets.y + self.look.padding / 2 + line * self.leading + 0.9 * self.look.size

    def _header(self):
        sheets, look, xs = self.sheets, self.look, self.xs
        font = BOLD[look.font] if look.bold_header else look.font
        cells = [_heading_lines(heading) for heading in self.grid.header]
        height = max(map(len, cells)) * self.leading + look.padding
        upper = self.leading + max(look.padding, 3) if self.grid.groups else 0
        if look.borders == "zebra":
            sheets.shade(xs[0], sheets.y, xs[-1], sheets.y + upper + height, 0.8)
        for text, first, last in self.grid.groups:
            centre = (xs[first] + xs[last + 1]) / 2
            sheets.text(centre - stringWidth(text, font, look.size) / 2, self._baseline(0), text, font, look.size)
            if look.borders not in ("none", "zebra"):
                inset = 0 if self.walls else look.gap / 3
                self._level(sheets.y + upper, xs[first] + inset, xs[last + 1] - inset)
        if upper:
            covered = [x for _, first, last in self.grid.groups for x in xs[first + 1 : last + 1]]
            self._advance(upper, [x for x in self.walls if x not in covered])
        for column, lines in enumerate(cells):
            for line, text in enumerate(lines, max(map(len, cells)) - len(lines)):
                self._put(column, line, text, font, self.grid.aligns[column].replace("d", "r").replace("$", "r"))
        self._advance(height, self.walls)
        if look.borders not in ("none", "zebra"):
            self._level(sheets.y)

    def _row(self, cells, height):
        look = self.look
        if len(cells) == 1:
            self._put(0, 0, cells[0][0], BOLD[look.font], "l")
            self._advance(height, [x for x in self.walls if x in (self.xs[0], self.xs[-1])])
            return
        tallest = max(map(len, cells))
        for column, lines in enumerate(cells):
            first = {"top": 0, "middle": 0.5, "bottom": 1}[look.figures_at] * (tallest - len(lines))
            for line, text in enumerate(lines):
                indent = look.hang if line else 0
                if look.leaders and column == 0 and line == len(lines) - 1:
                    room = (
                        self.xs[1] - self.xs[0] - look.gap / 2 - indent - stringWidth(text + " ", look.font, look.size)
                    )
                    dots = int(room / stringWidth(".", look.font, look.size))
                    text += " " + "." * dots if dots > 3 else ""
                self._put(column, first + line, text, look.font, self.grid.aligns[column], indent)
        self._advance(height, self.walls)

    def _put(self, column, line, text, font, align, indent=0):
        size = self.look.size
        left, right = self.xs[column] + self.look.gap / 2, self.xs[column + 1] - self.look.gap / 2
        if align == "$" and text.startswith("$ "):
            self.sheets.text(left, self._baseline(line), "$", font, size)
            text = text[2:]
        width = stringWidth(text, font, size)
        if align == "d":  # a closing bracket hangs past the digits
            right -= 0 if text.endswith(")") else stringWidth(")", font, size)
        x = {"l": left + indent, "c": (left + right - width) / 2}.get(align, right - width)
        self.sheets.text(x, self._baseline(line), text, font, size)
