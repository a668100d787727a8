"""Lines to spans: one running text with its emphasis, scripts and links."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from broadsheet.model.content import Style
from broadsheet.model.lines import SCRIPT_SIZE, Line, Sheet, words_of
from broadsheet.model.memo import Memo
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span
from broadsheet.model.wording import RIGHT_TO_LEFT
from broadsheet.structure.bidi import is_right_to_left, reading_order
from broadsheet.structure.hyphens import Hyphenation, joint

TOUCHING = 0.08  # em: pieces drawn out of turn are one word if they come this close
_BARE_URL = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)\]\"'”’]")

Setting = tuple[int, str]  # marks and link
Run = tuple[list[str], Setting, int]  # texts that are set alike, and the page that starts with them or 0


class Written(NamedTuple):
    """Lines of one page as runs. Nothing in it depends on another page."""

    runs: list[Run]
    breaks: list[tuple[list[str], int, str, str]]  # the place of a text that ends in a hyphen, and the lines around it
    first: str
    last: str
    page: int
    words: Sequence[int]


class SpanWriter:
    def __init__(self, hyphenation: Hyphenation, typewritten: bool = False) -> None:
        """In a typewritten document, monospaced words are no code."""
        self.hyphenation = hyphenation
        self.settings = settings = Memo(partial(_setting, typewritten=typewritten))
        self.settings_on = Memo[Sheet, list[Setting]](lambda sheet: [settings[style] for style in sheet.styles])

    def begin(self, sheet: Sheet, lines: list[Line]) -> Written:
        runs: list[Run] = []
        breaks, above = [], ""
        going_on: Style | None = None  # a plain line in this style only lengthens the last run
        texts: list[str] = []  # of that run
        for line in lines:
            text = line.text
            gap = joint(above, text) if above else ""
            if gap is None:
                breaks.append((texts, len(texts) - 1, above, text))
                gap = ""
            above = text
            if not text.isascii() and RIGHT_TO_LEFT.search(text):
                direction = is_right_to_left("".join([each.text for each in lines[:3]]))
                words = reading_order(line.words, sheet.text, direction)
                texts, going_on = self._append_words(runs, words, line, sheet, gap), None
                if words[-1] != line.words[-1]:
                    above = sheet.text[words[-1]][-1]  # a hyphen at the right edge does not end this line
            elif not line.uniform:
                texts, going_on = self._append_words(runs, line.words, line, sheet, gap), None
            elif line.style is going_on:
                texts += gap, text
            else:
                texts, going_on = _run_for(runs, self.settings[line.style], gap), line.style
                texts.append(text)
        return Written(runs, breaks, lines[0].text if lines else "", above, sheet.content.number, words_of(lines))

    def finish(self, parts: Iterable[Written]) -> list[Span]:
        """The text of consecutive parts, which may lie on several pages. It uses them up."""
        runs: list[Run] = []
        above: Written | None = None
        for part in parts:
            for texts, at, before, after in part.breaks:
                texts[at] = texts[at][:-1] + self.hyphenation.ending(before, after)
            if not part.runs:
                continue
            if above:
                self._go_on(runs, above, part)
            else:
                runs = part.runs
            above = part
        spans: list[Span] = []
        for texts, (marks, link), page in runs:
            if text := "".join(texts):
                span = Span(text, marks, link, "", page)
                spans += _linked(span) if "://" in text else (span,)
        return spans

    def _go_on(self, runs: list[Run], above: Written, part: Written) -> None:
        if (gap := joint(above.last, part.first)) is None:
            ends = runs[-1][0]
            ends[-1] = ends[-1][:-1] + self.hyphenation.ending(above.last, part.first)
        (texts, setting, _), *rest = part.runs
        _run_for(runs, setting, gap or "", 0 if part.page == above.page else part.page).extend(texts)
        runs += rest

    def write_cell(self, sheet: Sheet, lines: list[Line]) -> list[Span]:
        if len(lines) == 1 and lines[0].uniform and lines[0].text.isascii() and "://" not in lines[0].text:
            return [Span(lines[0].text, *self.settings[lines[0].style])]
        return self.finish([self.begin(sheet, lines)])

    def _append_words(self, runs: list[Run], words: Sequence[int], line: Line, sheet: Sheet, gap: str) -> list[str]:
        """For a line whose words differ in their setting, or are out of order. Returns the texts of the last run."""
        text, glued, style, size = sheet.text, sheet.glued, sheet.style, sheet.size
        settings, largest_script = self.settings_on[sheet], SCRIPT_SIZE * line.size
        texts: list[str] = []
        current, before = None, -9
        for word in words:
            if word == before + 1:
                gap = "" if glued[word] else " "
            elif before >= 0:
                gap = "" if _touch(sheet, before, word) else " "
            setting = settings[style[word]]
            if size[word] <= largest_script:
                setting = setting[0] | sheet.script_of(word, line), setting[1]
            if setting == current:
                texts += gap, text[word]
            else:
                texts, current = _run_for(runs, setting, gap), setting
                texts.append(text[word])
            before = word
        return texts


def _setting(style: Style, typewritten: bool) -> Setting:
    marks = BOLD * style.bold | ITALIC * (style.italic and not style.math) | STRUCK * style.struck
    marks |= CODE * (style.mono and not typewritten) | UNDERLINED * (style.underlined and not style.link)
    return marks, style.link


def _run_for(runs: list[Run], setting: Setting, gap: str, page: int = 0) -> list[str]:
    """Writes the gap, and returns the texts of the run that is to take what follows it."""
    texts: list[str] = []
    if runs:
        last_texts, last, _ = runs[-1]
        if last == setting and not page:
            last_texts.append(gap)
            return last_texts
        if gap:  # a space has only what both its neighbours have
            shared = last[0] & setting[0] & ~(SUPERSCRIPT | SUBSCRIPT), setting[1] if setting[1] == last[1] else ""
            if shared == last:
                last_texts.append(gap)
            elif shared == setting:
                texts.append(gap)
            else:
                runs.append(([gap], shared, 0))
    runs.append((texts, setting, page))
    return texts


def _touch(sheet: Sheet, a: int, b: int) -> bool:
    if b == a - 1:
        return sheet.glued[a]
    if sheet.size[a] > 1.9 * sheet.size[b] and len(sheet.text[a]) <= 2:  # a drop cap
        return True
    return (
        max(sheet.x0[b] - sheet.x1[a], sheet.x0[a] - sheet.x1[b]) < TOUCHING * sheet.size[b]
        and abs(sheet.bottom[a] - sheet.bottom[b]) < sheet.size[b]
    )


def _linked(span: Span) -> list[Span]:
    if span.link:
        return [span]
    parts: list[Span] = []
    at = 0
    for url in _BARE_URL.finditer(span.text):
        parts += [Span(span.text[at : url.start()], span.marks), Span(url[0], span.marks & ~UNDERLINED, url[0])]
        at = url.end()
    parts = [part for part in (*parts, Span(span.text[at:], span.marks)) if part.text]
    return [parts[0]._replace(page=span.page), *parts[1:]]
