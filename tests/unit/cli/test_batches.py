import json
import multiprocessing
import os
from pathlib import Path

import openpyxl
import pytest

import broadsheet
from broadsheet.cli import task
from support.samples import DIVIDERS, HEADER, essay, statement, statement_rows


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def markdown(pdf):
    return broadsheet.convert(pdf).markdown.encode()


def test_a_folder_is_searched_and_its_shape_kept(run, put):
    for name in "in/v1.2.pdf", "in/2024/jan.PDF", "in/2025/jan.pdf":
        put(name, essay())
    put("in/notes.txt", b"x")
    put("in/._v1.2.pdf", b"x")
    assert run("in", "-o", "out") == (0, "", "")
    assert sorted(tree("out")) == ["2024/jan.md", "2025/jan.md", "v1.2.md"]


def test_inputs_of_one_name_do_not_collide(run, put):
    put("a/x.pdf", essay(seed=1))
    put("b/X.pdf", essay(seed=2))
    assert "written as out/X-2.md" in run("a/x.pdf", "b/X.pdf", "./a/x.pdf", "-o", "out").err
    assert tree("out") == {"x.md": markdown(essay(seed=1)), "X-2.md": markdown(essay(seed=2))}


def test_an_input_is_not_overwritten_through_another_name(run, put):
    source = put("in/a.pdf", essay())
    os.link(source, "in/a.md")
    status, _, err = run("in", "-o", "in")
    assert (status, source.read_bytes()) == (1, essay())
    assert "is an input" in err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_bad_file_stops_nothing(run, put, jobs):
    for name, data in ("a", essay()), ("b", b"no"), ("c", essay(seed=1)), ("d", essay(seed=2)):
        put(f"in/{name}.pdf", data)
    put("out/b.md", b"earlier")
    Path("out/c.md").mkdir()
    status, _, err = run("in", "gone.pdf", "-o", "out", "--jobs", jobs)
    assert status == 1
    assert tree("out") == {"a.md": markdown(essay()), "b.md": b"earlier", "d.md": markdown(essay(seed=2))}
    assert [line.split(": ")[1] for line in err.splitlines()] == [
        "in/b.pdf",
        "in/c.pdf",
        "gone.pdf",
        "3 of 5 inputs failed.",
    ]


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the workers must inherit the patch")
def test_a_worker_that_dies_costs_only_its_file(run, put, monkeypatch):
    for name in "abcd":
        put(f"in/{name}.pdf", essay())
    read = task.read_source
    monkeypatch.setattr(task, "read_source", lambda path: os._exit(1) if path.stem == "b" else read(path))
    status, _, err = run("in", "-o", "out", "--jobs", "2")
    assert (status, sorted(tree("out"))) == (1, ["a.md", "c.md", "d.md"])
    assert "in/b.pdf: The process converting it ended early" in err


def test_an_empty_folder_is_a_failure(run, put):
    put("in/notes.txt", b"x")
    assert run("in", "-o", "out") == (1, "", "broadsheet: in: The folder holds no PDFs.\n")


@pytest.mark.parametrize("format", ["json", "xlsx"])
def test_jobs_change_no_byte(run, put, format):
    put("in/long.pdf", essay(20))
    for month in 1, 2, 3:
        put(f"in/{month}.pdf", statement(month))
    assert run("in", "-o", "one", "-f", format) == run("in", "-o", "two", "-f", format, "--jobs", "2")
    assert tree("one") == tree("two")
    assert len(tree("one")) == 4


def test_chunks_of_several_files_can_share_standard_output(run, put):
    put("a.pdf", essay())
    put("b.pdf", essay())
    assert [json.loads(line)["source"] for line in run(".", "-f", "chunks").out.splitlines()] == ["a", "b"]


def test_statements_are_stacked_through_a_template(run, put):
    drawn = broadsheet.DrawTable(None, broadsheet.Box(60, 138, 420, 252), DIVIDERS, follow=True)
    put("bank.json", broadsheet.write_template(broadsheet.Options(corrections=(drawn,))).encode())
    for month in 1, 2, 3:
        put(f"in/{month}.pdf", statement(month, 4 * month))
    assert run("in", "--template", "bank.json", "--stack", "-o", "year.xlsx") == (0, "", "")
    assert list(openpyxl.load_workbook("year.xlsx").active.values) == [
        ("Source", *HEADER),
        *(
            (f"{n}.pdf", day, payee, float(amount))
            for n in (1, 2, 3)
            for day, payee, amount in statement_rows(n, 4 * n)
        ),
    ]


def test_flags_override_a_template(run, put):
    put("a.pdf", essay())
    put("t.json", broadsheet.write_template(broadsheet.Options(page_markers=True)).encode())
    assert "<!-- page 1 -->" in run("a.pdf", "--template", "t.json").out
    assert "<!--" not in run("a.pdf", "--template", "t.json", "--no-page-markers").out
