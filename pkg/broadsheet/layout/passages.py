"""The lines of a flow, parted into passages by spacing, indents, short lines, markers and changes of type."""

import re
from collections import defaultdict
from itertools import pairwise

from broadsheet.layout.measures import ENTRY_QUAD, is_long
from broadsheet.model.lines import Line, Sheet, join_row
from broadsheet.model.wording import (
    CAPTION,
    EQUATION_NUMBER,
    LEADER,
    MARKER,
    PAGE_REFERENCE,
    SIBLING_REACH,
    dangles,
    ends_sentence,
    has_sibling,
    is_wordy,
    runs_on,
)

SIZE_STEP = 0.06  # a smaller difference is rounding or font expansion
EXTRA_SPACE = 0.22  # em beyond the usual leading
WIDEST_LEADING = 2.9  # em: double spacing
PLAIN_LEADING = 1.3  # em, where the page shows no other
TITLE_LEADING = 2.0  # em, at most, under a line of a title that fills its measure
INDENT = 0.55  # em
FLUSH = 0.25  # em
SHORT_LINE = 4  # words
TAB = 8  # em: wider than any justified space
_CITING = re.compile(r"(?i:clause|section|article|paragraph|schedule|chapter|figure|table|page|step|item|rule)s?")


def measure_leading(flows: list[list[list[Line]]]) -> dict[int, float]:
    """For each size in half points, the usual step between the baselines of wrapped lines."""
    steps: dict[int, list[float]] = defaultdict(list)
    for rows in flows:
        for upper, lower in pairwise(rows):
            line = lower[0]
            letter = line.text[0]
            if letter.islower() or (letter.isalpha() and not letter.isupper()):
                above, size = upper[-1], line.size
                step = line.bottom - above.bottom
                if -0.3 < above.size - size < 0.3 and 0.8 * size < step < WIDEST_LEADING * size:
                    steps[round(2 * size)].append(step)
    return {size: sorted(found)[len(found) * 2 // 5] for size, found in steps.items()}


class Paragrapher:
    """Decides, for each line of a column, whether it starts a passage."""

    def __init__(self, rows: list[list[Line]], sheet: Sheet, leading: dict[int, float], em: float, mirrored: bool):
        self.rows, self.sheet, self.leading, self.em = rows, sheet, leading, em
        self.lines = [row[0] if len(row) == 1 else join_row(row) for row in rows]
        self.starts = [-line.x1 if mirrored else line.x0 for line in self.lines]
        self.ends = [-line.x0 if mirrored else line.x1 for line in self.lines]
        self.edge = max(self.ends, default=0.0)

    def passages(self) -> list[list[Line]]:
        passages = [[line] for line in self.rows[0]] if self.rows and self._has_title_and_logo(self.rows[0]) else []
        first = 1 if passages else 0
        for at in range(first + 1, len(self.lines)):
            if self._starts_passage(at, first):
                passages.append(self.lines[first:at])
                first = at
        return [*passages, self.lines[first:]] if first < len(self.lines) else passages

    def _has_title_and_logo(self, row: list[Line]) -> bool:
        """Far along the line of a title stands something smaller: a firm's name, a date or a page number."""
        if len(row) != 2 or row[1].x0 - row[0].x1 < 4 * row[0].size:
            return False
        return row[0].size > 1.2 * max(self.em, row[1].size) and len(row[0].text) > len(row[1].text)

    def _starts_passage(self, at: int, first: int) -> bool:
        above, line = self.lines[at - 1], self.lines[at]
        size = line.size
        step = line.bottom - above.bottom
        if step < 0.75 * size:
            return False  # parts of a fraction, or a raised piece that missed its line
        if line.bulleted and (
            self.lines[first].bulleted or not runs_on(above.text, line.text) or line.x0 > above.x0 + 1
        ):
            return True
        if (
            size != above.size
            and abs(size - above.size) > SIZE_STEP * size
            and not self._same_size_by_another_measure(above, line)
        ):
            return True
        opening, closing = line.text[0], above.text[-1]
        continues = opening.islower() and (closing.isalpha() or not ends_sentence(above.text))
        continues = continues or (dangles(above.text) and self._is_next_line(at) and not MARKER.match(line.text))
        usual = self.leading.get(round(2 * size)) or self._leading_near(at)
        if step > usual + (EXTRA_SPACE + 0.45 * continues) * size:
            return True
        if closing in "-–" and opening.isdigit() and self._ends_range(at, first):
            return False
        if closing in "0123456789ivx" and self._is_entry(at - 1):
            return True
        if closing == ")" and self._leaves_formula(at):
            return True
        if above.style is not line.style and self._type_changes(at, continues):
            return True
        if above.style.bold and not continues and self._leaves_capitals(at, first):
            return True
        if not opening.isalpha() or not line.text[1:2].isalpha() or opening in "ivxIVX":
            marked = self._starts_item(at, first)
            if marked is not None:
                return marked
        shift = self.starts[at] - self.starts[at - 1]
        if continues:
            if not shift and not line.style.mono:
                return False
            outdented = shift < -INDENT * size and at - first > 1 and MARKER.match(self.lines[first].text) is not None
            return (outdented or abs(shift) > 4 * size or line.style.mono) and self._room_after(at - 1) > 12 * size
        if line.tag and above.tag and line.tag.element != above.tag.element and ends_sentence(above.text):
            return True
        row = self.rows[at - 1]
        if len(row) == 2 and row[1].x0 - row[0].x1 > TAB * size and (len(row[0].words) > 1 or shift < INDENT * size):
            return True  # its end was tabbed to the margin, not wrapped
        if max(len(line.words), len(above.words)) <= SHORT_LINE and self._is_stacked(at):
            return True
        if abs(shift) > INDENT * size:
            return self._shift_parts(at, first, shift)
        if self._ends_short(at):
            return True
        return ends_sentence(above.text) and (self._opens_with_lead(at) or (at - first == 1 and self._is_verse(at)))

    def _ends_range(self, at: int, first: int) -> bool:
        """A range of pages was broken at its dash. Its end may look like the label of an item."""
        above, line = self.lines[at - 1], self.lines[at]
        if len(self.rows[at]) > 1 or line.x0 < above.x0 - line.size or above.style.mono:
            return False
        no_item = len(line.words) == 1 or line.x0 > self.lines[first].x0 + INDENT * line.size
        return no_item and above.text[-2:-1].isdigit() and MARKER.match(line.text) is not None

    def _leaves_capitals(self, at: int, first: int) -> bool:
        """A heading in capitals stands right over a lesser one in the same type."""
        above, line = self.lines[at - 1], self.lines[at]
        capitals = at - first == 1 and above.text.isupper() and above.text[-1].isalpha() and len(above.text) > 8
        return (
            capitals
            and line.size < 1.3 * self.em
            and not line.text.isupper()
            and self._room_after(at - 1) > 12 * line.size
        )

    def _leaves_formula(self, at: int) -> bool:
        """Words at the margin follow a numbered display."""
        row, line = self.rows[at - 1], self.lines[at]
        if len(row) < 2 or not EQUATION_NUMBER.match(row[-1].text) or line.style.math:
            return False
        return self.starts[at - 1] - self.starts[at] > 2 * line.size and is_wordy(line.text)

    def _is_next_line(self, at: int) -> bool:
        """It starts at the margin, under a line that is nearly full and is neither its heading nor leads into code."""
        above, line, size = self.lines[at - 1], self.lines[at], self.lines[at].size
        if above.style.bold > line.style.bold or (line.style.mono and not above.text[-1].isalpha()):
            return False
        return self.starts[at] - self.starts[at - 1] < FLUSH * size and self._room_after(at - 1) < 8 * size

    def _is_stacked(self, at: int) -> bool:
        """Short lines in plain type that each start afresh: an address, or a list without bullets."""
        above, line = self.lines[at - 1], self.lines[at]
        plain = line.size < 1.1 * self.em and not (line.style.bold or line.style.italic or line.style.math)
        afresh = all(
            each.text[0].isupper() or each.text[0] in "+0123456789" for each in self.lines[max(at - 2, 0) : at + 2]
        )
        narrow = max(above.x1 - above.x0, line.x1 - line.x0) < 14 * line.size
        return plain and afresh and narrow and not dangles(above.text)

    def _is_verse(self, at: int) -> bool:
        """Every line around is a sentence of its own, so even the longest was not wrapped."""
        around = self.lines[max(at - 3, 0) : at + 2]
        return len(around) > 3 and all(line.text[0].isupper() and line.text[-1] in ".!?" for line in around)

    def _is_entry(self, at: int) -> bool:
        """The line ends in a page number, set off by a leader or a wide gap."""
        row, line = self.rows[at], self.lines[at]
        gap = ENTRY_QUAD if row[-1].style.italic > line.style.italic else 1.5  # em
        set_off = len(row) > 1 and len(row[-1].text) < 6 and row[-1].x0 - row[-2].x1 > gap * line.size
        return PAGE_REFERENCE.search(line.text[-9:]) is not None and (set_off or LEADER.search(line.text) is not None)

    def _same_size_by_another_measure(self, above: Line, line: Line) -> bool:
        """OCR sizes wander, titles are fitted to a width, and a line may be mostly small capitals or an address."""
        if self.sheet.content.source != "text":
            return abs(line.size - above.size) < 0.25 * line.size
        if min(line.size, above.size) > 2 * self.em and line.style == above.style:
            return abs(line.size - above.size) < 0.12 * line.size
        sizes = self.sheet.size
        return runs_on(above.text, line.text) and abs(sizes[above.words[-1]] - sizes[line.words[0]]) < 0.15 * line.size

    def _leading_near(self, at: int) -> float:
        """With no wrapped line of this size to go by: the tightest step nearby, within reason."""
        size, near = self.lines[at].size, self.lines[max(at - 3, 0) : at + 3]
        steps = [b.bottom - a.bottom for a, b in pairwise(near) if abs(a.size - size) + abs(b.size - size) < 0.1 * size]
        steps = [step for step in steps if step > 0.8 * size]
        wrapped = not ends_sentence(self.lines[at - 1].text) and (
            size > 1.2 * self.em or self.edge - self.ends[at - 1] < 7 * size
        )
        loosest = (1.25 if wrapped else 1.1) * PLAIN_LEADING
        if wrapped and size > 1.4 * self.em and is_long(self.lines[at - 1]) and self._room_after(at - 1) < 5 * size:
            loosest = TITLE_LEADING
        known = [2 * step / key for key, step in self.leading.items() if key]
        return min(*steps, max([loosest, *known[:1]]) * size) if steps else PLAIN_LEADING * size

    def _type_changes(self, at: int, continues: bool) -> bool:
        """A heading and its text differ in type from end to end; emphasis runs over the line break."""
        above, line = self.lines[at - 1], self.lines[at]
        a, b = above.style, line.style
        if a[:4] == b[:4] and (a.color == b.color or a.link or b.link):
            return False
        if a.mono != b.mono and (line if b.mono else above).uniform and self._room_after(at - 1) > 4 * line.size:
            return True
        style_of = self.sheet.style_of
        last, opening = style_of(above.words[-1]), style_of(line.words[0])
        if (last[:4] == opening[:4] and last.color == opening.color) or a.math or b.math or a.link or b.link:
            return False
        whole_above = style_of(above.words[0]).bold == a.bold and last[:4] == a[:4]
        if continues:
            return False
        if a.bold != b.bold and (whole_above if a.bold else opening.bold):
            return True
        return (above.uniform and line.uniform) or (line.uniform and ends_sentence(above.text))

    def _starts_item(self, at: int, first: int) -> bool | None:
        """Whether the line opens a list item or a note; None if its first characters do not tell."""
        above, line = self.lines[at - 1], self.lines[at]
        opening = self.lines[first].text
        if not (marker := MARKER.match(line.text)):
            words, sizes = line.words, self.sheet.size
            raised = len(words) > 1 and sizes[words[0]] < 0.85 * line.size and self.sheet.top[words[0]] < line.top + 0.5
            numbered = line.text[0].isdigit() and opening[0].isdigit() and len(self.rows[at]) > 1
            opens_note = raised and (ends_sentence(above.text) or sizes[self.lines[first].words[0]] < 0.85 * line.size)
            return True if opens_note or (numbered and len(self.rows[first]) > 1) else None
        if marker["bullet"]:
            return True
        if "]." in marker[0] and not (MARKER.match(opening) or ends_sentence(above.text)):
            return None  # a citation ends the sentence
        if at - first == 1 and line.size > 1.2 * self.em and not MARKER.match(opening) and not line.text[0].isdigit():
            return None  # the second line of a title
        level_with_item = abs(self.starts[at] - self.starts[first]) < line.size and MARKER.match(opening) is not None
        if self.starts[at] > self.starts[first] + INDENT * line.size and abs(self.starts[at] - self.starts[at - 1]) < 1:
            return None if at - first > 1 else True  # within the hanging text of an item
        set_off = len(self.rows[at]) > 1 and len(self.rows[at][0].words) == 1 and len(self.rows[at]) < 3
        if not set_off and self._is_cited(at, first, marker[0].strip()):
            return False
        return True if level_with_item or set_off or above.text[-1] in ":;" or ends_sentence(above.text) else None

    def _is_cited(self, at: int, first: int, label: str) -> bool:
        """What looks like a label is part of a sentence: a clause number, an initial, or a count within the line."""
        above, line = self.lines[at - 1], self.lines[at]
        if above.style != line.style or len(above.words) < 5:
            return False
        if label[-1] == ")" and self._room_after(at - 1) < line.size and has_sibling(label, line.text.split()[2:-1]):
            return True
        last = above.text.rpartition(" ")[2]
        nearly_full = len(above.words) > 10 and self._room_after(at - 1) < 0.3 * (above.x1 - above.x0)
        in_a_list = last in ("and", "or") or MARKER.match(self.lines[first].text)
        if not (last.isalpha() and ((nearly_full and not in_a_list) or _CITING.fullmatch(last))):
            return False
        near = [
            self.lines[first],
            *self.lines[max(at - SIBLING_REACH, 0) : at],
            *self.lines[at + 1 : at + SIBLING_REACH],
        ]
        if label[0].isdigit() and MARKER.match(near[0].text) and _CITING.fullmatch(last):
            del near[1:]  # clause 4 may be cited in clause 2, with clause 3 close by
        return not has_sibling(label, [each.text for each in near])

    def _shift_parts(self, at: int, first: int, shift: float) -> bool:
        above, line = self.lines[at - 1], self.lines[at]
        size = line.size
        if abs(above.x0 + above.x1 - line.x0 - line.x1) < min(size, abs(shift) / 2):  # centred lines
            return ends_sentence(above.text) and self._ends_short(at)
        if at - first > 1:
            wraps_picture = shift < -4 * size and not ends_sentence(above.text) and self._room_after(at - 1) < 2 * size
            return not wraps_picture
        if shift < 0:  # back from a first-line indent
            return self._ends_short(at) or shift < -8 * size
        if self._ends_short(at):
            return True
        if MARKER.match(above.text) or not ends_sentence(above.text) or self._hangs(at):
            return False
        # A full line, then an indent: a new paragraph, unless the indent hangs under an entry.
        below = self.lines[at + 1] if at + 1 < len(self.lines) else None
        returns = below is None or self.starts[at + 1] < self.starts[at] - INDENT * size
        return returns and self._room_after(at) < 3 * size and not ends_sentence(line.text)

    def _hangs(self, at: int) -> bool:
        """Nearby, sentences run on into this indent more often than out of it."""
        starts, lines, slack, votes = self.starts, self.lines, FLUSH * self.lines[at].size, 0
        for other in range(max(at - 25, 1), min(at + 25, len(lines))):
            if not ends_sentence(lines[other - 1].text) and abs(starts[other] - starts[other - 1]) > slack:
                votes += (abs(starts[other] - starts[at]) < slack) - (abs(starts[other - 1] - starts[at]) < slack)
        return votes > 0

    def _room_after(self, at: int) -> float:
        """Blank space at the end of a line, up to where the lines around it end."""
        ends = self.ends
        if 0 < at < len(ends) - 1 and abs(ends[at - 1] - ends[at]) + abs(ends[at + 1] - ends[at]) < 0.3:
            return 0.0 if is_long(self.lines[at]) else self.edge - ends[at]  # justified beside a picture
        around = range(max(at - 3, 0), min(at + 4, len(ends)))
        starts, start = self.starts, self.starts[at]
        level = [ends[other] for other in around if -1 < starts[other] - start < 1]
        near = max(level if len(level) > 2 else ends[around.start : around.stop])  # a quotation has its own measure
        narrow = len(ends) < 4 or (
            near - start < 16 * self.lines[at].size and not any(self.lines[other].text[0].islower() for other in around)
        )
        return (self.edge if narrow else near) - ends[at]

    def _ends_short(self, at: int) -> bool:
        """The line above stopped although this line's first word would have fitted on it."""
        above, line = self.lines[at - 1], self.lines[at]
        room = self._room_after(at - 1)
        if room < 0.6 * line.size:
            return False
        ended = ends_sentence(above.text)
        ends = self.ends
        if ended and at > 2 and abs(ends[at - 2] - ends[at - 3]) < 0.05 * line.size < ends[at - 2] - ends[at - 1] - 5:
            return True  # in justified text only a last line is short
        word = len(line.text.split(" ", 1)[0]) if line.text.isascii() or " " in line.text[:20] else 2
        needed = (word + 1) * (line.x1 - line.x0) / len(line.text)
        # Titles are broken by sense, not at the margin.
        title = line.size > 1.3 * self.em or (line.style.bold and above.style.bold and len(above.text) > 20)
        if ended:
            subtitle = above.text[-1] == ":" and (title or line.size > 1.1 * self.em)
            sequel = line.size > 1.25 * self.em and above.style == line.style and line.text[-1] in "?!"
            return room > needed + 0.6 * line.size and not (line.uniform and (subtitle or sequel))
        return room > needed + 3 * line.size and not title and above.text[-1] not in ",-"

    def _opens_with_lead(self, at: int) -> bool:
        """After a finished sentence, a caption label or bold lead-in starts something new."""
        above, line, style_of = self.lines[at - 1], self.lines[at], self.sheet.style_of
        opens_bold = not line.uniform and style_of(line.words[0]).bold and not style_of(above.words[-1]).bold
        return opens_bold and (self._room_after(at - 1) > line.size or bool(CAPTION.match(line.text)))
