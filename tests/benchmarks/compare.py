"""The Compare view in the real window: how soon it fills in, and how long it holds the UI thread."""

import gc
import os
import tempfile
import time
from pathlib import Path

from tests.benchmarks.common import Row, large

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEventLoop, QPoint, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from quantgui.cli.process import tune
from quantgui.core.document import Document
from quantgui.core.picture import Picture
from quantgui.gui.window import MainWindow


def watch(act, done):
    """Act, and run the event loop until done. Gives the seconds, and the longest turn by clock and by CPU time."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    marks = [(time.perf_counter(), time.thread_time())]

    def turn():
        marks.append((time.perf_counter(), time.thread_time()))
        if len(marks) > 3 and done():
            loop.quit()

    timer.timeout.connect(turn)
    timer.start()
    act()
    loop.exec()
    turns = [max(marks[i][kind] - marks[i - 1][kind] for i in range(1, len(marks))) for kind in (0, 1)]
    return marks[-1][0] - marks[0][0], *turns


def rows():
    application = QApplication.instance() or QApplication([])
    application.setStyle("Fusion")
    tune()
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(QSettings(str(Path(folder, "quantgui.ini")), QSettings.Format.IniFormat))
        window.resize(1280, 720)
        window.show()
        gc.freeze()
        try:
            yield from _rows(window)
        finally:
            window.state.saved = window.state.document
            window.close()


def _rows(window):
    state, small, big = window.state, Picture(large(2)), Picture(large(24))

    def idle():
        return not any(worker.busy for worker in state.workers)

    def filled():
        frames = [cell.canvas.frame and cell.canvas.frame.scene.result for cell in view.grid.cells]
        return view.built and board.filled and all(p.shown is f for p, f in zip(board.panes, frames, strict=False))

    def held(name, outcome):
        return Row(
            f"UI thread held on 24 MP: {name}", "50 ms", f"{outcome[1] * 1e3:.0f} ms ({outcome[2] * 1e3:.0f} of CPU)"
        )

    watch(lambda: state.open(Document.of(big), "large"), idle)
    ends = time.perf_counter() + 0.5  # the Paint view's chart is built just after
    watch(lambda: None, lambda: time.perf_counter() > ends and idle())
    opening = watch(lambda: window.show_view("compare"), lambda: window.views["compare"].built)
    yield held("first showing the view", opening)
    view = window.views["compare"]
    board = view.board
    watch(lambda: state.open(Document.of(small), "small"), idle)
    times = []
    for _ in range(3):
        times.append(watch(lambda: board.use_preset("methods"), filled)[0])
        watch(lambda: None, idle)
    yield Row("Six default panes on 2 MP fill in", "1 s", f"{min(times):.2f} s")
    yield Row(
        "The same, with the table over five seeds and a plot",
        "",
        f"{watch(lambda: board.use_preset('methods'), idle)[0]:.1f} s",
    )

    yield held("opening", watch(lambda: state.open(Document.of(big), "large"), filled))
    canvas, drawn, spots = view.grid.cells[0].canvas, [set() for _ in board.panes], iter(range(10**6))

    def move():
        spot = next(spots)
        QTest.mouseMove(canvas, QPoint(60 + spot % 180, 50 + spot // 3 % 60))
        for seen, cell in zip(drawn, view.grid.cells, strict=False):
            seen.add(cell.canvas.frame.scene.result.seconds)

    hand, ends = QTimer(interval=16), time.perf_counter() + 3
    hand.timeout.connect(move)
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(60, 50))
    stroke = watch(hand.start, lambda: time.perf_counter() > ends)
    hand.stop()
    yield held("painting", stroke)
    yield Row(
        "Painting on 24 MP: updates a second of the slowest of six panes", "", f"{min(map(len, drawn)) / stroke[0]:.0f}"
    )
    release = watch(lambda: QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton), filled)
    yield Row("Six panes on 24 MP fill in after a stroke", "", f"{release[0]:.1f} s")
    yield held("nine panes", watch(lambda: board.use_preset("spaces"), filled))
    yield held("measuring them", watch(lambda: None, idle))
    modes = [watch(lambda name=name: view.show_mode(name), idle) for name in ("errors", "split", "difference", "grid")]
    yield held("changing the way of looking", [max(each) for each in zip(*modes, strict=True)])
