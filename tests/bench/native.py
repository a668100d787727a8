"""The library and the command, beside the peers' wheels."""

import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import product

import broadsheet
from bench import generated
from bench.timing import alternate, medians, print_table, python, seconds, start_python
from broadsheet.export.formats import FORMATS
from broadsheet.pdf.file import open_pdf
from broadsheet.pipeline import analyse

PEERS = ("pdf-inspector", "LiteParse")
OTHERS = (*PEERS, "two jobs")
SCALING = {
    "pages": (generated.long_text, 100),
    "words on one page": (generated.words_on_a_page, 3000),
    "rules on one page": (generated.rules_on_a_page, 2000),
}


def _page_count(paths):
    return sum(open_pdf(path).page_count for path in paths)


def _peak_megabytes(name, paths):
    return float(python("-m", "bench.contenders", name, *paths).split()[-1])


def _file_by_file(names, paths):
    """The seconds that each takes in all. The machine's pace can change within a set, so turns are that short."""
    times = dict.fromkeys(names, 0.0)
    with ExitStack() as stack:
        running = {name: stack.enter_context(start_python("-m", "bench.contenders", name, *paths)) for name in names}
        for process in running.values():
            process.stdout.readline()
        for _, (name, process) in product(paths, running.items()):
            print(file=process.stdin, flush=True)
            times[name] += float(process.stdout.readline().split()[0])
        for process in running.values():
            process.communicate()
    return times


def _compile():
    python("-c", "import broadsheet.cli, concurrent.futures.process, liteparse, pdf_inspector")


def library(inputs, rounds):
    rows = []
    _compile()
    for name, paths in inputs.items():
        times = medians([_file_by_file(("Broadsheet", *OTHERS), paths) for _ in range(rounds)])
        pages, ratios = _page_count(paths), [times["Broadsheet"] / times[other] for other in OTHERS]
        rows.append([name, pages, *(1000 * time / pages for time in times.values()), *ratios])
    header = ["Input", "Pages", "Broadsheet", *OTHERS, *(f"to {other}" for other in OTHERS)]
    print_table("Library: ms a page, and ratios", header, rows)


def command(inputs, rounds):
    rows = []
    _compile()
    with tempfile.TemporaryDirectory() as folder:
        for name, paths in inputs.items():
            ours = partial(seconds, python, "-m", "broadsheet", "--quiet", "--no-ocr", "-o", folder, *paths, "--jobs")
            contenders = {jobs: partial(ours, jobs) for jobs in (1, 2)}
            contenders |= {peer: partial(seconds, python, "-m", "bench.contenders", peer, *paths) for peer in PEERS}
            times = alternate(contenders, rounds)
            rows.append([name, *times.values(), times[1] / times[PEERS[0]], times[1] / times[2]])
    header = ["Input", "--jobs 1", "--jobs 2", *PEERS, f"to {PEERS[0]}", "gain of 2 jobs"]
    print_table("Command line, from start to exit: seconds, and ratios", header, rows)
    empty = {
        "broadsheet --version": ("-m", "broadsheet", "--version"),
        "import numpy, pypdf": ("-c", "import numpy, pypdf"),
    }
    times = alternate({name: partial(seconds, python, *arguments) for name, arguments in empty.items()}, rounds)
    print_table("Start-up", ["Command", "ms"], [[name, round(1000 * time)] for name, time in times.items()])


def operations(inputs, rounds):
    exports, others = [], []
    for name, paths in inputs.items():
        times = [_time_operations(path.read_bytes(), rounds) for path in paths]
        total, pages = {key: 1000 * sum(each[key] for each in times) for key in times[0]}, _page_count(paths)
        exports.append([name, *(total.pop(format) / pages for format in FORMATS)])
        others.append([name, *(time / len(paths) for time in total.values())])
    print_table("Exports: ms a page", ["Input", *FORMATS], exports)
    print_table(
        "Classifying, and redoing one corrected page up to the final Markdown: ms a file", ["Input", *total], others
    )


def _time_operations(data, rounds):
    import pdf_inspector

    analyser, pdf = broadsheet.Analyser(data), open_pdf(data)
    pages = [analyser(number) for number in analyser.page_numbers]
    document = broadsheet.assemble(analyser.info, pages)
    corrected = replace(document.options, corrections=(broadsheet.SetGutters(1, ()),))

    def redo():
        return broadsheet.assemble(
            analyser.info, [analyse(pdf.read_page(1), corrected), *pages[1:]], corrected
        ).markdown

    actions = {format: partial(document.export, format) for format in FORMATS}
    actions["classify"] = partial(broadsheet.classify, data)
    actions["pdf-inspector's classify"] = partial(pdf_inspector.classify_pdf_bytes, data)
    actions["redo a page"] = redo
    return alternate({name: partial(seconds, action) for name, action in actions.items()}, rounds)


def scaling(inputs, rounds):
    def convert(data):
        return broadsheet.convert(data).markdown

    rows = []
    for name, (generate, count) in SCALING.items():
        small, large = alternate(
            {n: partial(seconds, convert, generate(n)) for n in (count, 10 * count)}, rounds
        ).values()
        rows.append([name, count, 1000 * small, 1000 * large, large / small])
    print_table("Ten times the input", ["Of", "Count", "ms", "ms for ten times", "Ratio"], rows)


def memory(inputs, rounds):
    names = ("Broadsheet", *PEERS)
    rows = [[name, *(f"{_peak_megabytes(each, paths):.0f}" for each in names)] for name, paths in inputs.items()]
    print_table("Peak memory of one process: MB", ["Input", *names], rows)
