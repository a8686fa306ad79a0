"""The scatter that follows the document: painted colours stand out, and the markers are the swatches."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QToolButton, QWidget

from quantgui.core.document import Document
from quantgui.gui.scatter import cloud
from quantgui.gui.scatter.solids import SOLIDS, Solid
from quantgui.gui.scatter.stage import Stage
from quantgui.gui.state import State
from quantgui.gui.widgets import describe, stack

POINTS = 30_000


def _clouds(document: Document, solid: Solid) -> list[tuple[cloud.Cloud, int, int]]:
    spread = cloud.spread(document, solid, POINTS)
    size = 1 if len(spread.colours) > 5000 else 2
    if document.mask.empty:
        return [(spread, 255, size)]
    return [(spread, cloud.FAINT, size), (cloud.painted(document, solid), 255, size + 1)]


class LiveScatter(QWidget):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.stage = Stage(state, self)
        stack(self, self.stage)
        corner, group = QHBoxLayout(), QButtonGroup(self)
        over = stack(self.stage)
        over.setContentsMargins(6, 6, 6, 6)
        over.addLayout(corner)
        over.addStretch()
        self.switches: dict[str, QToolButton] = {}
        for name, solid in SOLIDS.items():
            switch = self.switches[name] = QToolButton(self.stage, text=solid.label, checkable=True)
            switch.setChecked(solid is self.stage.solid)
            switch.setStyleSheet("padding: 1px 2px")
            describe(switch, solid.label, solid.help)
            switch.clicked.connect(partial(self._switch, solid))
            group.addButton(switch)
            corner.addWidget(switch)
        corner.addStretch()
        self.stage.hovered.connect(lambda index: state.attend(highlighted=self._entry(index)))
        self.stage.clicked.connect(lambda index: state.attend(selected=self._entry(index)))
        state.result_changed.connect(self._follow)
        state.attention_changed.connect(self._mark)
        self._follow()

    def _entry(self, marker: int | None) -> int | None:
        """The markers may be a frame behind the palette."""
        result = self._state.result
        return marker if result and marker is not None and marker < len(result.palette) else None

    def _switch(self, solid: Solid, _checked: bool = False) -> None:
        self.stage.solid = solid
        self.stage.redraw()

    def _follow(self) -> None:
        if result := self._state.result:
            self.stage.present(partial(_clouds, result.document), result.palette)
        self._mark()

    def _mark(self) -> None:
        state = self._state
        marked = state.selected, state.highlighted, state.pointed and state.entry_at(*state.pointed)
        if marked != self.stage.marked:
            self.stage.marked = marked
            self.stage.viewport().update()
