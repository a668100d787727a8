"""The build's steps in order."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from builder.assets import build_assets
from builder.python_runtime import build_wheel
from builder.single_file import build_single_file
from builder.site import SINGLE_FILE, write_site
from builder.tools import install_npm_packages, install_python_packages
from builder.workspace import one_build_at_a_time


def build_dist(out: Path, ocr_languages: Sequence[Path] = ()) -> None:
    """Write the wheel, `site/` and the single file into `out`."""
    with one_build_at_a_time():
        install_npm_packages()
        install_python_packages("build")
        wheel = build_wheel()
        assets = build_assets(wheel, ocr_languages)
        single_file = build_single_file(assets)
        write_site(out / "site", assets, single_file)
        (out / SINGLE_FILE).write_bytes(single_file)
        for earlier in out.glob("broadsheet-*.whl"):
            earlier.unlink()
        shutil.copy(wheel, out)
    print(f"Built {out}", flush=True)
