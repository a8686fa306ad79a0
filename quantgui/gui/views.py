"""The window's views. A new one is a folder and a line in this table; each is built when it is first shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from quantgui.gui.window import MainWindow


class View(NamedTuple):
    label: str
    help: str
    key: str
    build: Callable[["MainWindow"], QWidget]


def _paint(window: "MainWindow") -> QWidget:
    from quantgui.gui.paint.view import PaintView

    return PaintView(window)


def _compare(window: "MainWindow") -> QWidget:
    from quantgui.gui.compare.view import CompareView

    return CompareView(window)


def _learn(window: "MainWindow") -> QWidget:
    from quantgui.gui.learn.view import LearnView

    return LearnView(window)


VIEWS = {
    "paint": View("Paint", "Paint over what matters, and shape the palette.", "F5", _paint),
    "compare": View("Compare", "See several settings side by side.", "F6", _compare),
    "learn": View("Learn", "Watch a method learn, and take short lessons.", "F7", _learn),
}
