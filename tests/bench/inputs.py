"""What is timed: sets of a corpus, where there is one, and generated files."""

from pypdf import PdfWriter

from bench import generated

_CORPUS_SETS = ("speed", "articles", "pages")
_GENERATED = {
    "long": lambda: generated.long_text(1000),
    "tables": lambda: generated.tables_only(45),
    "drawings": lambda: generated.drawings(20),
}
JOINED = "joined"  # a long file of real pages: those of `speed` and `articles`, twice over
NAMES = (*_CORPUS_SETS, JOINED, *_GENERATED)


def input_sets(corpus, folder, names=NAMES):
    """The files of each set. Generated ones are written to `folder`."""
    sets = {}
    for name in names:
        if name in _GENERATED:
            sets[name] = [folder / f"{name}.pdf"]
            sets[name][0].write_bytes(_GENERATED[name]())
        elif name == JOINED and (
            paths := [path for each in ("speed", "articles") for path in sorted((corpus / each).glob("*.pdf"))]
        ):
            sets[name] = [_joined(2 * paths, folder / f"{name}.pdf")]
        elif paths := sorted((corpus / name).glob("*.pdf")):
            sets[name] = paths
        else:
            print(f"{name}: left out, as {corpus / name} has no PDFs")
    return sets


def _joined(paths, target):
    writer = PdfWriter()
    for path in paths:
        writer.append(path)
    writer.write(target)
    return target
