"""The broadsheet command. Exit 0: all converted; 1: a file failed; 2: wrong usage."""

import os
import sys
from collections.abc import Sequence

from broadsheet.cli.arguments import build_parser, settings_from
from broadsheet.cli.batch import run
from broadsheet.cli.inputs import plan_tasks
from broadsheet.cli.terminal import Terminal
from broadsheet.errors import BroadsheetError
from broadsheet.jobs import own_the_process

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        own_the_process()
    parser = build_parser()
    try:
        parsed = parser.parse_intermixed_args(arguments)
        try:
            settings = settings_from(parsed)
            tasks = plan_tasks(parsed.inputs, parsed.output, settings)
        except BroadsheetError as error:
            parser.error(str(error))
        with Terminal(quiet=parsed.quiet, explain=parsed.explain) as terminal:
            return run(tasks, parsed.output, settings, terminal)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
