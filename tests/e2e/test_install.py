"""The wheel works away from the checkout: under pip with no Node, and under micropip in a bare Pyodide."""

import os
import re
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

import broadsheet
from builder.python_runtime import PYODIDE, download_wheels
from builder.workspace import ROOT
from support.browser import serving
from support.specimens import report


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The programs of a new virtual environment."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


@pytest.mark.parametrize("origin", ["dist", "git"])
def test_pip_installs_a_working_command(origin, scripts, dist, tmp_path):
    if origin == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    source = next(dist.glob("*.whl")) if origin == "dist" else f"git+{ROOT.as_uri()}"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if os.name != "nt":
        (scripts / "node").write_text("#!/bin/sh\nexit 1")
        (scripts / "node").chmod(0o755)
        environment["PATH"] = f"{scripts}:{environment['PATH']}"

    def run(program, *arguments):
        command = [scripts / program, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE).stdout

    run("pip", "uninstall", "--yes", "broadsheet")
    run("pip", "install", "--no-compile", source)
    (tmp_path / "report.pdf").write_bytes(report(1))
    assert run("broadsheet", "report.pdf").decode() == broadsheet.convert(report(1)).markdown


def test_the_recipe_for_a_bare_pyodide_page(dist, new_page, tmp_path):
    (recipe,) = re.findall(r"```html\n(.*?)```", (ROOT / "docs/pyodide.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "index.html").write_text(
        f"<meta http-equiv=Content-Security-Policy content=\"connect-src 'self'\">{recipe}"
    )
    (tmp_path / "report.pdf").write_bytes(report(1))
    shutil.copytree(PYODIDE, tmp_path / "pyodide")
    shutil.copytree(download_wheels(), tmp_path / "wheels")
    shutil.copy(next(Path(dist).glob("*.whl")), tmp_path / "wheels")
    with serving(tmp_path) as server:
        page = new_page()
        page.goto(server.url)
        shown = page.locator("pre:not(:empty)").text_content(timeout=90_000)
    assert shown == broadsheet.convert(report(1)).markdown
