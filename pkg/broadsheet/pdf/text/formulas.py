"""Writes fractions and roots on their line, as (a + b)/√2. Without their bars they would say something else."""

import re
from typing import NamedTuple

import numpy as np

from broadsheet.model.content import DESCENT, Flags, PageContent, Words
from broadsheet.model.geometry import Box
from broadsheet.model.lines import SCRIPT_SIZE
from broadsheet.pdf.overlap import overlapping_pairs

# In em.
AXIS = (0.12, 0.45)  # a fraction's bar lies this far above the baseline of its formula, level with a minus sign
USUAL_AXIS = 0.25
REACH = 2.2  # from a bar to the baseline of any word that belongs to it
OVERHANG = 0.35  # of a fraction's bar, past each end of the wider part
SLACK = 0.25
NEIGHBOUR_GAP = 1.2
WIDEST_SPACE = 0.7
THICKEST = 0.15
TOUCHING = 0.1

MOST_WORDS = 60  # on one side of a bar
MOST_BARS = 2000  # more on a page are a chart's
ROOT = "√"
_OPERATORS = set("=≈≡∼≃≠<>≤≥+−×·∗±∝→")
_ONE_TERM = re.compile(r"√?[\d.,]+|[d∂Δ√]?[^\W\d]′*|\([^()]*\)")
_PRODUCT = re.compile(r"[\w.,∂√′]+|\([^()]*\)")


class _Sign(NamedTuple):
    """A bracket or a slash that stands for a bar."""

    text: str
    beside: int  # the word that it touches
    like: int  # the word whose setting it shares


def lay_formulas_flat(content: PageContent) -> None:
    """Words move side by side within the width of their bar, and the bar is no rule any more."""
    words = content.words
    if not len(content.rules) or not any(style.math for style in words.styles):
        return
    usable = words.angle == 0
    for entry in content.aside:
        usable[list(entry.words)] = False
    formulas, bars = _Formulas(words, usable), set()
    for _, bar, word in _candidates(content, usable)[:MOST_BARS]:
        lay_flat = formulas.root if words.text[word].endswith(ROOT) else formulas.fraction
        if bar not in bars and lay_flat(Box(*content.rules[bar].tolist()), word):
            bars.add(bar)
    if bars:
        content.rules = np.delete(content.rules, list(bars), axis=0)
        _insert(content, formulas.signs)


def _candidates(content: PageContent, usable: Flags) -> list[tuple[float, int, int]]:
    """A rule's length, the rule, and the word drawn last before those under it. The innermost come first."""
    words, rules = content.words, content.rules
    boxes, size = words.boxes, words.size
    baseline = boxes[:, 3] - DESCENT * size
    drop = baseline[1:] - baseline[:-1]
    last = ((drop > SLACK * size[1:]) & (drop < 2 * REACH * size[1:]) & usable[1:] & usable[:-1]).nonzero()[0]
    slack = SLACK * size[last]
    between = np.array([boxes[last, 0], baseline[last] - slack, boxes[last, 2] + slack, baseline[last + 1]]).T
    step, rule = overlapping_pairs(between, rules)
    thin = rules[rule, 3] - rules[rule, 1] < THICKEST * size[last[step]]
    rule, word = rule[thin], last[step[thin]]
    return sorted(zip((rules[rule, 2] - rules[rule, 0]).tolist(), rule.tolist(), word.tolist(), strict=True))


class _Formulas:
    def __init__(self, words: Words, usable: Flags) -> None:
        self.words, self.usable = words, usable
        self.signs: list[_Sign] = []
        self.compound: set[int] = set()  # words of the fractions written so far

    def root(self, bar: Box, sign: int) -> bool:
        """The glyph of a root hangs from its bar, so its baseline is not that of the line."""
        words, em = self.words, self.words.size[sign]
        if abs(words.boxes[sign, 2] - bar.x0) > SLACK * em:
            return False
        if under := self._part(bar, sign + 1, 1):
            self._bracket(under, _ONE_TERM)
        elif not (under := self._overrunning(bar, sign + 1)):
            return False
        main = self._main(under)
        words.boxes[sign, 1::2], words.size[sign] = words.boxes[main, 1::2], words.size[main]
        words.glued[under[0]] = True
        if sign and self._touches(sign - 1, sign):
            words.glued[sign] = True
        return True

    def _overrunning(self, bar: Box, word: int) -> range:
        """A word that only begins under the bar. Figures are equally wide, so a bracket can show where it ends."""
        (x0, _, x1, _), text = self.words.boxes[word].tolist(), self.words.text[word]
        if not self._part(bar._replace(x1=x1), word, 1) or abs(x0 - bar.x0) > SLACK * self.words.size[word]:
            return range(0)
        covered = round(len(text) * bar.width / (x1 - x0)) if x1 > x0 else 0
        if 0 < covered < len(text) and text[: covered + 1].isdecimal():
            self.words.text[word] = f"({text[:covered]}){text[covered:]}"
        return range(word, word + 1)

    def _touches(self, before: int, sign: int) -> bool:
        """As a factor, an opening bracket or the index of a root does."""
        boxes, em = self.words.boxes, self.words.size[sign]
        return bool(
            -em < boxes[sign, 0] - boxes[before, 2] < TOUCHING * em and abs(boxes[sign, 3] - boxes[before, 3]) < em
        )

    def fraction(self, bar: Box, last_above: int) -> bool:
        words, above, below = self.words, self._part(bar, last_above, -1), self._part(bar, last_above + 1, 1)
        if not (self._is_one_line(above) and self._is_one_line(below) and self._is_centred(bar, above, below)):
            return False
        beside = [word for word in (above[0] - 1, below[-1] + 1) if self._is_beside(bar, word)]
        if not self._is_mathematics(above, below, beside):
            return False
        main, middle = self._main(above), (bar.x0 + bar.x1) / 2
        baseline = self._baseline(beside[0]) if beside else bar.bottom + USUAL_AXIS * words.size[main]
        self._move(above, bar.x0, middle, baseline)
        self._move(below, middle, bar.x1, baseline)
        self._drop_underline(above)
        self._bracket(above, _PRODUCT)
        self.signs.append(_Sign("/", above[-1], main))
        self._bracket(below, _ONE_TERM)
        self.compound.update(above, below)
        words.glued[above[0]], words.glued[below[0]] = False, True
        return True

    def _baseline(self, word: int) -> float:
        return float(self.words.boxes[word, 3] - DESCENT * self.words.size[word])

    def _main(self, part: range) -> int:
        return max(part, key=lambda word: round(float(self.words.size[word]), 1))

    def _part(self, bar: Box, start: int, way: int) -> range:
        """The words from `start` on that lie over the bar (going back) or under it (going forward)."""
        words, end = self.words, start
        while 0 <= end < len(words) and abs(end - start) < MOST_WORDS and self.usable[end]:
            (x0, _, x1, _), em = words.boxes[end].tolist(), words.size[start]
            distance = way * (self._baseline(end) - bar.top) / max(em, words.size[end])
            if x0 < bar.x0 - SLACK * em or x1 > bar.x1 + SLACK * em or not 0 < distance < REACH:
                break
            end += way
        return range(start, end) if way > 0 else range(end + 1, start + 1)

    def _is_one_line(self, part: range) -> bool:
        """Unlike the rows of a table, or a heading's list."""
        if not part:
            return False
        words, main = self.words, self._main(part)
        em, boxes = words.size[main], words.boxes[part.start : part.stop]
        letters = [word for word in part if words.size[word] > SCRIPT_SIZE * em and words.text[word][0].isalnum()]
        level = all(abs(self._baseline(word) - self._baseline(main)) < SLACK * em for word in letters)
        return level and bool((boxes[1:, 0] - np.maximum.accumulate(boxes[:-1, 2]) < WIDEST_SPACE * em).all())

    def _is_mathematics(self, above: range, below: range, beside: list[int]) -> bool:
        """A sum under its figures, a signature and an underlined heading also stand on both sides of a rule."""
        words, parts = self.words, (*above, *below)
        if any(words.styles[words.style[word]].math and words.text[word][0].isalpha() for word in parts):
            return True
        figures = all(words.text[word].isdecimal() or words.text[word] == ROOT for word in parts)
        return any(figures or words.text[word] in _OPERATORS for word in beside)

    def _is_centred(self, bar: Box, above: range, below: range) -> bool:
        """Both parts are centred on the bar, and it is as long as the wider."""
        em, margins = self.words.size[self._main(above)], []
        for part in above, below:
            boxes = self.words.boxes[part.start : part.stop]
            before, after = boxes[:, 0].min() - bar.x0, bar.x1 - boxes[:, 2].max()
            if abs(before - after) > 2 * SLACK * em:
                return False
            margins.append(before)
        return bool(min(margins) < OVERHANG * em)

    def _is_beside(self, bar: Box, word: int) -> bool:
        if not 0 <= word < len(self.words):
            return False
        (x0, _, x1, _), em = self.words.boxes[word].tolist(), self.words.size[word]
        gap, depth = max(bar.x0 - x1, x0 - bar.x1), self._baseline(word) - bar.bottom
        return bool(-SLACK * em < gap < NEIGHBOUR_GAP * em and AXIS[0] * em < depth < AXIS[1] * em)

    def _move(self, part: range, left: float, right: float, baseline: float) -> None:
        boxes = self.words.boxes[part.start : part.stop]
        boxes[:, 1::2] += baseline - self._baseline(self._main(part))
        start, end = boxes[:, 0].min(), boxes[:, 2].max()
        boxes[:, ::2] = left + (boxes[:, ::2] - start) * ((right - left) / max(end - start, right - left, 0.01))

    def _drop_underline(self, numerator: range) -> None:
        styles, style = self.words.styles, self.words.style
        for word in numerator:
            if styles[style[word]].underlined:
                if (plain := styles[style[word]]._replace(underlined=False)) not in styles:
                    styles.append(plain)
                style[word] = styles.index(plain)

    def _bracket(self, part: range, unless: re.Pattern[str]) -> None:
        words, main = self.words, self._main(part)
        text = "".join(
            [
                words.text[word] if words.glued[word] or word == part[0] else " " + words.text[word]
                for word in part
                if words.size[word] > SCRIPT_SIZE * words.size[main]
            ]
        )
        if not (unless.fullmatch(text) and self.compound.isdisjoint(part)):
            self.signs += _Sign("(", part[0], main), _Sign(")", part[-1], main)


def _insert(content: PageContent, signs: list[_Sign]) -> None:
    """Each sign becomes a word of no width."""
    words = content.words
    opens = np.array([sign.text == "(" for sign in signs], np.bool_)
    beside, like = np.array([sign[1:] for sign in signs], np.intp).reshape(-1, 2).T
    place = np.concatenate((3 * np.arange(len(words)) + 1, 3 * beside + 2 * ~opens))
    order = place.argsort(kind="stable")
    source = np.concatenate((np.arange(len(words)), like))[order]
    boxes = words.boxes[like]
    boxes[:, 0] = boxes[:, 2] = words.boxes[beside, 2 * ~opens]
    # Of a word and the brackets before it, only the first can follow a space.
    owner, glued = place[order] // 3, np.ones(len(order), np.bool_)
    glued[np.diff(owner, prepend=-1) > 0] = words.glued
    texts = [*words.text, *(sign.text for sign in signs)]
    words.text, words.glued = [texts[index] for index in order.tolist()], glued
    words.boxes = np.concatenate((words.boxes, boxes))[order]
    words.size, words.angle = words.size[source], words.angle[source]
    words.style, words.tag = words.style[source], words.tag[source]
    renumbered = order.argsort()
    for entry in content.aside:
        entry.words = renumbered[list(entry.words)].tolist()
