import json
from itertools import count
from types import SimpleNamespace

import pytest

import broadsheet
from broadsheet import worker
from support.specimens import report

PDF = report(4)
JOBS = count(1)


def call(name, *arguments):
    """Call as the page does. An error comes back as its code."""
    attachments = []

    def attach(data):
        attachments.append(SimpleNamespace(to_bytes=lambda: data))
        return {"$bytes": len(attachments) - 1}

    reply, attached = worker.handle(json.dumps([name, *arguments], default=attach), attachments)
    reply = json.loads(reply, object_hook=lambda value: attached[value["$bytes"]] if "$bytes" in value else value)
    return reply["value"] if "value" in reply else reply["code"]


def opened():
    job = next(JOBS)
    call("open_file", job, PDF, {})
    return job


def run(job, **settings):
    """The pages that were analysed, and the Markdown."""
    missing = call("plan", job, settings)["missing"]
    call("analyse_pages", job, missing)
    return missing, call("finish", job)["markdown"]


def test_pages_from_another_worker_give_the_same_document():
    home, helper = opened(), opened()
    call("receive_pages", home, call("analyse_for_home", helper, [4, 2]))
    assert run(home) == ([1, 3], broadsheet.convert(PDF).markdown)


def exclusion(page):
    return [{"kind": "exclude", "page": page, "box": [0, 0, 300, 792]}]


@pytest.mark.parametrize(
    ("settings", "redone"),
    [
        ({"corrections": exclusion(3), "template_page_size": [612, 792]}, [3]),
        ({"corrections": exclusion(None)}, [1, 2, 3, 4]),
        ({"page_markers": True, "table_format": "html"}, []),
        ({"pages": "2-3"}, []),
        ({"min_gutter": 40}, [1, 2, 3, 4]),
    ],
)
def test_a_change_redoes_only_the_pages_that_it_touches(settings, redone):
    job = opened()
    _, before = run(job)
    assert run(job, **settings) == (redone, run(opened(), **settings)[1])
    assert run(job)[1] == before


def test_a_finished_page_can_be_seen_before_the_others():
    job = opened()
    call("analyse_pages", job, [2])
    assert call("view", job, "page", [2])["blocks"]
    assert call("view", job, "page", [3]) is None


def test_errors_come_back_as_codes():
    assert call("open_file", next(JOBS), b"a letter", {}) == "not-pdf"
    assert call("plan", opened(), {"pages": "first"}) == "option"
    assert call("read_template", "{}") == "template"
