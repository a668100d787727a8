"""OCR accuracy: real scans beside plain Tesseract, and text pages turned into pictures.

    python -m bench.scans CORPUS WORK      (from tests/; CORPUS has scans/ and pages/, and score.py lies beside it)

Tesseract's answers are kept in WORK, by the hash of each picture, so a second run is quick.
"""

import argparse
import hashlib
import io
import os
import shutil
import subprocess
import sys
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

import broadsheet
from broadsheet.ocr.picture import as_pgm
from broadsheet.ocr.scan import picture_scale
from broadsheet.render import Renderer
from support.table_generator import generated_table

RASTER_DPI = 200
RASTER_PAGES = 30
TABLES, FIRST_SEED = 30, 1000


class CachedTesseract:
    def __init__(self, folder, output="tsv"):
        self.folder, self.output = folder, output
        folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, picture):
        data = as_pgm(picture)
        path = self.folder / f"{hashlib.sha256(data).hexdigest()}.{self.output}"
        if not path.exists():
            command, environment = ["tesseract", "-", "-", self.output], {**os.environ, "OMP_THREAD_LIMIT": "1"}
            path.write_bytes(
                subprocess.run(command, input=data, capture_output=True, check=True, env=environment).stdout
            )
        return path.read_text("utf-8")


def rasterise(pages, folder, number):
    """Evenly spaced files of the set, each as a PDF that holds only a picture, beside its labels."""
    folder.mkdir(parents=True, exist_ok=True)
    sources = sorted(pages.glob("*.pdf"))
    for source in (sources[index * len(sources) // number] for index in range(number)):
        if not (folder / source.name).exists():
            picture = pypdfium2.PdfDocument(source)[0].render(scale=RASTER_DPI / 72).to_pil()
            picture.convert("RGB").save(folder / source.name, resolution=RASTER_DPI, quality=90)
            for labels in pages.glob(f"{source.stem}.truth*"):
                shutil.copy(labels, folder)
    return folder


def ours(pdf, cache):
    return broadsheet.convert(pdf, ocr=CachedTesseract(cache)).markdown


def plain_tesseract(pdf, cache):
    size = pypdfium2.PdfDocument(pdf)[0].get_size()
    return CachedTesseract(cache, "txt")(Renderer(pdf.read_bytes(), None).grey_page(1, *size, picture_scale(*size)))


def score(folder, reader, work, scorer):
    output = work / reader.__name__ / folder.name
    output.mkdir(parents=True, exist_ok=True)
    for pdf in sorted(folder.glob("*.pdf")):
        (output / f"{pdf.stem}.md").write_text(reader(pdf, work / "cache"), "utf-8")
    print(f"{folder.name}, {reader.__name__}: ", end="", flush=True)
    subprocess.run([sys.executable, scorer, folder, output], check=True)


def skewed_scan(pdf, seed):
    """The first page on grey, grainy paper, up to two degrees off square."""
    rng = np.random.default_rng(seed)
    picture = pypdfium2.PdfDocument(pdf)[0].render(scale=RASTER_DPI / 72, grayscale=True).to_pil().convert("L")
    turned = np.asarray(picture.rotate(rng.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255))
    file = io.BytesIO()
    grainy = Image.fromarray((0.9 * turned + rng.normal(15, 4, turned.shape)).clip(0, 255).astype(np.uint8))
    grainy.save(file, "PDF", resolution=RASTER_DPI, quality=80)
    return file.getvalue()


def score_tables(cache):
    tables = (table for table in map(generated_table, count(FIRST_SEED)) if len(pypdfium2.PdfDocument(table[0])) == 1)
    shapes = right = total = 0
    for seed, (pdf, rows) in enumerate(islice(tables, TABLES)):
        found = [table.rows for table in broadsheet.convert(skewed_scan(pdf, seed), ocr=CachedTesseract(cache)).tables]
        total += sum(bool(text) for row in rows for text in row)
        if [(len(each), len(each[0])) for each in found] == [(len(rows), len(rows[0]))]:
            shapes += 1
            right += sum(a == b != "" for a, b in zip(chain(*rows), chain(*found[0]), strict=True))
    print(f"generated tables, ours: right shape {shapes} of {TABLES}, exact cells in place {right / total:.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--scorer", type=Path, help="score.py, if it is not beside the corpus")
    args = parser.parse_args()
    scorer = args.scorer or args.corpus.parent / "score.py"
    for folder in args.corpus / "scans", rasterise(args.corpus / "pages", args.work / "pages", RASTER_PAGES):
        for reader in ours, plain_tesseract:
            score(folder, reader, args.work, scorer)
    score_tables(args.work / "cache")


if __name__ == "__main__":
    main()
