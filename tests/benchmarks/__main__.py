"""Prints the benchmarks' tables in Markdown: all of them, or those named as arguments."""

import importlib
import sys

from tests.benchmarks.common import DATA

NAMES = ("speed", "error", "look")  # each is a module here with a `rows()`

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"there is no benchmark {unknown.pop()!r}; choose from {', '.join(NAMES)}")
if not DATA.is_dir():
    sys.exit("the benchmarks need the public test data in ../shared/data")
for name in sys.argv[1:] or NAMES:
    print(f"\n### {name}\n\n| Measure | Target | Measured |\n| --- | --- | --- |")
    for row in importlib.import_module(f"tests.benchmarks.{name}").rows():
        print("| " + " | ".join(row) + " |", flush=True)
