"""The pyqtgraph view of a scatter: its points, edges, labels and markers, with orbit and zoom."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from quantgui.gui import theme
from quantgui.gui.scatter.cloud import Cloud, Eye, raster
from quantgui.gui.scatter.solids import SOLIDS, Solid
from quantgui.gui.state import State
from quantgui.gui.widgets import describe

Clouds = Callable[[Solid], list[tuple[Cloud, int, int]]]  # runs on the worker; each cloud has its alpha and point size
TURNS = {Qt.Key.Key_Left: (-12, 0), Qt.Key.Key_Right: (12, 0), Qt.Key.Key_Up: (0, -12), Qt.Key.Key_Down: (0, 12)}
NO_COLOURS = np.empty((0, 4), np.uint8)


class Shot(NamedTuple):
    """One drawing of the points, with all that must agree with it."""

    image: np.ndarray
    eye: Eye
    solid: Solid
    markers: np.ndarray  # (K, 3) positions
    palette: np.ndarray


class _Drawing(pg.GraphicsObject):
    """An item drawn by a function. ScatterPlotItem renders a sprite for each new colour, too slowly for a stroke."""

    def __init__(self, view: pg.GraphicsView, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw
        view.addItem(self)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e4, 1e4)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter)


class Stage(pg.GraphicsView):
    hovered = Signal(object)  # a marker's index, or None
    clicked = Signal(object)

    def __init__(self, state: State, parent: QWidget) -> None:
        self.shot: Shot | None = None
        super().__init__(parent, background=None)
        self.eye, self.solid = Eye(), SOLIDS["rgb"]
        self.marked: tuple[int | None, ...] = ()
        self._clouds: Clouds | None = None
        self._palette = NO_COLOURS
        self._pressed: QPointF | None = None
        self._last = QPointF()
        self._worker = state.worker(self)
        _Drawing(self, self._draw_frame)
        self._points = pg.ImageItem(axisOrder="row-major")
        self.addItem(self._points)
        _Drawing(self, self._draw_markers)
        self.setMinimumSize(160, 140)
        describe(
            self, "3D scatter", "Drag or use the arrow keys to turn it, scroll to zoom, and double-click to reset."
        )

    def present(self, clouds: Clouds, palette: np.ndarray | None) -> None:
        self._clouds, self._palette = clouds, NO_COLOURS if palette is None else palette
        self.redraw()

    def redraw(self) -> None:
        clouds, palette, eye, solid, ratio = self._clouds, self._palette, self.eye, self.solid, self.devicePixelRatioF()
        if not (clouds and self.isVisible()):
            return
        width, height = round(self.width() * ratio), round(self.height() * ratio)

        def shoot(_: object) -> Shot:
            layers = [(cloud, alpha, round(size * ratio)) for cloud, alpha, size in clouds(solid)]
            return Shot(raster(layers, eye, width, height), eye, solid, solid.place(palette[:, :3] / 255), palette)

        self._worker.submit(shoot, self._show)

    def project(self, positions: np.ndarray) -> np.ndarray:
        """Positions (..., 3) as x, y and depth in the view, as it now shows."""
        matrix = (self.shot.eye if self.shot else self.eye).matrix(self.width(), self.height())
        return positions @ matrix[:, :3].T + matrix[:, 3]

    def _show(self, shot: Shot) -> None:
        self.shot = shot
        self._points.setImage(shot.image, autoLevels=False)
        self._points.setRect(QRectF(0, 0, self.width(), self.height()))
        self.viewport().update()

    def _draw_frame(self, painter: QPainter) -> None:
        colours, solid = theme.current(), self.shot.solid if self.shot else self.solid
        painter.fillRect(self.rect(), QColor(colours.ground))
        painter.setPen(QPen(QColor(128, 128, 128, 130), 1))
        painter.drawLines([QLineF(*ends[:, :2].ravel()) for ends in self.project(solid.edges)])
        for text, (position, colour) in solid.marks.items():
            x, y, _ = self.project(position * 1.04)
            outward = np.array([x - self.width() / 2, y - self.height() / 2])
            x, y = (x, y) + outward / max(float(np.hypot(*outward)), 1) * (3 + 3 * len(text), 6)
            painter.setPen(QColor(colour or colours.dim))
            painter.drawText(QRectF(x - 40, y - 15, 80, 30), Qt.AlignmentFlag.AlignCenter, text)

    def _draw_markers(self, painter: QPainter) -> None:
        if not self.shot:
            return
        spots, palette = self.project(self.shot.markers), self.shot.palette.tolist()
        radius = 6.0 if len(palette) <= 32 else 4.5 if len(palette) <= 96 else 3.0
        for index in sorted(range(len(spots)), key=lambda index: (index in self.marked, -spots[index, 2])):
            if palette[index][3]:
                marked = index in self.marked
                painter.setPen(
                    QPen(QColor(theme.current().accent), 2.5) if marked else QPen(QColor("white"), radius / 4)
                )
                painter.setBrush(QColor(*palette[index][:3]))
                painter.drawEllipse(QPointF(*spots[index, :2]), radius + 3 * marked, radius + 3 * marked)

    def marker_at(self, spot: QPointF) -> int | None:
        if not (self.shot and len(self.shot.markers)):
            return None
        gaps = np.hypot(*(self.project(self.shot.markers)[:, :2] - (spot.x(), spot.y())).T)
        gaps[self.shot.palette[:, 3] == 0] = np.inf
        return int(gaps.argmin()) if gaps.min() < 9 else None

    def orbit(self, across: float, down: float) -> None:
        self.eye = self.eye._replace(
            turn=self.eye.turn - across / 90, tilt=min(max(self.eye.tilt + down / 90, -1.55), 1.55)
        )
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            self.hovered.emit(self.marker_at(event.position()))
        else:
            self.orbit(event.position().x() - self._last.x(), event.position().y() - self._last.y())
            self._last = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and (event.position() - self._pressed).manhattanLength() < 4:
            self.clicked.emit(self.marker_at(event.position()))
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.eye = Eye()
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in TURNS:
            self.orbit(*TURNS[Qt.Key(event.key())])
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._zoom(1 if event.key() == Qt.Key.Key_PageUp else -1)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.shot:
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def _zoom(self, notches: float) -> None:
        self.eye = self.eye._replace(zoom=min(max(self.eye.zoom * 1.15**notches, 0.5), 8))
        self.redraw()
