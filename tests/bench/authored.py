"""Structure accuracy on documents whose source is the truth, set by LaTeX, LibreOffice and Chromium.

    python -m bench.authored FOLDER [FIRST_SEED [COUNT]]

A block counts when its role, depth and text are all right. Producers that are not installed are skipped.
"""

import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from pydoc_data.topics import topics

from broadsheet.pipeline import convert

SENTENCES = sorted(
    set(
        re.findall(
            r"(?<=\. )[A-Z][a-z]+ (?:[a-zA-Z]+(?:,? |-)){5,28}[a-z]{2,}\.", " ".join(" ".join(topics.values()).split())
        )
    )
)
CODE = "for row in rows:\n    total = total + row\nprint(total)"


def author(rng):
    """A list of (role, level, text)."""

    def phrase(low, high):
        words = re.findall(r"\b[a-z]{4,}", " ".join(rng.sample(SENTENCES, 3)))
        return " ".join(words[: rng.randint(low, high)]).capitalize()

    def paragraph(low=2, high=8):
        return " ".join(rng.sample(SENTENCES, rng.randint(low, high)))

    blocks, level = [("heading", 1, phrase(4, 9))], 1
    for _ in range(12):
        level = rng.randint(2, min(level + 1, 4))
        blocks += [("heading", level, phrase(1, 6)), ("paragraph", 0, paragraph())]
        for _ in range(rng.randint(0, 3)):
            kind = rng.choice(["list", "list", "code", "quote", None, None, None, None])
            if kind == "list":
                blocks += [("list_item", depth, paragraph(1, 2)) for depth in rng.choice([(1, 1, 1), (1, 2, 2, 1)])]
            elif kind:
                blocks.append((kind, 0, CODE if kind == "code" else paragraph(3, 4)))
            blocks.append(("paragraph", 0, paragraph()))
    return blocks


def marked_up(blocks, forms, lists):
    """Source text, from a format for each role and the opening and closing of a list."""
    source, depth = [], 0
    for role, level, text in blocks:
        wanted = level if role == "list_item" else 0
        source += [lists[0]] * (wanted - depth) + [lists[1]] * (depth - wanted)
        source.append(forms[f"h{level}" if role == "heading" else role].replace("TEXT", text))
        depth = wanted
    return "\n".join(source)


def run(command, folder):
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)


def with_latex(blocks, rng, path):
    star, kind = rng.choice(["", "*"]), rng.choice(["itemize", "enumerate"])
    forms = {
        "h1": r"\title{TEXT}\date{}\maketitle",
        **{f"h{2 + n}": "\\" + "sub" * n + f"section{star}{{TEXT}}" for n in range(3)},
        "paragraph": "\nTEXT\n",
        "list_item": r"\item TEXT",
        "code": "\\begin{verbatim}\nTEXT\n\\end{verbatim}",
        "quote": r"\begin{quote}TEXT\end{quote}",
    }
    options = f"{rng.choice([10, 11, 12])}pt,{rng.choice(['onecolumn', 'twocolumn'])}"
    packages = ["lmodern", "mathptmx", "parskip", "microtype,lmodern", "hyperref", "mathpazo"]
    preamble = "".join(rf"\usepackage{{{name}}}" for name in rng.sample(packages, 2))
    style = rng.choice(["plain", "headings"])
    body = marked_up(blocks, forms, (rf"\begin{{{kind}}}", rf"\end{{{kind}}}"))
    source = (
        rf"\documentclass[{options}]{{article}}{preamble}\pagestyle{{{style}}}\begin{{document}}{body}\end{{document}}"
    )
    path.with_suffix(".tex").write_text(source)
    for _ in range(2):
        run(["pdflatex", "-interaction=batchmode", path.stem], path.parent)


def write_html(blocks, rng, path, columns):
    forms = {f"h{n}": f"<h{n}>TEXT</h{n}>" for n in range(1, 5)} | {
        "paragraph": "<p>TEXT</p>",
        "list_item": "<li>TEXT</li>",
    }
    forms |= {"code": "<pre>TEXT</pre>", "quote": "<blockquote>TEXT</blockquote>"}
    kind = rng.choice(["ul", "ol"])
    spacing = rng.choice(["", "margin-top:0;margin-bottom:0;text-indent:0.2in;"])
    style = (
        f"body{{font-family:'Liberation {rng.choice(['Serif', 'Sans'])}';font-size:{rng.choice([10, 11, 12])}pt;"
        f"line-height:{rng.choice([115, 130, 150])}%;columns:{columns}}}"
        "h1{column-span:all} h1,h2,h3{line-height:120%}"
        f"p{{{spacing}text-align:{rng.choice(['left', 'justify'])}}} pre{{font-family:'Liberation Mono';font-size:8pt}}"
    )
    body = marked_up(blocks, forms, (f"<{kind}>", f"</{kind}>"))
    path.with_suffix(".html").write_text(f"<!doctype html><meta charset=utf-8><style>{style}</style><body>{body}")


def with_libreoffice(blocks, rng, path):
    write_html(blocks, rng, path, 1)
    run(
        ["soffice", "--headless", "--infilter=HTML (StarWriter)", "--convert-to", "pdf", f"{path.stem}.html"],
        path.parent,
    )


def with_chromium(blocks, rng, path):
    write_html(blocks, rng, path, rng.randint(1, 3))
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    tagging = rng.choice([[], ["--disable-pdf-tagging"]])
    run(
        ["chromium", "--headless", *quiet, *as_root, *tagging, f"--print-to-pdf={path}", f"{path.stem}.html"],
        path.parent,
    )


def found_in(path):
    def unnumbered(block):
        return re.sub(r"^[\d.]+ ", "", block.text) if block.role == "heading" else block.text

    return [(block.role, block.level, unnumbered(block)) for block in convert(path).blocks]


def main(folder, first=0, count=12):
    folder.mkdir(parents=True, exist_ok=True)
    for program, produce in (("pdflatex", with_latex), ("soffice", with_libreoffice), ("chromium", with_chromium)):
        if not shutil.which(program):
            continue
        wanted, right = Counter(), Counter()
        for seed in range(first, first + count):
            rng, path = random.Random(f"{program} {seed}"), folder / f"{program}-{seed}.pdf"
            blocks = author(rng)
            if not path.exists():
                produce(blocks, rng, path)
            wanted.update(role for role, _, _ in blocks)
            right.update(role for role, _, _ in (Counter(blocks) & Counter(found_in(path))).elements())
        print(
            program,
            f"{right.total() / wanted.total():.3f}",
            *(f"{role} {right[role]}/{n}" for role, n in wanted.items()),
            sep="  ",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
