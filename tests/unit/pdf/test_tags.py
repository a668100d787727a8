"""The structure tree reaches the words."""

from broadsheet.pdf.file import open_pdf
from support.pdfs import Pdf, text


def tags_by_word(*elements, extra="", **root_entries):
    """An element is (role, children...), where a child is a word, an element or a dict of attributes."""
    pdf, words, owners = Pdf(), [], []
    root = pdf.add()

    def add(element, parent):
        reference, entries, children = pdf.add(), {"S": f"/{element[0]}", "P": parent}, []
        for child in element[1:]:
            if isinstance(child, dict):
                entries["A"] = child
            elif isinstance(child, str):
                children.append(len(words))
                words.append(f"/P <</MCID {len(words)}>> BDC {text(child, y=700 - 20 * len(words))} EMC ")
                owners.append(reference)
            else:
                children.append(add(child, reference))
        pdf.put(reference, {**entries, "K": children})
        return reference

    top = add(("Document", *elements), root)
    pdf.put(root, {"K": top, "ParentTree": {"Nums": [0, owners]}, **root_entries})
    pdf.page("".join(reversed(words)) + extra, StructParents=0)
    file = open_pdf(pdf.write(StructTreeRoot=root))
    assert file.info.tagged
    found = file.read_page(1).words
    return {word: found.tags[tag] if tag >= 0 else None for word, tag in zip(found.text, found.tag, strict=True)}


def test_roles_and_order():
    tags = tags_by_word(
        ("Chapter", "title"),
        ("P", "plain", ("Link", ("Span", "linked"))),
        ("Sect", ("Sect", ("H", "nested"))),
        RoleMap={"Chapter": "/Top", "Top": "/H1"},
    )
    assert [(tags[word].role, tags[word].order) for word in ("title", "plain", "nested")] == [
        ("H1", 0),
        ("P", 1),
        ("H2", 2),
    ]
    assert tags["linked"] == tags["plain"]


def test_list_items_hold_their_labels_and_know_their_depth():
    inner = ("L", ("LI", ("LBody", "inner")))
    tags = tags_by_word(("L", ("LI", ("Lbl", "label"), ("LBody", ("P", "outer"), inner))))
    assert tags["label"] == tags["outer"]
    assert [(tags[word].role, tags[word].list_depth) for word in ("outer", "inner")] == [("LI", 1), ("LI", 2)]


def test_cells_take_their_places_around_spans():
    head = ("THead", ("TR", ("TH", {"RowSpan": 2}, "side"), ("TH", {"ColSpan": 2}, "year")))
    tags = tags_by_word(("Table", head, ("TR", ("TD",), ("TD", ("P", "value")))))
    assert [tags[word].cell[1:] for word in ("side", "year", "value")] == [
        (0, 0, 2, 1, True),
        (0, 1, 1, 2, True),
        (1, 2, 1, 1, False),
    ]


def test_artifacts_and_untagged_text():
    extra = f"/Artifact <</Type /Pagination>> BDC {text('folio', y=30)} EMC {text('loose', y=60)}"
    tags = tags_by_word(("P", "body"), extra=extra)
    assert (tags["folio"].role, tags["loose"]) == ("Artifact", None)
