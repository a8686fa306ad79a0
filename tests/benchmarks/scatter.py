"""The Learn view in a real 1920x1080 window: frames a second as the scatter turns, and stalls on a large picture."""

import gc
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.common import Row, large

SECONDS = 2


def rows():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from quantgui.cli.process import tune
    from quantgui.core.document import Document
    from quantgui.core.picture import Picture
    from quantgui.core.settings import Settings
    from quantgui.gui.scatter.loops import Loop
    from quantgui.gui.window import MainWindow

    def run(done, each=lambda: None):
        """Run the event loop until `done()`. Gives its longest silence: by the clock, and in its own CPU time."""
        loop, timer, times = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer), []

        def beat():
            times.append((time.perf_counter(), time.thread_time()))
            loop.quit() if done() else each()

        timer.timeout.connect(beat)
        timer.start()
        times.append((time.perf_counter(), time.thread_time()))
        loop.exec()
        timer.stop()
        return np.diff(times, axis=0).max(axis=0)

    def idle():
        return not any(worker.busy for worker in state.workers)

    def turning():
        """New drawings that were painted: a second, and a second of CPU time on all threads."""
        painted, began, spent = [], time.perf_counter(), time.process_time()

        def turn():
            if not painted or stage.shot.eye != painted[-1]:
                stage.viewport().repaint()
                painted.append(stage.shot.eye)
                stage.orbit(2, 0)

        run(lambda: time.perf_counter() > began + SECONDS, turn)
        return len(painted) / np.array([time.perf_counter() - began, time.process_time() - spent])

    def session():
        state.set("seed", state.document.settings.seed + 1)
        yield run(lambda: view.player.training and idle())
        view.player.speed = 4
        view.player.toggle()
        yield run(lambda: not view.player.playing)
        size = stage.shot.size
        view.scatter.select((Loop(((0, 0), (size[0], 0), size), stage.eye, stage.solid, size),))
        yield run(idle)
        view.scatter.to_mask()
        yield run(idle)
        state.undo()
        yield run(idle)

    app = QApplication.instance() or QApplication([])
    tune()
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(QSettings(str(Path(folder) / "quantgui.ini"), QSettings.Format.IniFormat))
        state = window.state
        window.resize(1920, 1080)
        window.show()
        window.show_view("learn")
        view = window.views["learn"]
        stage = view.scatter.stage
        state.open(Document.of(Picture(large(24)), Settings(method="mscl")), "large")
        gc.freeze()
        run(lambda: view.player.training and idle())
        points = len(stage.shot.layers[0][0].pixels)
        for name, step in (("at the result", view.player.last), ("with trails and a competition", 60)):
            view.player.seek(step)
            run(idle)
            rate, by_cpu = np.max([turning() for _ in range(3)], axis=0)
            yield Row(
                f"Turning {points:,} points, {name}", "30 frames a second", f"{rate:.0f} ({by_cpu:.0f} by CPU time)"
            )
        stall, by_cpu = np.min([np.max(list(session()), axis=0) for _ in range(3)], axis=0) * 1000
        yield Row(
            "Longest stall on 24 MP: record, play, select, mask, undo",
            "50 ms",
            f"{stall:.0f} ms ({by_cpu:.0f} by CPU time)",
        )
        state.saved = state.document
        window.close()
        app.processEvents()
