"""Lines to spans: one running text with its emphasis, scripts and links."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from broadsheet.model.content import Style
from broadsheet.model.lines import SCRIPT_SIZE, Line, Sheet
from broadsheet.model.memo import Memo
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span
from broadsheet.model.wording import RIGHT_TO_LEFT
from broadsheet.structure.bidi import is_right_to_left, reading_order
from broadsheet.structure.body import Body
from broadsheet.structure.hyphens import Hyphenation

TOUCHING = 0.08  # em: pieces drawn out of turn are one word if they come this close
_BARE_URL = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)\]\"'”’]")

Setting = tuple[int, str]  # marks and link
Run = tuple[list[str], Setting, int]  # texts that are set alike, and the page that starts with them or 0


class SpanWriter:
    def __init__(self, body: Body, hyphenation: Hyphenation) -> None:
        self.hyphenation = hyphenation
        self.settings = settings = Memo(partial(_setting, body=body))
        self.settings_on = Memo[Sheet, list[Setting]](lambda sheet: [settings[style] for style in sheet.styles])

    def write(self, parts: Iterable[tuple[Sheet, list[Line]]]) -> list[Span]:
        """The text of consecutive lines, which may lie on several pages."""
        runs: list[Run] = []
        above, page = "", 0
        going_on: Style | None = None  # a plain line in this style only lengthens the last run
        texts: list[str] = []  # of that run
        joint = self.hyphenation.joint
        for sheet, lines in parts:
            turns_page = sheet.content.number if above and sheet.content.number != page else 0
            page = sheet.content.number
            for line in lines:
                text, gap = line.text, ""
                if above:
                    drop, gap = joint(above, text)
                    if drop:
                        texts[-1] = texts[-1][:-1]
                above = text
                if not text.isascii() and RIGHT_TO_LEFT.search(text):
                    direction = is_right_to_left("".join([each.text for each in lines[:3]]))
                    words = reading_order(line.words, sheet.text, direction)
                    texts, going_on = self._append_words(runs, words, line, sheet, gap, turns_page), None
                    if words[-1] != line.words[-1]:
                        above = sheet.text[words[-1]][-1]  # a hyphen at the right edge does not end this line
                elif not line.uniform:
                    texts, going_on = self._append_words(runs, line.words, line, sheet, gap, turns_page), None
                elif line.style is going_on and not turns_page:
                    texts += gap, text
                else:
                    texts, going_on = _run_for(runs, self.settings[line.style], gap, turns_page), line.style
                    texts.append(text)
                turns_page = 0
        spans: list[Span] = []
        for texts, (marks, link), page in runs:
            if text := "".join(texts):
                span = Span(text, marks, link, "", page)
                spans += _linked(span) if "://" in text else (span,)
        return spans

    def write_cell(self, sheet: Sheet, lines: list[Line]) -> list[Span]:
        if len(lines) == 1 and lines[0].uniform and lines[0].text.isascii() and "://" not in lines[0].text:
            return [Span(lines[0].text, *self.settings[lines[0].style])]
        return self.write([(sheet, lines)])

    def _append_words(
        self, runs: list[Run], words: Sequence[int], line: Line, sheet: Sheet, gap: str, page: int
    ) -> list[str]:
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
                texts, current, page = _run_for(runs, setting, gap, page), setting, 0
                texts.append(text[word])
            before = word
        return texts


def _setting(style: Style, body: Body) -> Setting:
    marks = BOLD * style.bold | ITALIC * (style.italic and not style.math) | STRUCK * style.struck
    marks |= CODE * (style.mono and not body.style.mono) | UNDERLINED * (style.underlined and not style.link)
    return marks, style.link


def _run_for(runs: list[Run], setting: Setting, gap: str, page: int) -> list[str]:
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
