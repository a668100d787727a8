"""What the user has to be told about a page: text set aside, text that cannot be decoded, and the need for OCR."""

from itertools import groupby

import numpy as np

from broadsheet.model.content import WHITE, AsideReason, Floats, Ints, Notice, OcrReason, PageContent, SetAside
from broadsheet.model.geometry import Box, same_line, union
from broadsheet.pdf.drawing.graphics import Areas
from broadsheet.pdf.fonts.characters import UNDECODABLE
from broadsheet.pdf.overlap import area_of, in_body
from broadsheet.pdf.text.glyphs import Reason

# Shares of the page that pictures cover.
FULL_PAGE = 0.8
MOST_OF_PAGE = 0.4
ANY_PICTURE = 0.04
DESIGNED = 0.02  # and the share that coloured shapes cover, on a page that was laid out
STAMP_LETTERS = 100  # one line

UNDECODABLE_SHARE = 0.25
OUTLINE_HEIGHTS = (2.5, 40.0)  # points
FEWEST_OUTLINES = 40
OUTLINES_ON_A_LINE = 6
LINED_SHARE = 0.35  # many letters stand exactly on the baseline, which the shapes of a drawing do not

_DETAILS = {
    Reason.UNPAINTED: "drawn without ink",
    Reason.CAMOUFLAGED: "in the colour of its background",
    Reason.COVERED: "under an opaque box",
    Reason.CLIPPED: "clipped away",
    Reason.OFF_PAGE: "off the page",
    Reason.TINY: "too small to see",
    Reason.LAYER: "in a hidden layer",
    Reason.OVERPRINT: "drawn more than once",
}
_OCR_CAUSES: dict[OcrReason, str] = {
    "scan": "is a scan or a picture",
    "outlined text": "has its text drawn as outlines",
    "undecodable font": "uses a font that does not say which letters it draws",
}


def _words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"


def record_set_aside(content: PageContent, reasons: Ints) -> None:
    """An entry of the ledger for each line of words with one reason, and a warning for each kind of hidden text."""
    words, chosen = content.words, reasons.nonzero()[0]
    boxes = dict(zip(chosen.tolist(), map(Box._make, words.boxes[chosen].tolist()), strict=True))
    reason_of = reasons.tolist().__getitem__
    for reason, group in groupby(sorted(boxes, key=reason_of), reason_of):
        members = list(group)
        lines = [[members[0]]]
        for index in members[1:]:
            if index == lines[-1][-1] + 1 and same_line(boxes[index], boxes[index - 1]):
                lines[-1].append(index)
            else:
                lines.append([index])
        for line in lines:
            text = "".join(words.text[index] if words.glued[index] else " " + words.text[index] for index in line)
            box = union(boxes[index] for index in line)
            kind: AsideReason = "overprint" if reason == Reason.OVERPRINT else "hidden"
            content.aside.append(SetAside(kind, content.number, box, line, text.strip(), _DETAILS[reason]))
        if reason != Reason.OVERPRINT:
            count = max(int(np.count_nonzero(~words.glued[members])), 1)
            message = f"Hidden text was left out of page {content.number}: {_words(count)} {_DETAILS[reason]}."
            content.warnings.append(
                Notice("hidden-text", message, content.number, union(map(boxes.__getitem__, members)))
            )


def warn_of_undecodable(content: PageContent, affected: Ints, glyph_count: int) -> None:
    """`affected` holds the words with glyphs of unknown meaning."""
    words = content.words
    fonts = sorted({words.styles[style].font or "without a name" for style in words.style[affected].tolist()})
    amount = "1 character" if glyph_count == 1 else f"{glyph_count:,} characters"
    message = (
        f"{amount} on page {content.number} cannot be decoded, marked {UNDECODABLE} (font {', '.join(fonts[:3])})."
    )
    box = union(map(Box._make, words.boxes[affected].tolist()))
    content.warnings.append(Notice("undecodable-text", message, content.number, box))


def picture_share(content: PageContent) -> float:
    return min(float(area_of(content.images).sum()) / (content.width * content.height), 1.0)


def judge_need_for_ocr(content: PageContent, areas: Areas, letters: Ints, undecodable: int) -> None:
    """`letters` holds the number of visible glyphs in each word."""
    total = int(letters.sum())
    if undecodable > UNDECODABLE_SHARE * total:
        content.needs_ocr = "undecodable font"
    elif content.source == "text" and len(content.images) and _is_scan(content, areas, letters, total):
        content.needs_ocr = "scan"
    elif len(areas.boxes) >= FEWEST_OUTLINES and _outlined_letters(areas.boxes[areas.shaped], total):
        content.needs_ocr = "outlined text"
    if content.needs_ocr:
        message = f"Page {content.number} {_OCR_CAUSES[content.needs_ocr]}, and needs OCR."
        content.warnings.append(Notice("needs-ocr", message, content.number))


def _is_scan(content: PageContent, areas: Areas, letters: Ints, total: int) -> bool:
    share, page_area = picture_share(content), content.width * content.height
    if share < FULL_PAGE and area_of(areas.boxes[~areas.picture & (areas.color != WHITE)]).sum() > DESIGNED * page_area:
        return False  # a scan fills its page or stands alone on it: this picture is part of a design
    if not total or share < MOST_OF_PAGE:
        return not total and share >= ANY_PICTURE
    boxes = content.words.boxes
    body = in_body(boxes, content.width, content.height) & (letters > 0)
    if share < FULL_PAGE or not body.any():
        return not body.any()
    is_one_line = np.ptp(boxes[body, 3]) < content.words.size[body].max() or content.words.angle[body].all()
    return bool(is_one_line and letters[body].sum() <= STAMP_LETTERS)


def _outlined_letters(shapes: Floats, real_letters: int) -> bool:
    if len(shapes) < max(FEWEST_OUTLINES, 2 * real_letters):
        return False
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    letters = shapes[(height > OUTLINE_HEIGHTS[0]) & (height < OUTLINE_HEIGHTS[1]) & (width < 2 * height)]
    if len(letters) < max(FEWEST_OUTLINES, 2 * real_letters):
        return False
    per_baseline = np.unique(np.rint(letters[:, 3] * 4), return_counts=True)[1]
    return bool(per_baseline[per_baseline >= OUTLINES_ON_A_LINE].sum() > LINED_SHARE * len(letters))
