"""Finished text with its emphasis and links."""

from typing import NamedTuple

BOLD, ITALIC, CODE, STRUCK, UNDERLINED, SUPERSCRIPT, SUBSCRIPT = (1 << bit for bit in range(7))


class Span(NamedTuple):
    """A run of text that is set one way. The texts of a block's spans, joined with nothing, are its text."""

    text: str
    marks: int = 0
    link: str = ""
    note: str = ""  # the text is a reference to the footnote block with this `note` key
    page: int = 0  # this page starts here, inside a block that began on an earlier one


def plain_text(spans: list[Span]) -> str:
    return spans[0].text if len(spans) == 1 else "".join([span.text for span in spans])
