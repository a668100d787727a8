"""Text that is drawn more than once, nearly in one place: for faked bold, a shadow or an outline."""

import numpy as np

from broadsheet.model.content import Field, Ints
from broadsheet.pdf.overlap import overlapping_pairs
from broadsheet.pdf.text.glyphs import DOUBLED, Glyphs, Reason, Runs, boxes_of
from broadsheet.pdf.text.words import text_colors

OFFSET = 0.12  # em: a shadow lies closer than this
OFFSET_IN_WIDTHS = 0.45  # and the two letters of "ll" lie a whole width apart
SAME_PLACE = 0.004  # em: a copy this close adds no weight
MOST_COPIES = 12
_BOX_CHARACTERS = [ord(character) for character in "☐☑☒□◻❏❐❑❒○◯❍"]
_LINE_WEIGHT = 7.3  # sorting by x plus this many times y brings copies together, and little else


def set_copies_aside(glyphs: Glyphs, runs: Runs) -> Glyphs:
    """Keeps the copy on top. The others move to the end, where they form words of their own."""
    # A copy begins a run, or follows its original at once.
    repeats = (glyphs.character[1:] == glyphs.character[:-1]).nonzero()[0]
    in_a_row = np.abs(glyphs.start[repeats + 1] - glyphs.start[repeats]) < OFFSET_IN_WIDTHS * (
        glyphs.end[repeats] - glyphs.start[repeats]
    )
    within_run = glyphs.run[repeats] == glyphs.run[repeats + 1]
    if not (in_a_row & within_run).any() and not len(_twins(glyphs, runs, glyphs.run_starts())[0]):
        return glyphs
    under, over = _twins(glyphs, runs, (glyphs.flags == 0).nonzero()[0])
    colors, lower, upper = text_colors(runs), glyphs.run[under], glyphs.run[over]
    offset = np.abs(glyphs.start[under] - glyphs.start[over]) + np.abs(runs.across[lower] - runs.across[upper])
    glyphs.flags[over[(colors[lower] == colors[upper]) & (offset > SAME_PLACE * runs.size[upper])]] = DOUBLED
    glyphs.flags[under] = Reason.OVERPRINT
    glyphs.spaced[over] |= glyphs.spaced[under]
    return glyphs.take((glyphs.flags == Reason.OVERPRINT).argsort(kind="stable"))


def set_printed_boxes_aside(glyphs: Glyphs, runs: Runs, fields: list[Field]) -> None:
    """A form prints an empty box, and lays its tick box over that. Only the field knows whether it is ticked."""
    ticks = [field.box for field in fields if field.kind in ("checkbox", "radio")]
    if ticks and len(boxes := np.isin(glyphs.character, _BOX_CHARACTERS).nonzero()[0]):
        own = boxes_of(runs, glyphs.run[boxes], glyphs.start[boxes], glyphs.end[boxes])
        field, box = overlapping_pairs(np.array(ticks), np.tile((own[:, :2] + own[:, 2:]) / 2, 2))
        last = np.zeros(len(ticks), np.intp)
        np.maximum.at(last, field, box)
        glyphs.flags[boxes[np.setdiff1d(box, last)]] = Reason.OVERPRINT


def _twins(glyphs: Glyphs, runs: Runs, among: Ints) -> tuple[Ints, Ints]:
    """Pairs of equal glyphs in nearly one place: the earlier ones, and the later."""
    key = glyphs.character[among] * 1e8 + glyphs.start[among] + _LINE_WEIGHT * runs.across[glyphs.run[among]]
    order = key.argsort()
    among, key = among[order], key[order]
    reach = OFFSET * runs.size[glyphs.run[among]]
    earlier, later = [among[:0]], [among[:0]]
    for step in range(1, MOST_COPIES):
        near = (key[step:] - key[:-step] <= (1 + _LINE_WEIGHT) * reach[step:]).nonzero()[0]
        if not len(near):
            break
        one, other, limit = among[near], among[near + step], reach[near]
        run, other_run = glyphs.run[one], glyphs.run[other]
        width = glyphs.end[one] - glyphs.start[one]
        same = np.abs(glyphs.start[one] - glyphs.start[other]) < np.minimum(limit, OFFSET_IN_WIDTHS * width)
        same &= (
            np.abs(runs.across[run] - runs.across[other_run]) + np.abs(runs.size[run] - runs.size[other_run]) < limit
        )
        same &= runs.angle[run] == runs.angle[other_run]
        earlier.append(np.minimum(one, other)[same])
        later.append(np.maximum(one, other)[same])
    return np.concatenate(earlier), np.concatenate(later)
