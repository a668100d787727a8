import gc
import io
import pickle
import re
from pathlib import Path

import pytest

import broadsheet
from broadsheet import Analyser, OptionError, Options, assemble, convert, pipeline
from broadsheet.page_ranges import name_pages, select_pages
from support.samples import essay
from support.specimens import report

DOCS = Path(__file__).parents[3] / "docs"


def test_a_path_bytes_and_a_file_give_the_same(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(essay())
    (markdown,) = {convert(source).markdown for source in (path, str(path), essay(), io.BytesIO(essay()))}
    assert markdown.startswith("Chapter1 ")


def test_the_two_phases_give_what_convert_gives():
    pdf = report(3)
    analyser = pickle.loads(pickle.dumps(Analyser(pdf)))
    pages = [pickle.loads(pickle.dumps(analyser(number))) for number in reversed(analyser.page_numbers)]
    assert (
        assemble(analyser.info, pages).to_dict() == assemble(analyser.info, pages).to_dict() == convert(pdf).to_dict()
    )


def test_jobs_give_the_same_and_report_progress():
    pdf, seen = report(6), []
    assert convert(pdf, jobs=2, progress=lambda *count: seen.append(count)).to_dict() == convert(pdf).to_dict()
    assert seen == [(done, 6) for done in range(1, 7)]


def test_a_converted_file_is_freed_without_the_cycle_collector():
    pdf = report(2)
    convert(pdf)
    gc.collect()
    gc.disable()
    try:
        convert(pdf)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_the_dask_example_runs_on_a_local_cluster(tmp_path):
    from dask.distributed import Client

    (example,) = [
        code for code in re.findall(r"```python\n(.*?)```", (DOCS / "library.md").read_text(), re.S) if "dask" in code
    ]
    names = {}
    exec(example, names)
    paths = [tmp_path / "a.pdf", tmp_path / "b.pdf"]
    paths[0].write_bytes(essay(60))
    paths[1].write_bytes(report(2))
    with Client(n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None) as client:
        results = client.gather(client.compute([names["markdown_of"](path) for path in paths]))
    assert results == [convert(path).markdown for path in paths]


def test_a_page_whose_layout_fails_is_reported_and_the_others_convert(monkeypatch):
    analyse_page = pipeline.analyse_page
    monkeypatch.setattr(
        pipeline,
        "analyse_page",
        lambda page, *rest: 1 / 0 if page.number == 2 and page.words else analyse_page(page, *rest),
    )
    doc = convert(essay(3))
    assert [(each.code, each.page) for each in doc.warnings] == [("unreadable-page", 2)]
    assert re.findall(r"Chapter\d|Page 2", doc.markdown) == ["Chapter1", "Page 2", "Chapter3"]


def test_the_garbage_collector_is_left_as_it_was():
    before = gc.get_threshold()
    with pytest.raises(broadsheet.NotPdfError):
        convert(b"no")
    assert gc.get_threshold() == before


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        *[("1-3,7", [1, 2, 3, 7]), ("7, 2 – 3; 2,", [2, 3, 7]), ("8-", [8, 9]), ("-2", [1, 2]), ("1 3", [1, 3])],
        *[("8-999999999", [8, 9]), (" ", list(range(1, 10))), (None, list(range(1, 10)))],
    ],
)
def test_page_ranges_as_people_type_them(text, pages):
    assert select_pages(text, 9) == pages


def test_pages_past_the_end_are_named():
    with pytest.raises(OptionError, match="no page 5-6: the last page is 2"):
        convert(essay(2), Options(pages="5-6"))
    (warning,) = convert(essay(2), Options(pages="1,7")).warnings
    assert warning.message == "There is no page 7: the last page is 2."


def test_pages_are_named_in_runs():
    assert (name_pages([4]), name_pages([7, 1, 2, 3])) == ("page 4", "pages 1-3, 7")


@pytest.mark.parametrize(
    "setting",
    [
        *({"pages": text} for text in ("0", "a", "1-2-3", "3-1", "-", "1.5", "1234567890", 3)),
        *[{"chunk_size": 0}, {"chunk_size": 100.5}, {"min_gutter": float("nan")}, {"table_min_rows": True}],
        *[{"xy_cut": "no"}, {"table_format": "grid"}, {"corrections": [{}]}, {"password": b"x"}],
    ],
    ids=str,
)
def test_a_wrong_option_is_refused_at_once(setting):
    with pytest.raises(OptionError):
        Options(**setting)
