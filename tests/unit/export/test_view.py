import json

import pytest

import broadsheet
from broadsheet.export.view import MAX_HITS, aside_view, document_view, page_view, place_view, search_view, source_view
from broadsheet.model.blocks import Block, Part
from broadsheet.model.geometry import Box
from broadsheet.model.text import Span
from support import documents


@pytest.fixture(scope="module")
def paper():
    return broadsheet.convert(documents.paper()[1])


def words_at(doc, places):
    return " ".join(
        text
        for place in places
        for words in [doc.pages[place["page"] - 1].words]
        for text, box in zip(words.text, words.boxes, strict=True)
        if Box(*place["box"]).holds_centre_of(Box(*box))
    )


def text_of(block):
    return "".join(span["text"] for span in block["spans"])


def test_the_summary_is_plain_data_and_balances(paper):
    view = json.loads(json.dumps(document_view(paper)))
    assert [heading["text"] for heading in view["outline"]][1:] == ["1 Methods", "2 Results", "3 Discussion"]
    assert [page["inColumns"] for page in view["pages"]] == [True, True, True]
    assert view["ledger"]["aside"] == [{"reason": "furniture", "words": 12}]
    assert view["ledger"]["words"] == view["ledger"]["output"] + 12
    assert [entry["page"] for entry in aside_view(paper, "furniture")] == [1, 2, 3]


def test_the_pages_show_each_block_once(paper):
    views = json.loads(json.dumps([page_view(paper, number) for number in (1, 2, 3)]))
    shown = [text_of(block) for view in views for block in view["blocks"] if block["page"] == view["number"]]
    assert shown == [block.text for block in paper.blocks]
    assert page_view(paper, 4) is None


def test_a_repeated_quotation_is_placed_where_it_was_taken_from(paper):
    index, block = next((n, block) for n, block in enumerate(paper.blocks) if block.text.count("the sand") > 1)
    first, last = (
        place_view(paper, index, block.page, block.text[:start], "the sand")
        for start in (block.text.find("the sand"), block.text.rfind("the sand"))
    )
    assert first != last
    assert words_at(paper, first).startswith("the sand")
    assert words_at(paper, last).startswith("the sand")


def test_search_is_literal_and_bounded(paper):
    [hit] = search_view(paper, " HARBOUR   mouth ")["hits"]
    assert words_at(paper, hit["places"]) == hit["match"] == "harbour mouth"
    assert search_view(paper, "harb.*")["hits"] == search_view(paper, " ")["hits"] == []
    common = search_view(paper, "e")
    assert (len(common["hits"]), common["more"]) == (MAX_HITS, True)


def test_search_finds_cells_and_never_hidden_text():
    [hit] = search_view(broadsheet.convert(documents.statement(1)[1]), "balance")["hits"]
    assert hit["cell"][0] == 0
    assert search_view(broadsheet.convert(documents.contract()[1]), "waives")["hits"] == []


def test_a_block_of_many_pages_is_shown_a_page_at_a_time():
    doc = broadsheet.convert(documents.book(4)[1])
    spans = [Span(" ".join(page.words.text) + " ", page=page.number) for page in doc.pages]
    parts = [Part(page.number, page.columns[0], range(len(page.words))) for page in doc.pages]
    doc.blocks = [Block("code", spans, parts)]
    pieces = [text_of(page_view(doc, number)["blocks"][0]) for number in (1, 2, 3, 4)]
    assert "".join(pieces) == doc.blocks[0].text
    [hit] = search_view(doc, "number 3")["hits"]
    assert (hit["page"], hit["start"]) == (3, pieces[2].index("number 3"))
    assert words_at(doc, hit["places"]) == "number 3"


def test_the_source_is_cut_by_page_and_nothing_is_left_out():
    doc = broadsheet.convert(documents.paper()[1], broadsheet.Options(page_markers=True))
    pages = ["".join(doc.markdown[start:stop] for *_, start, stop in page) for page in source_view(doc)]
    assert "".join(pages) == doc.markdown
    assert ["Results" in page for page in pages] == [False, True, False]
