"""Turn a page so that sideways text is upright, and turn the results back."""

from dataclasses import replace

import numpy as np

from broadsheet.model.content import Floats, PageContent
from broadsheet.model.geometry import Box


def turn_boxes(boxes: Floats, angle: int, width: float, height: float) -> Floats:
    """Boxes of a `width` by `height` page, in the frame where text at `angle` is upright."""
    if angle == 0:
        return boxes
    x0, top, x1, bottom = boxes.T
    if angle == 90:
        return np.column_stack((top, width - x1, bottom, width - x0))
    if angle == 180:
        return np.column_stack((width - x1, height - bottom, width - x0, height - top))
    return np.column_stack((height - bottom, x0, height - top, x1))


def turn_box(box: Box, angle: int, width: float, height: float) -> Box:
    return Box(*turn_boxes(np.array([box]), angle, width, height)[0].tolist()) if angle else box


def turn_content(content: PageContent, angle: int) -> PageContent:
    if angle == 0:
        return content
    width, height, words = content.width, content.height, content.words
    return replace(
        content,
        width=width if angle == 180 else height,
        height=height if angle == 180 else width,
        words=replace(words, boxes=turn_boxes(words.boxes, angle, width, height), angle=(words.angle - angle) % 360),
        rules=turn_boxes(content.rules, angle, width, height),
        fills=turn_boxes(content.fills, angle, width, height),
        curves=turn_boxes(content.curves, angle, width, height),
        images=turn_boxes(content.images, angle, width, height),
    )


def turn_back(box: Box, angle: int, frame: PageContent) -> Box:
    """The page box of a box in the frame that `turn_content` made for `angle`."""
    return turn_box(box, -angle % 360, frame.width, frame.height)
