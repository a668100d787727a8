"""Headings that share their line with the paragraph that they head."""

from collections import Counter

from broadsheet.model.lines import Line
from broadsheet.model.wording import ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_signs import NUMBERING, BookmarkIndex
from broadsheet.structure.roles import is_open

RUN_IN = -1  # stands for the level until the outline is made
HABIT = 3  # lead-ins in one type
LONGEST_LEAD = 16  # words


def split_run_in_headings(drafts: list[Draft], body: Body, bookmarks: BookmarkIndex) -> list[Draft]:
    """A lead-in is only emphasis, unless it is numbered, bookmarked or tagged, or a habit of the whole document."""
    leads = {
        draft: draft.sheet.part(draft.lines[0], 0, length)
        for draft in drafts
        if is_open(draft) and not draft.lines[0].uniform and (length := _lead_length(draft))
    }
    set_off = {draft: lead for draft, lead in leads.items() if _is_set_off(draft, lead, body)}
    uses = Counter(lead.style for lead in set_off.values())
    pages = Counter(style for style, _ in {(lead.style, draft.leaf) for draft, lead in set_off.items()})
    wordings = Counter(lead.text for lead in set_off.values())  # "Proof." and speakers' names come again and again
    result: list[Draft] = []
    for draft in drafts:
        if lead := leads.get(draft):
            habit = draft in set_off and uses[lead.style] >= HABIT and pages[lead.style] > 1 and wordings[lead.text] < 3
            if habit or _is_declared(draft, lead, bookmarks):
                heading, line = draft.with_lines([lead], "heading"), draft.lines[0]
                heading.level = RUN_IN
                result.append(heading)
                rest = draft.sheet.part(line, len(lead.words), len(line.words))
                draft = draft.with_lines([rest, *draft.lines[1:]], "paragraph")
        result.append(draft)
    return result


def _is_declared(draft: Draft, lead: Line, bookmarks: BookmarkIndex) -> bool:
    number = NUMBERING.match(lead.text)
    sectioned = number is not None and "." in (number["decimal"] or "") and len(draft.lines) > 1
    sectioned = sectioned and draft.lines[1].x0 < lead.x0 + lead.size  # text that hangs from its number is a clause
    tagged = lead.tag is not None and lead.tag.role[0] == "H"
    return sectioned or tagged or (lead.text[-1] != ":" and bookmarks.level_of(lead.text, draft.leaf.page.number) > 0)


def _is_set_off(draft: Draft, lead: Line, body: Body) -> bool:
    """Bold or italic, at the head of a body paragraph, and closed by a stop or a quad."""
    titled = lead.style.italic and lead.text[-1] == "." and ends_sentence(lead.text) and not lead.style.math
    if not (lead.style.bold or titled) or len(draft.lines) < 2 or abs(draft.lines[-1].size - body.size) > 0.3:
        return False
    if draft.lines[1].x0 > lead.x0 + 0.5 * lead.size or lead.text[-2:-1].isdigit():
        return False  # the authors and year of a reference, or a numbered statement
    quad = draft.sheet.x0[draft.lines[0].words[len(lead.words)]] - lead.x1 > 0.8 * lead.size
    return lead.text[0].isupper() and (lead.text[-1] == "." or (quad and lead.text[-1] != ":"))


def _lead_length(draft: Draft) -> int:
    """How many words at the start are set apart from the rest of the line, up to a sentence's start."""
    sheet, words = draft.sheet, draft.lines[0].words
    text_style = draft.lines[-1].style if len(draft.lines) > 1 else sheet.style_of(words[-1])
    numbered = sheet.text[words[0]][0].isdigit()
    plain = text_style[:3]
    for at, word in enumerate(words[:LONGEST_LEAD]):
        if sheet.style_of(word)[:3] == plain and sheet.text[word][0].isalpha():
            return at if at > numbered and sheet.text[word][0].isupper() else 0
    return 0
