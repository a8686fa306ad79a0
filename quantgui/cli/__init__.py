"""The command line. A subcommand is a module here with `add_arguments` and `run`, and a line in COMMANDS."""

import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from quantgui.cli import process
from quantgui.cli.terminal import Parser, say
from quantgui.core.errors import QuantguiError

COMMANDS = {
    "quantize": "reduce pictures to a palette",
    "compare": "set methods or settings side by side, in a report, a sheet or a table",
    "binarize": "turn scanned pages into black and white",
}


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status. A failure is one line on standard error."""
    if argv is None:  # the process is ours
        process.tune()
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        if sys.stdout:  # a windowed app has none
            sys.stdout.flush()
        return status
    except QuantguiError as error:
        say(str(error))
    except MemoryError:
        say("there is not enough memory")
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    except OSError as error:  # files have messages of their own, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails to flush it again at exit
        say(f"cannot write the output: {error.strerror or error}")
    return 1


def _dispatch(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        command = importlib.import_module(f"{__name__}.{words[0]}")
        parser = Parser(prog=f"quantgui {words[0]}", description=COMMANDS[words[0]].capitalize() + ".")
        command.add_arguments(parser)
        return int(command.run(parser.parse_intermixed_args(words[1:])))

    listed = "; ".join(f"'quantgui {name}' to {purpose}" for name, purpose in COMMANDS.items())
    parser = Parser(prog="quantgui", description="Open the window.", epilog=f"Use {listed}. Each has its own --help.")
    parser.add_argument("file", nargs="?", metavar="FILE", help="a picture or a project")
    parser.add_argument("--version", action="store_true", help="print the version")
    arguments, rest = parser.parse_known_args(words)
    if rest:
        wrong = arguments.file if arguments.file and not Path(arguments.file).suffix else rest[0]
        parser.error(f"{wrong!r} is not understood here; the commands are {', '.join(COMMANDS)}")
    if arguments.version:
        from importlib.metadata import version

        print("quantgui", version("quantgui"))
        return 0
    from quantgui.gui.app import run_window

    return run_window(arguments.file)
