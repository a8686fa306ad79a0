"""The real window on a 24 MP photograph: palettes a second, stalls of the UI thread, and memory.

It runs in a process of its own, under Xvfb where there is no display.
"""

import gc
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from tests.benchmarks.common import Row, large

STROKE = 4  # seconds
INVENTORY = [f"#{value:06x}" for value in np.random.default_rng(0).integers(0, 1 << 24, 200)]
PAINTINGS = {
    "`weighted`": ("30", {}),
    "`mscl`": ("30", {"method": "mscl"}),
    "Floyd-Steinberg": ("20", {"dither": "floyd-steinberg"}),
    "blue noise": ("20", {"dither": "blue-noise"}),
    "three locks": ("20", {"locked": ["#ffffff", "#000000", "#e30613"]}),
    "an inventory of 200": ("20", {"pick_from": INVENTORY}),
}


def on_a_screen(command):
    if os.environ.get("DISPLAY") or not shutil.which("xvfb-run"):
        return command
    return ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", *command]


def rows():
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(large(24, 1)[..., :3]).save(Path(folder) / "photo.jpg", quality=95)
        command = on_a_screen([sys.executable, "-m", "tests.benchmarks.window", folder])
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [Row(*json.loads(line)) for line in printed.splitlines()]


class Session:
    def __init__(self, folder):
        from PySide6.QtCore import QSettings, Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from quantgui.cli.process import tune
        from quantgui.gui.window import MainWindow

        self.app = QApplication(["quantgui"])
        self.app.setStyle("Fusion")
        self.window = MainWindow(QSettings(str(folder / "quantgui.ini"), QSettings.Format.IniFormat))
        self.window.resize(1400, 880)
        self.window.show()
        tune()
        gc.freeze()
        self.state, self.canvas = self.window.state, self.window.views["paint"].canvas
        self.beats, self.frames = [], []
        heart = QTimer(self.window, interval=2, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(lambda: self.beats.append(time.perf_counter()))
        heart.start()
        self.canvas.drawn.connect(self._drawn)

    def _drawn(self):
        result = self.canvas.frame and self.canvas.frame.scene.result
        self.frames.append((time.perf_counter(), result and result.palette.tobytes(), result and result.seconds))

    def run(self, step, interval=8):
        """Run the event loop, calling `step` at a mouse's rate until it returns true."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, timer = QEventLoop(), QTimer(interval=interval, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: step() and loop.quit())
        timer.start()
        loop.exec()
        timer.stop()

    def watch(self, action):
        """Do something and wait for it. Returns the longest stall and the wait for a new frame, in milliseconds."""
        began = time.perf_counter()
        self.beats, self.frames = [began], []
        action()
        self.run(lambda: not any(worker.busy for worker in self.state.workers), 20)
        return 1000 * float(np.diff(self.beats).max()), 1000 * (self.frames[0][0] - began) if self.frames else 0

    def paint(self, seconds):
        from PySide6.QtCore import QPoint, Qt
        from PySide6.QtTest import QTest

        def spot():
            along = (time.perf_counter() - began) / seconds
            return QPoint(round(width * (0.15 + 0.7 * along)), round(height * (0.5 + 0.25 * math.sin(9 * along))))

        def move():
            QTest.mouseMove(self.canvas, spot())
            return time.perf_counter() > began + seconds

        began, width, height = time.perf_counter(), self.canvas.width(), self.canvas.height()
        QTest.mousePress(self.canvas, Qt.MouseButton.LeftButton, pos=spot())
        self.run(move)
        self.rate, self.updates = (len({frame[column] for frame in self.frames}) / seconds for column in (1, 2))
        QTest.mouseRelease(self.canvas, Qt.MouseButton.LeftButton, pos=spot())


def measure(folder):
    import resource

    from quantgui.core.settings import Settings
    from quantgui.files.export import save_picture
    from quantgui.files.project import save_project
    from quantgui.gui import opening

    session = Session(folder)
    window, state = session.window, session.state
    session.watch(lambda: opening.open_path(window, folder / "photo.jpg"))
    for name, (target, settings) in PAINTINGS.items():
        for seconds in (0.3, STROKE):  # the first loads the kernels
            window.commands["clear"].trigger()
            session.watch(lambda s=settings: state.edit("", lambda document: document.edited(settings=Settings(**s))))
            stall, _ = session.watch(lambda seconds=seconds: session.paint(seconds))
        measured = f"{session.updates:.0f} ({session.rate:.0f}); {stall:.0f} ms"
        yield f"Painting with {name}: results a second (distinct palettes); longest stall", f"{target}; 50 ms", measured
    yield "Peak memory after painting", "1000 MB", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    state.edit("", lambda document: document.edited(settings=Settings()))

    def export():
        state.with_final("", lambda result, _: save_picture(folder / "out.png", result.palette, result.indices), None)

    def reopen():
        state.saved = state.document
        opening.open_path(window, folder / "photo.jpg")

    def click(*ids):
        return {id: window.commands[id].trigger for id in ids}

    actions = {
        "colours": lambda: state.set("colors", state.document.settings.colors + 8),
        **click("undo", "redo", "invert", "feather", "subject", "zoom-in", "actual", "fit"),
        **click("look-split", "look-error", "look-mask", "look-result", "view-compare", "view-learn", "view-paint"),
        "save": lambda: state.with_final(
            "", lambda result, _: save_project(folder / "work.quantgui", result.document, result.basis), None
        ),
        "export": export,
        "open": reopen,
    }
    for number in (1, 2):
        seen = {name: session.watch(action) for name, action in actions.items()}
        if number == 1:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        for column, (what, target) in enumerate((("Longest stall", "50 ms"), ("Longest wait for a new frame", ""))):
            worst = sorted(seen, key=lambda name: -seen[name][column])[:4]
            measured = ", ".join(f"{name} {seen[name][column]:.0f} ms" for name in worst)
            yield (
                f"{what} among {len(actions)} actions, {'first use' if number == 1 else 'used again'}",
                target,
                measured,
            )
    yield "Peak memory after all of those, with a second picture loading", "", f"{peak:.0f} MB"
    state.saved = state.document
    window.close()


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1])):
        print(json.dumps(row), flush=True)
