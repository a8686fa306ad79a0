"""Long random walks through the window, each in a process of its own.

`python -m tests.benchmarks.stress SEED STEPS` runs one, and prints what it found.
"""

import faulthandler
import gc
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.common import Row

SEEDS, STEPS = (1, 2, 3), 2000
FAULTS = ("crashes", "hangs", "leaks", "mismatches")


def resident():
    """Megabytes in use now (Linux)."""
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def walk_once(seed, steps):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from quantgui.cli.process import tune
    from tests.gui.walk import PATIENCE, Walk

    tune()
    QApplication([]).setStyle("Fusion")
    faulthandler.enable()
    memory = []

    def watch(step):
        faulthandler.dump_traceback_later(2 * PATIENCE, exit=True)  # the UI thread itself is stuck
        if (step + 1) % (steps // 10) == 0:
            memory.append(round(resident()))

    with tempfile.TemporaryDirectory() as folder:
        walk = Walk(Path(folder), seed)
        walk.run(steps, watch)
    return {name: getattr(walk, name) for name in FAULTS} | {"memory": memory, "counts": walk.counts}


def rows():
    walks, died = [], 0
    for seed in SEEDS:
        done = subprocess.run([sys.executable, "-m", __name__, str(seed), str(STEPS)], stdout=subprocess.PIPE)
        if done.returncode:
            died += 1
        else:
            walks.append(json.loads(done.stdout))
    found = {name: [fault for walk in walks for fault in walk[name]] for name in FAULTS}
    for name, faults in found.items():
        for fault in faults:
            print(f"{name}: {fault}", file=sys.stderr)
    compared = sum(walk["counts"]["compared"] for walk in walks)
    growth = ", ".join(f"{walk['memory'][4]} to {walk['memory'][-1]}" for walk in walks)
    yield Row(f"Walks of {STEPS:,} actions that died or froze", "0", f"{died} of {len(SEEDS)}")
    yield Row("Unexpected errors", "0", str(len(found["crashes"])))
    yield Row("Work that never ended", "0", str(len(found["hangs"])))
    yield Row("Threads left after closing", "0", str(len(found["leaks"])))
    yield Row("Results shown that differ from a fresh run", "0", f"{len(found['mismatches'])} of {compared}")
    yield Row("Memory halfway and at the end, MB", "flat", growth)


if __name__ == "__main__":
    print(json.dumps(walk_once(*map(int, sys.argv[1:])), indent=1))
