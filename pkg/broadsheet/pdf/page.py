"""Reading one page: the stages in order."""

import numpy as np

from broadsheet.model.content import PageContent, Words
from broadsheet.pdf.glyphs import place_glyphs, place_runs
from broadsheet.pdf.graphics import sort_graphics
from broadsheet.pdf.interpreter import Interpreter
from broadsheet.pdf.lexer import compile_stream
from broadsheet.pdf.objects import Dictionary, Stream
from broadsheet.pdf.pagetree import page_frame
from broadsheet.pdf.resources import Library
from broadsheet.pdf.spacing import drop_spaces, find_breaks
from broadsheet.pdf.words import run_looks, word_boxes, word_styles, word_texts


def read_page(page: Dictionary, number: int, library: Library) -> PageContent:
    frame = page_frame(page)
    interpreter = Interpreter(library.resources(page.inherited("Resources").child("Resources")), frame.matrix)
    interpreter.run(
        compile_stream(b"\n".join(part.read() for part in page.children("Contents") if isinstance(part, Stream)))
    )
    recording, table = interpreter.recording, library.glyphs
    drawn = sort_graphics(recording, frame.width, frame.height)
    content = PageContent(
        number,
        frame.width,
        frame.height,
        Words.empty(),
        drawn.rules,
        drawn.fills,
        drawn.fill_colors,
        drawn.curves,
        drawn.images,
    )
    if not recording.runs or not recording.literals:
        return content
    runs = place_runs(recording, table)
    glyphs = drop_spaces(place_glyphs(recording, runs, table))
    if not len(glyphs):
        return content
    looks, look = run_looks(runs)
    apart, restyled = find_breaks(glyphs, runs, look, table)
    opens = apart | restyled
    first = opens.nonzero()[0]
    run = glyphs.run[first]
    styles, style = word_styles(looks, look[run], glyphs.flags[first], [""], table)
    content.words = Words(
        word_texts(glyphs, opens, table),
        word_boxes(glyphs, runs, first),
        runs.size[run],
        runs.angle[run],
        ~apart[first],
        style,
        np.full(len(first), -1),
        styles,
        [],
    )
    return content
