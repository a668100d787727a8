"""A small typesetter, for pages whose right reading is known."""

import io
import random

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from broadsheet.options import Options
from broadsheet.pipeline import convert

WIDTH, HEIGHT = 612, 792
_STOCK = (
    "the river rose over a low field and every farm along its bank sent word to town that grain would come late "
    "this year since roads were soft while boats could carry only half of what was stored in barns near mill"
)
VOCABULARY = _STOCK.split()


def prose(seed, words=60):
    """Sentences of ordinary words, the same for the same seed."""
    rng = random.Random(seed)
    sentences = []
    while words > 0:
        length = words if words < 22 else rng.randint(9, 16)
        sentences.append(" ".join(rng.choices(VOCABULARY, k=length)).capitalize() + ".")
        words -= length
    return " ".join(sentences)


def wrap(text, width, font="Times-Roman", size=10, indent=0):
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and stringWidth(longer, font, size) > width - (indent if len(lines) == 1 else 0):
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


class Pages:
    """Collects text by position, with y from the top, and draws it in a chosen order."""

    def __init__(self, order="as written", size=(WIDTH, HEIGHT)):
        self.buffer, self.order, self.height = io.BytesIO(), order, size[1]
        self.canvas = Canvas(self.buffer, size, invariant=True)
        self.runs = []

    def text(self, x, y, text, font="Times-Roman", size=10, spacing=0.0, color=None):
        """Returns the x at which the text ends."""
        self.runs.append((y, x, text, font, size, spacing, color))
        return x + stringWidth(text, font, size)

    def lines(self, x, y, lines, width=0, font="Times-Roman", size=10, indent=0, justify=False, last=True):
        """Returns the y of the next line. `last` is false where the paragraph goes on elsewhere."""
        for at, line in enumerate(lines):
            shift = indent if at == 0 else 0
            stretched = justify and " " in line and not (last and at == len(lines) - 1)
            spacing = (width - shift - stringWidth(line, font, size)) / line.count(" ") if stretched else 0
            self.text(x + shift, y, line, font, size, spacing)
            y += 1.2 * size
        return y

    def paragraph(self, x, y, text, width=468, font="Times-Roman", size=10, indent=0, justify=False):
        return self.lines(x, y, wrap(text, width, font, size, indent), width, font, size, indent, justify)

    def picture(self, x, y, width, height):
        """A bar chart."""
        for bar in range(5):
            tall = height * (bar + 1) / 5
            self.canvas.rect(x + bar * width / 5, self.height - y - height, width / 6, tall, stroke=0, fill=1)

    def turn_page(self):
        runs = {"as written": self.runs, "row by row": sorted(self.runs), "backwards": self.runs[::-1]}[self.order]
        for y, x, text, font, size, spacing, color in runs:
            self.canvas.saveState()
            if color:
                self.canvas.setFillColor(color)
            self.canvas.setFont(font, size)
            self.canvas.drawString(x, self.height - y, text, wordSpace=spacing)
            self.canvas.restoreState()
        self.runs = []
        self.canvas.showPage()

    def pdf(self):
        if not self.buffer.getvalue():
            self.turn_page()
            self.canvas.save()
        return self.buffer.getvalue()

    def convert(self, **options):
        return convert(self.pdf(), Options(**options))


def texts(document, role=None):
    return [block.text for block in document.blocks if role in (None, block.role)]


def outline(document):
    return [(block.level, block.text) for block in document.blocks if block.role == "heading"]
