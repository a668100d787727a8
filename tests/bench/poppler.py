"""How much of what Poppler's pdftotext reads is in our output or our ledger.

Usage, from tests/: python -m bench.poppler FOLDER... [--password NAME=PASSWORD] [--below 0.97]
"""

import argparse
import re
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import mean

from broadsheet import Options, convert

FEWEST_LETTERS = 20  # with fewer, the file has no text layer
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")


def words_of(text):
    return Counter(WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def letters_of(words):
    return Counter("".join(words.elements()))


def share_found(theirs, ours):
    return (theirs & ours).total() / theirs.total()


def our_text(path, password):
    from broadsheet.export.text import to_text

    options = Options(password=password)
    document = convert(path, options)
    return "\n".join([to_text(document, options), *(entry.text for page in document.pages for entry in page.aside)])


def compare(path, password):
    command = ["pdftotext", "-q", *(["-upw", password] if password else []), str(path), "-"]
    theirs = words_of(subprocess.run(command, capture_output=True, check=False).stdout.decode("utf-8", "replace"))
    if letters_of(theirs).total() < FEWEST_LETTERS:
        return None
    ours = words_of(our_text(path, password))
    return share_found(letters_of(theirs), letters_of(ours)), share_found(theirs, ours), theirs - ours, ours - theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--password", action="append", default=[], metavar="NAME=PASSWORD")
    parser.add_argument("--below", type=float, default=0.97, help="list the files with a figure under this")
    arguments = parser.parse_args()
    passwords = dict(each.split("=", 1) for each in arguments.password)
    figures = []
    for path in sorted(path for folder in arguments.folders for path in folder.rglob("*.pdf")):
        if result := compare(path, passwords.get(path.stem)):
            letters, words, missing, extra = result
            figures.append((letters, words))
            if min(letters, words) < arguments.below:
                print(f"{letters:.3f} {words:.3f} {path.parent.name}/{path.name}")
                print(f"    only theirs: {' '.join(word for word, _ in missing.most_common(10))[:100]}")
                print(f"    only ours:   {' '.join(word for word, _ in extra.most_common(10))[:100]}")
    letters, words = map(mean, zip(*figures, strict=True))
    print(f"{len(figures)} files: {letters:.2%} of letters, {words:.2%} of words")


if __name__ == "__main__":
    main()
