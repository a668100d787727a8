"""Finds the text that a reader cannot see, and tells it from the text layer of a scan.

Each test first looks at whole runs, and goes down to the glyphs only of those that might fail it.
"""

from functools import cached_property

import numpy as np

from broadsheet.model.content import WHITE, Flags, Floats, Ints
from broadsheet.pdf.drawing.graphics import SAME_COLOR, Graphics
from broadsheet.pdf.drawing.recording import (
    BLENDED,
    CLIP_ONLY,
    FILL_AND_STROKE,
    NO_FILL,
    NO_STROKE,
    STROKE_ONLY,
    Mark,
)
from broadsheet.pdf.overlap import area_of, color_distance, ends_of, in_body, overlapping_pairs, spread
from broadsheet.pdf.text.glyphs import Glyphs, Reason, Runs, boxes_of
from broadsheet.pdf.text.words import text_colors, word_boxes

CORE = 0.25  # of a glyph's box, on each side: what is left is the part that must show for it to be read
FEW_PAIRS = 200  # of colours
SMALLEST_SIZE = 0.6  # points
LAYER_SHARE = 0.6  # of the text on a picture; with less of it unseen, the picture is a backdrop and no scan
SCAN_SHARE = 0.4  # of the page
OUTLINE_SIZE = 2.5  # em: an outline no taller than this can be the drawn shape of an unseen letter


class Sight:
    def __init__(self, glyphs: Glyphs, runs: Runs, graphics: Graphics) -> None:
        self.glyphs, self.runs, self.graphics, self.areas = glyphs, runs, graphics, graphics.areas
        self.first = glyphs.run_starts()
        self.counts = ends_of(self.first, len(glyphs)) - self.first
        self.run = glyphs.run[self.first]
        self.boxes = word_boxes(glyphs, runs, self.first)
        self.is_text_layer = False

    def hide_unseen(self, marks: list[Mark]) -> None:
        """A later test overrules an earlier one, so the text layer of a scan can still be blacked out."""
        self._hide_unpainted()
        self._hide_camouflaged()
        if self.areas.solid.any():
            self._hide_covered()
        self._hide_clipped()
        if self.runs.size.min() < SMALLEST_SIZE:
            self._hide(self._members(self.runs.size[self.run] < SMALLEST_SIZE), Reason.TINY)
        if any(mark.hidden for mark in marks):
            in_hidden_layer = np.array([mark.hidden for mark in marks])[self._field("mark")]
            self._hide(self._members(in_hidden_layer), Reason.LAYER)

    def _field(self, name: str) -> Ints:
        values: Ints = self.runs.records[name][self.run]
        return values

    def _members(self, chosen: Flags | Ints) -> Ints:
        """The glyphs of some runs."""
        return spread(self.first[chosen], self.counts[chosen])

    def _hide(self, glyphs: Ints, reason: Reason) -> None:
        self.glyphs.flags[glyphs] = reason

    def _cores(self, members: Ints) -> Floats:
        glyphs = self.glyphs
        boxes = boxes_of(self.runs, glyphs.run[members], glyphs.start[members], glyphs.end[members])
        inset = (boxes[:, 2:] - boxes[:, :2]) * CORE
        boxes += np.hstack((inset, -inset))
        return boxes

    def _centres(self, members: Ints) -> Floats:
        cores = self._cores(members)
        return np.tile((cores[:, :2] + cores[:, 2:]) / 2, 2)

    def _paths_before(self, members: Ints) -> Ints:
        order: Ints = self.runs.records["paths_before"][self.glyphs.run[members]]
        return order

    @cached_property
    def _meetings(self) -> tuple[Ints, Ints]:
        """Each area with each run that it touches."""
        reach = self.areas.boxes
        if self.runs.angle.any():  # the middle of a turned run can lie far from an area that holds its end
            turned = self.runs.angle[self.run] % 180 != 0
            area, run = overlapping_pairs(reach, self.boxes)
            others = turned.nonzero()[0]
            more_area, more_run = overlapping_pairs(reach[:, [1, 0, 3, 2]], self.boxes[others][:, [1, 0, 3, 2]])
            return np.append(area, more_area), np.append(run, others[more_run])
        return overlapping_pairs(reach, self.boxes)

    @cached_property
    def _unpainted(self) -> Flags:
        mode, effects = self._field("mode") & 3, self._field("effects")
        if not (mode.any() or effects.any()):
            return np.zeros(len(mode), np.bool_)
        filled = (mode & 1 == 0) & (effects & NO_FILL == 0)
        stroked = ((mode == STROKE_ONLY) | (mode == FILL_AND_STROKE)) & (effects & NO_STROKE == 0)
        unpainted: Flags = ~(filled | stroked)
        return unpainted

    def _hide_unpainted(self) -> None:
        unseen = self._unpainted.copy()
        if not unseen.any():
            return
        area, run = self._meetings
        on_scan = self._text_layer(unseen)
        heights = self.areas.boxes[area, 3] - self.areas.boxes[area, 1]
        outlined = self.areas.shaped[area] & (heights < OUTLINE_SIZE * self.runs.size[self.run[run]])
        is_stencil = self._field("mode")[run] == CLIP_ONLY  # what is painted next shows through the letters
        unseen[run[outlined | is_stencil & (self.areas.order[area] >= self._field("paths_before")[run])]] = False
        self._hide(self._members(unseen & ~on_scan), Reason.UNPAINTED)

    def _text_layer(self, unseen: Flags) -> Flags:
        """The unseen runs that lie on a picture whose text is mostly unseen."""
        area, run = self._meetings
        on_picture = self.areas.picture[area]
        area, run = area[on_picture], run[on_picture]
        on_scan = np.zeros(len(unseen), np.bool_)
        _, _, width, height = self.graphics.clips[-1]
        votes = self.counts * (unseen | in_body(self.boxes, width, height))  # a stamp in the margin has no say
        is_scan = np.bincount(area, votes[run] * (unseen[run] - LAYER_SHARE)) > 0
        on_scan[run[is_scan[area]]] = True
        # A scan can be drawn over ordinary text. A small picture over such text is a cover like any other.
        pictures = area_of(self.areas.boxes[self.areas.picture]).sum()
        on_scan &= unseen & (self._unpainted | (pictures > SCAN_SHARE * area_of(self.graphics.clips[-1:])[0]))
        self.is_text_layer |= bool(2 * votes[on_scan].sum() > votes.sum())
        return on_scan

    def _hide_camouflaged(self) -> None:
        """Text in the colour of what lies right behind it."""
        colors = text_colors(self.runs)
        if not _may_match(colors, self.areas.color):
            return
        color = colors[self.run]
        suspect = color_distance(color, WHITE) <= SAME_COLOR
        area, run = self._meetings
        suspect[run[color_distance(color[run], self.areas.color[area]) <= SAME_COLOR]] = True
        if not suspect.any():
            return
        outlined = (self._field("mode") & 3 == FILL_AND_STROKE) & (self._field("stroke") != color)
        suspect &= ~outlined & ~self._unpainted & ((self._field("effects") & BLENDED == 0) | (color == 0))
        under_picture = np.zeros(len(suspect), np.bool_)
        under_picture[run[self.areas.picture[area] & (self.areas.order[area] >= self._field("paths_before")[run])]] = (
            True
        )
        members = self._members(suspect & ~self._text_layer(suspect & under_picture))
        centres, ink = self._centres(members), colors[self.glyphs.run[members]]
        area, glyph = overlapping_pairs(self.areas.boxes, centres)
        contrasts = color_distance(ink[glyph], self.areas.color[area]) > SAME_COLOR
        behind = (self.areas.order[area] < self._paths_before(members)[glyph]) & (contrasts | self.areas.solid[area])
        top = np.full(len(members), -1)
        np.maximum.at(top, glyph[behind], area[behind])
        unseen = color_distance(ink, np.concatenate((self.areas.color, [WHITE]))[top]) <= SAME_COLOR
        # White text can also stand on hatching, or on a large dark glyph such as a disc.
        backdrops = np.concatenate((self.graphics.rules, self.boxes[~suspect & (self.counts == 1)]))
        unseen[overlapping_pairs(backdrops, centres)[1]] = False
        self._hide(members[unseen], Reason.CAMOUFLAGED)

    def _hide_covered(self) -> None:
        areas = self.areas
        area, run = self._meetings
        over = areas.solid[area] & (areas.order[area] >= self._field("paths_before")[run])
        if not over.any():
            return
        suspect = np.zeros(len(self.run), np.bool_)
        suspect[run[over & areas.picture[area]]] = True
        text_layer = self._text_layer(suspect)
        suspect[run[over]] = True
        members = self._members(suspect)
        cores = self._cores(members)
        area, glyph = overlapping_pairs(areas.boxes, self._centres(members))
        covers = areas.solid[area] & (areas.order[area] >= self._paths_before(members)[glyph])
        covers &= ~(areas.picture[area] & text_layer[suspect].repeat(self.counts[suspect])[glyph])
        turned = self.runs.angle[self.glyphs.run[members]][glyph] % 180 != 0
        low, high = 1 - turned, 3 - turned  # across the line, the cover has to span the whole core
        covers &= (areas.boxes[area, low] <= cores[glyph, low]) & (areas.boxes[area, high] >= cores[glyph, high])
        self._hide(members[glyph[covers]], Reason.COVERED)

    def _hide_clipped(self) -> None:
        clips = self.graphics.clips.take(self._field("clip"), axis=0)
        beyond = (self.boxes - clips) * (-1, -1, 1, 1)
        if beyond.max() <= 0:
            return
        suspect = beyond.max(axis=1) > CORE * self.runs.size[self.run]
        if suspect.any():
            members = self._members(suspect)
            cores = self._cores(members)
            self._hide(members[_outside(cores, clips[suspect].repeat(self.counts[suspect], axis=0))], Reason.CLIPPED)
            self._hide(members[_outside(cores, self.graphics.clips[-1:])], Reason.OFF_PAGE)


def _may_match(inks: Ints, grounds: Ints) -> bool:
    """Most pages have a few colours, which their red and blue alone tell apart."""
    ink_colors, ground_colors = set(inks.tolist()), {WHITE, *grounds.tolist()}
    return len(ink_colors) * len(ground_colors) > FEW_PAIRS or any(
        abs((ink >> 16) - (ground >> 16)) <= SAME_COLOR and abs((ink & 255) - (ground & 255)) <= SAME_COLOR
        for ink in ink_colors
        for ground in ground_colors
        if ground >= 0
    )


def _outside(boxes: Floats, frames: Floats) -> Flags:
    outside: Flags = (np.maximum(boxes[:, :2], frames[:, :2]) - np.minimum(boxes[:, 2:], frames[:, 2:])).max(axis=1) > 0
    return outside
