"""What the command line prints: messages and a progress bar on standard error, and JSON on standard output."""

import argparse
import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any

from quantgui.core.result import Result
from quantgui.files import batch as batches
from quantgui.files.batch import Batch, Outcome, Outputs

BAR = 30  # characters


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


def record(result: Result) -> dict[str, Any]:
    """A result as --json gives it."""
    from quantgui.core.metrics import measure

    settings, measures = result.document.settings, measure(result)
    return {
        "method": settings.binarize if settings.changed("binarize") else settings.method,
        "space": settings.space,
        "colors": len(result.palette),
        "width": result.indices.shape[1],
        "height": result.indices.shape[0],
        "palette": result.swatches.hex,
        "names": list(result.names),
        "shares": measures.shares.tolist(),
        "mse": measures.mse,
        "mse_focus": measures.mse_focus,
        "mse_rest": measures.mse_rest,
        "seconds": result.seconds,
    }


def print_json(records: list[dict[str, Any]]) -> None:
    print(json.dumps(records, indent=2))


def run_batch(
    arguments: argparse.Namespace, batch: Batch, outputs: Outputs, see: Callable[[Result], None] | None = None
) -> int:
    """Run a batch and report on it. `see` gets each result. The exit status is 1 if any file failed."""
    records = []

    def report(outcome: Outcome, result: Result | None) -> None:
        if outcome.error or outcome.note:
            say(outcome.error or outcome.note)
        if result and arguments.json:
            records.append({"input": str(outcome.input), "output": str(outcome.output), **record(result)})
        if result and see:
            see(result)

    outcomes = batches.run(batch, bar, report, outputs)
    if records:
        print_json(records)
    return int(any(outcome.error for outcome in outcomes))
