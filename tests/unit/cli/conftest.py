from typing import NamedTuple

import pytest

from broadsheet.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def put(tmp_path, monkeypatch):
    """Writes a file into the working folder, which is new."""
    monkeypatch.chdir(tmp_path)

    def put(name, data):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    return put


@pytest.fixture
def run(put, capsysbinary):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as end:
            status = end.code
        out, err = capsysbinary.readouterr()
        return Run(status, out.decode(), err.decode())

    return run
