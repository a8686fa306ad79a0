"""Messages and the progress bar, on standard error. Nothing here is slow to import."""

import argparse
import contextlib
import sys
from typing import Any, NoReturn

BAR = 30  # characters


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a short form would break once another flag began like it

    def error(self, message: str) -> NoReturn:
        say(f"{message} (see {self.prog} --help)")
        self.exit(2)


def say(message: str) -> None:
    """One line on standard error, whatever the message holds."""
    line = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in message)
    _draw("")
    with contextlib.suppress(OSError):
        print(f"quantgui: {line}", file=sys.stderr)


def bar(done: float) -> None:
    """A tick that draws on a terminal, and is gone once all is done."""
    _draw(f"[{'#' * int(done * BAR):<{BAR}}] {done:4.0%}" if done < 1 else "")


def _draw(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:<{BAR + 7}}\r", end="", file=sys.stderr, flush=True)
