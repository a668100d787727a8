"""The static site, with its service worker."""

import gzip
import hashlib
import json
import shutil
from pathlib import Path

from builder import policy
from builder.bundles import bundle
from builder.workspace import WEB, emptied, files_in

SINGLE_FILE = "broadsheet.html"


def write_site(site: Path, assets: dict[str, bytes], single_file: bytes) -> None:
    shutil.copytree(bundle("site"), emptied(site), dirs_exist_ok=True)
    shutil.copytree(WEB / "public", site, dirs_exist_ok=True)
    (site / "third-party-notices.txt").write_bytes(gzip.decompress(assets["notices"]))
    sha256 = hashlib.sha256(single_file).hexdigest()
    tags = [
        '<link rel="icon" href="icon.svg">',
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<meta name="single-file" content="{SINGLE_FILE}" data-sha256="{sha256}" data-bytes="{len(single_file)}">',
        *(_write_asset(site, name, data) for name, data in assets.items()),
    ]
    index = site / "index.html"
    index.write_bytes(policy.bind(index.read_text("utf-8"), policy.SITE, *tags).encode())
    _write_service_worker(site)
    # Written last, so that the service worker does not store every asset a second time.
    (site / SINGLE_FILE).write_bytes(single_file)
    (site / f"{SINGLE_FILE}.sha256").write_bytes(f"{sha256}  {SINGLE_FILE}\n".encode())


def _write_asset(site: Path, name: str, data: bytes) -> str:
    # Not ".gz": some hosts would declare that an encoding, and the browser would inflate it first.
    path = f"assets/{name}-{hashlib.sha256(data).hexdigest()[:10]}.pack"
    (site / path).write_bytes(data)
    return f'<meta data-asset="{name}" data-url="{path}">'


def _write_service_worker(site: Path) -> None:
    """Each file is listed with its hash, so a half-uploaded release fails to install instead of mixing."""
    entries = []
    for file in files_in(site):
        url, digest = file.relative_to(site).as_posix(), policy.integrity(file.read_bytes())
        entries.append({"url": url, "revision": None if url.startswith("assets/") else digest, "integrity": digest})
    script = (bundle("service-worker") / "worker.js").read_text("utf-8")
    (site / "service-worker.js").write_bytes(f"const RELEASE = {json.dumps(entries)};\n{script}".encode())
