"""Which words of a page take part in layout, after the reader's ledger and the user's corrections."""

from collections.abc import Sequence

import numpy as np

from broadsheet.model.content import Flags, Ints, Notice, PageContent, SetAside
from broadsheet.model.corrections import Exclude, Restore
from broadsheet.model.geometry import Box, centred_in
from broadsheet.options import Options


def select_words(content: PageContent, options: Options) -> tuple[Ints, list[SetAside], list[Notice]]:
    restored = [each.box for each in options.corrections_for(content.number, Restore)]
    aside = [
        entry
        for entry in content.aside
        if not (options.reveal_hidden and entry.reason == "hidden")
        and not any(box.holds_centre_of(entry.box) for box in restored)
    ]
    live = np.ones(len(content.words), np.bool_)
    if aside:
        live[[word for entry in aside for word in entry.words]] = False
    for exclusion in options.corrections_for(content.number, Exclude):
        inside = live & centred_in(content.words.boxes, exclusion.box)
        for box in restored if exclusion.page is None else ():  # one page's correction overrules one for all pages
            inside &= ~centred_in(content.words.boxes, box)
        if inside.any():
            aside.append(_excluded(content, exclusion.box, inside))
            live &= ~inside
    still_hidden = any(entry.reason == "hidden" for entry in aside)
    warnings = [notice for notice in content.warnings if still_hidden or notice.code != "hidden-text"]
    return live.nonzero()[0], aside, warnings


def _excluded(content: PageContent, box: Box, inside: Flags) -> SetAside:
    words: Sequence[int] = inside.nonzero()[0].tolist()
    text = " ".join([content.words.text[word] for word in words])
    return SetAside("excluded", content.number, box, words, text, "excluded by hand")
