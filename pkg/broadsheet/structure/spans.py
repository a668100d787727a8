"""Lines to spans: one running text with its emphasis, scripts and links."""

import re
from collections.abc import Iterable

from broadsheet.model.content import Style
from broadsheet.model.lines import Line, Sheet
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span
from broadsheet.model.wording import RIGHT_TO_LEFT
from broadsheet.structure.bidi import is_right_to_left, reading_order
from broadsheet.structure.body import Body
from broadsheet.structure.hyphens import Hyphenation

TOUCHING = 0.08  # em: pieces drawn out of turn are one word if they come this close
_BARE_URL = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)\]\"'”’]")

Setting = tuple[int, str]  # marks and link


class SpanWriter:
    def __init__(self, body: Body, hyphenation: Hyphenation) -> None:
        self.body, self.hyphenation = body, hyphenation
        self.settings: dict[Style, Setting] = {}

    def write(self, parts: Iterable[tuple[Sheet, list[Line]]]) -> list[Span]:
        """The text of consecutive lines, which may lie on several pages."""
        runs: list[_Run] = []
        above, page = "", 0
        going_on: Style | None = None  # a plain line in this style only lengthens the last run
        joint = self.hyphenation.joint
        for sheet, lines in parts:
            turns_page = sheet.content.number if above and sheet.content.number != page else 0
            page = sheet.content.number
            for line in lines:
                text, gap = line.text, ""
                if above:
                    drop, gap = joint(above, text)
                    if drop:
                        runs[-1].pieces[-1] = runs[-1].pieces[-1][:-1]
                above = text
                reordered = not text.isascii() and RIGHT_TO_LEFT.search(text) is not None
                if reordered or not line.uniform:
                    for text, setting, spaced in self._pieces(line, sheet, lines if reordered else None):
                        _append(runs, text, setting, " " if spaced else gap, turns_page)
                        gap, turns_page, going_on = "", 0, None
                elif line.style is going_on and not turns_page:
                    runs[-1].pieces += gap, text
                else:
                    _append(runs, text, self._setting(line.style), gap, turns_page)
                    turns_page, going_on = 0, line.style
        spans: list[Span] = []
        for run in runs:
            if text := "".join(run.pieces):
                span = Span(text, *run.setting, "", run.page)
                spans += _linked(span) if "://" in text else (span,)
        return spans

    def write_cell(self, sheet: Sheet, lines: list[Line]) -> list[Span]:
        if len(lines) == 1 and lines[0].uniform and lines[0].text.isascii() and "://" not in lines[0].text:
            return [Span(lines[0].text, *self._setting(lines[0].style))]
        return self.write([(sheet, lines)])

    def _setting(self, style: Style) -> Setting:
        if (setting := self.settings.get(style)) is None:
            marks = BOLD * style.bold | ITALIC * (style.italic and not style.math) | STRUCK * style.struck
            marks |= CODE * (style.mono and not self.body.style.mono) | UNDERLINED * (
                style.underlined and not style.link
            )
            setting = self.settings[style] = marks, style.link
        return setting

    def _pieces(self, line: Line, sheet: Sheet, passage: list[Line] | None) -> list[tuple[str, Setting, bool]]:
        """Each run of a line: its text, its setting, and whether a space comes before it.

        A line that has to be reordered comes with its passage, which sets the direction.
        """
        words = line.words
        if passage:
            words = reading_order(words, sheet.text, is_right_to_left("".join([each.text for each in passage[:3]])))
        text, glued, style, size, bottom = sheet.text, sheet.glued, sheet.style, sheet.size, sheet.bottom
        pieces: list[tuple[str, Setting, bool]] = []
        run, setting, run_spaced, before = "", (0, ""), False, -9
        for word in words:
            spaced = not glued[word] if word == before + 1 else before >= 0 and not _touch(sheet, before, word)
            if run and style[word] == style[before] and size[word] == size[before] and bottom[word] == bottom[before]:
                run += " " + text[word] if spaced else text[word]
            else:
                if run:
                    pieces.append((run, setting, run_spaced))
                marks, link = self._setting(sheet.style_of(word))
                run, setting, run_spaced = text[word], (marks | sheet.script_of(word, line), link), spaced
            before = word
        pieces.append((run, setting, run_spaced))
        return pieces


class _Run:
    __slots__ = ("page", "pieces", "setting")

    def __init__(self, text: str, setting: Setting, page: int = 0) -> None:
        self.pieces, self.setting, self.page = [text], setting, page


def _append(runs: list[_Run], text: str, setting: Setting, gap: str, page: int) -> None:
    if not runs:
        runs.append(_Run(text, setting))
        return
    last = runs[-1]
    if last.setting == setting and not page:
        last.pieces.append(gap + text)
        return
    if gap:  # a space has only what both its neighbours have
        shared = last.setting[0] & setting[0] & ~(SUPERSCRIPT | SUBSCRIPT), setting[1] * (setting[1] == last.setting[1])
        if shared == last.setting:
            last.pieces.append(gap)
        elif shared == setting:
            text = gap + text
        else:
            runs.append(_Run(gap, shared))
    runs.append(_Run(text, setting, page))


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
