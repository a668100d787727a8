"""Headings that share their line with the paragraph that they head."""

from broadsheet.structure.drafts import Draft
from broadsheet.structure.headings import NUMBERING, BookmarkIndex
from broadsheet.structure.roles import is_open

RUN_IN = -1  # stands for the level until the outline is made
LONGEST_LEAD = 16  # words


def split_run_in_headings(drafts: list[Draft], bookmarks: BookmarkIndex) -> list[Draft]:
    """A bold or italic lead-in is only emphasis, unless a section number, a bookmark or a tag makes it a heading."""
    result: list[Draft] = []
    for draft in drafts:
        length = _lead_length(draft) if is_open(draft) and not draft.lines[0].uniform else 0
        if length:
            line, sheet = draft.lines[0], draft.sheet
            lead = sheet.part(line, 0, length)
            number = NUMBERING.match(lead.text)
            sectioned = number is not None and "." in (number["decimal"] or "") and len(draft.lines) > 1
            tagged = lead.tag is not None and lead.tag.role[0] == "H"
            if sectioned or tagged or bookmarks.level_of(lead.text, draft.leaf.page.number):
                heading = draft.with_lines([lead], "heading")
                heading.level = RUN_IN
                result.append(heading)
                draft = draft.with_lines([sheet.part(line, length, len(line.words)), *draft.lines[1:]], "paragraph")
        result.append(draft)
    return result


def _lead_length(draft: Draft) -> int:
    """How many words at the start are set apart from the rest of the line, up to a sentence's start."""
    sheet, words = draft.sheet, draft.lines[0].words
    text_style = draft.lines[-1].style if len(draft.lines) > 1 else sheet.style_of(words[-1])
    numbered = sheet.text[words[0]][0].isdigit()
    for at, word in enumerate(words[:LONGEST_LEAD]):
        if sheet.style_of(word)[:3] == text_style[:3] and sheet.text[word][0].isalpha():
            return at if at > numbered and sheet.text[word][0].isupper() else 0
    return 0
