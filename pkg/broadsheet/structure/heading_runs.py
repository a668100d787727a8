"""Runs of like headings that are something else: labels or an agenda."""

from itertools import groupby
from operator import attrgetter

from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft, Leaf
from broadsheet.structure.front_matter import heads_text
from broadsheet.structure.heading_signs import NUMBERING, Candidate, Face

FEWEST_LABELS = 3
FEWEST_EMPTY_SECTIONS = 5  # a form leaves a few numbered subsections blank


def demote_labels(drafts: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """Several in one type with no text between them would head empty sections: they are labels or an agenda."""

    def face(draft: Draft) -> tuple[Leaf, Face, int] | None:
        if draft not in candidates or candidates[draft].declared:
            return None
        number = NUMBERING.match(draft.text)
        return draft.leaf, candidates[draft].face, (number["decimal"] or "").count(".") if number else -1

    text = [draft for draft in drafts if draft.role != "figure"]
    end = 0
    for role, group in groupby(text, key=attrgetter("role")):
        alike = list(group)
        end += len(alike)
        if role != "heading" or len(alike) < FEWEST_LABELS:
            continue
        kept = alike[-1] if end < len(text) and _opens_section(alike[-1], text[end], body) else None
        for key, run in groupby(alike, key=face):
            if key and len(labels := list(run)) >= (FEWEST_EMPTY_SECTIONS if key[2] > 0 else FEWEST_LABELS):
                for draft in labels:
                    draft.role = "heading" if draft is kept else "paragraph"


def _opens_section(last: Draft, following: Draft, body: Body) -> bool:
    """The last of a run of labels may be a true heading: its text starts nearer to it than the label before."""
    return heads_text(last, following, body) and following.passage.space_above < 0.5 * last.passage.space_above
