import pytest

from builder import policy
from builder.workspace import refresh


def test_a_step_runs_again_only_when_its_inputs_change(tmp_path):
    source, runs = tmp_path / "source", []
    source.mkdir()
    for name, text in [("a", "one"), ("a", "one"), ("a", "two"), ("b", "")]:
        (source / name).write_text(text)
        refresh(tmp_path / "stamp", [source], lambda name=name, text=text: runs.append(name + text))
    assert runs == ["aone", "atwo", "b"]


def test_a_step_that_failed_halfway_runs_again_with_its_earlier_inputs(tmp_path):
    source, stamp, runs = tmp_path / "source", tmp_path / "stamp", []
    source.write_text("good")
    refresh(stamp, [source], lambda: runs.append(1))
    source.write_text("bad")
    with pytest.raises(ZeroDivisionError):
        refresh(stamp, [source], lambda: 1 / 0)
    source.write_text("good")
    refresh(stamp, [source], lambda: runs.append(2))
    assert runs == [1, 2]


def test_the_policy_comes_before_anything_that_loads():
    html = policy.bind('<head><meta charset="utf-8" /><script src="a.js"></script>', policy.SITE, "<link>")
    assert html.index("charset") < html.index(policy.SITE) < html.index("<link>") < html.index("<script")
