"""The main window: it lays out the views, and gathers the features' commands."""

from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QSplitter, QStackedWidget, QToolBar, QToolButton, QWidget

from quantgui.gui import editing, exporting, focusing, opening, swatches, theme, viewing
from quantgui.gui.banner import Banner
from quantgui.gui.canvas.camera import Camera
from quantgui.gui.canvas.tools import TOOLS
from quantgui.gui.commands import Command, Commands
from quantgui.gui.state import State
from quantgui.gui.status import Status
from quantgui.gui.views import VIEWS
from quantgui.gui.widgets import Section
from quantgui.resource import resource

FEATURES = (editing, opening, exporting, focusing, swatches)  # each has `commands(window)`; menus keep this order
TOOL_BAR = (*(f"tool-{name}" for name in TOOLS), "", "subject", "invert", "clear")
SIZE, FRAME = QSize(1400, 880), QSize(4, 32)  # at a first start, and what the desktop adds round it


class MainWindow(QMainWindow):
    def __init__(self, preferences: QSettings) -> None:
        super().__init__()
        self.preferences = preferences
        self.setWindowIcon(QIcon(str(resource("icons", "quantgui.png"))))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # it would offer to hide the tool bars
        worn = preferences.value("theme")
        theme.apply(worn if isinstance(worn, str) and worn in theme.THEMES else "dark", self)
        state = self.state = State(self)
        self.camera = Camera(state, self)
        self.commands = Commands(self)
        self.view = "paint"
        self.views: dict[str, Any] = {}
        self._pages = QStackedWidget(self)
        self.setCentralWidget(self._pages)
        self.banner = Banner(self._pages)
        self.status = Status(state, self)
        self.setStatusBar(self.status)

        for name, view in VIEWS.items():
            show, showing = partial(self.show_view, name), partial(self._showing, name)
            self.commands.add(
                Command(f"view-{name}", "View", view.label, view.help, show, (view.key,), checked=showing)
            )
        for feature in FEATURES:
            self._add(feature.commands(self))
        self.show_view("paint")
        self._add(viewing.commands(self))
        self._add([Command("quit", "File", "Quit", "Close quantgui.", self.close, ("Ctrl+Q",), group="quit")])
        self._build_bars()

        state.told.connect(self.banner.tell)
        state.warned.connect(self.banner.warn)
        state.opened.connect(self.banner.hide)
        for signal in (state.document_changed, state.result_changed, state.attention_changed, state.toolbox.changed):
            signal.connect(self._refresh)
        state.opened.connect(self._settle_in, Qt.ConnectionType.SingleShotConnection)
        self.resize(SIZE.boundedTo(self.screen().availableSize() - FRAME))
        self.restoreGeometry(self._stored("geometry"))
        self._refresh()

    def show_view(self, name: str) -> None:
        if name not in self.views:
            view = self.views[name] = VIEWS[name].build(self)
            self._pages.addWidget(view)
            for splitter in self._splitters(view):
                splitter.restoreState(self._stored(f"layout/{splitter.objectName()}"))
            for section in view.findChildren(Section):
                section.heading.setChecked(
                    str(self.preferences.value(f"open/{name}/{section.objectName()}")).lower() == "true"
                )
        self.view = name
        self._pages.setCurrentWidget(self.views[name])
        self.views[name].setFocus()
        self.banner.raise_()
        self.commands.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if opening.can_take(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        opening.take(self, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.setValue("geometry", self.saveGeometry())
        for name, view in self.views.items():
            for splitter in self._splitters(view):
                self.preferences.setValue(f"layout/{splitter.objectName()}", splitter.saveState())
            for section in view.findChildren(Section):
                self.preferences.setValue(f"open/{name}/{section.objectName()}", section.heading.isChecked())
        self.hide()
        for worker in self.state.workers:
            worker.stop()

    def _add(self, commands: list[Command]) -> None:
        for command in commands:
            self.commands.add(command)

    def _showing(self, name: str) -> bool:
        return self.view == name

    def _stored(self, key: str) -> QByteArray:
        value = self.preferences.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    @staticmethod
    def _splitters(view: QWidget) -> list[QSplitter]:
        return [
            each for each in (view, *view.findChildren(QSplitter)) if isinstance(each, QSplitter) and each.objectName()
        ]

    def _build_bars(self) -> None:
        top = QToolBar("Main", self, movable=False, iconSize=QSize(18, 18))
        top.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tools = QToolBar("Tools", self, movable=False, iconSize=QSize(22, 22))
        views = [f"view-{name}" for name in VIEWS]
        for bar, ids in (
            (top, ("open", "export", " ", *views, " ", "fit", "actual", "", "undo", "redo")),
            (tools, TOOL_BAR),
        ):
            for id in ids:
                if id == " ":
                    gap = QWidget(bar)
                    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                    bar.addWidget(gap)
                elif id:
                    bar.addAction(self.commands[id])
                else:
                    bar.addSeparator()
        for id in views:
            top.widgetForAction(self.commands[id]).setStyleSheet("padding: 4px 14px; font-weight: 600")
        for id in ("undo", "redo"):
            self.commands[id].setIconText(id.capitalize())
        self.addToolBar(top)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, tools)
        for button in self.findChildren(QToolButton):
            if action := button.defaultAction():
                button.setAccessibleName(action.iconText())

    def _settle_in(self) -> None:
        """The picture comes first, and the chart just after."""
        QTimer.singleShot(50, self, self.views["paint"].charts.build)

    def _refresh(self) -> None:
        state = self.state
        if state.stroke:
            if self.banner.text() == opening.HINT:
                self.banner.hide()
            return
        # Qt reads [*] as the place of the modified mark, and two in a row as the text.
        self.setWindowTitle(f"{state.name.replace('[*]', '[*][*]')}[*] – quantgui" if state.name else "quantgui[*]")
        self.setWindowModified(state.modified)
        self.commands["undo"].setText(f"Undo {state.history.undoable.lower()}".strip())
        self.commands["redo"].setText(f"Redo {state.history.redoable.lower()}".strip())
        self.commands.refresh()
