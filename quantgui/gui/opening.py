"""Getting a picture into the window: by dialog, drop, paste or the recent list."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColorSpace, QImage, QKeySequence
from PySide6.QtWidgets import QApplication

from quantgui.core.document import Document
from quantgui.core.picture import Picture
from quantgui.core.settings import Settings
from quantgui.files.images import decode_image, load_image
from quantgui.gui import dialogs
from quantgui.gui.commands import Command
from quantgui.resource import resource

if TYPE_CHECKING:
    from quantgui.gui.window import MainWindow

Keys = QKeySequence.StandardKey
RECENT = 10
SAMPLE = Settings(colors=8)
HINT = "Paint over the kingfisher, and watch the palette find its colours."


def open_sample(window: "MainWindow") -> None:
    path = resource("samples", "kingfisher.png")
    _open(window, lambda: load_image(path), path.name, settings=SAMPLE, then=lambda: window.banner.hint(HINT))


def open_document(
    window: "MainWindow", make: Callable[[], Document], name: str, then: Callable[[], object] | None = None
) -> None:
    """Ask about unsaved work, run `make` off the UI thread, show its document, and then call `then`."""
    state = window.state

    def show(document: Document) -> None:
        state.open(document, name)
        if then:
            then()

    if not state.modified or dialogs.agree(window, f"Discard your changes to {state.name}?", "Discard"):
        state.chores.submit(lambda _: make(), show, "Opening", keep=True)


def open_path(window: "MainWindow", path: Path) -> None:
    def remember() -> None:
        name = str(path.absolute())
        window.preferences.setValue("recent", [name, *(each for each in _recent(window) if each != name)][:RECENT])

    _open(window, lambda: load_image(path), path.name, path, then=remember)


def can_take(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


def take(window: "MainWindow", data: QMimeData) -> None:
    """Open what was dropped or pasted."""
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        open_path(window, Path(files[0]))
    elif encoded := bytes(data.data("image/png").data()):
        _open(window, lambda: decode_image(encoded, "the pasted picture"), "Pasted")
    elif data.hasImage() and not (image := QImage(data.imageData())).isNull():
        _open(window, lambda: _pixels(image), "Pasted")
    else:
        window.state.warned.emit("There is no picture on the clipboard.")


def _pixels(image: QImage) -> np.ndarray:
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).copy()


def _open(
    window: "MainWindow",
    read: Callable[[], np.ndarray],
    name: str,
    path: Path | None = None,
    settings: Settings | None = None,
    then: Callable[[], object] | None = None,
) -> None:
    """The settings carry over from the last picture, unless they are the sample's."""
    state = window.state

    def show(picture: Picture) -> None:
        carried = state.document.settings
        state.open(Document.of(picture, settings or (None if carried is SAMPLE else carried)), name, path)
        if then:
            then()

    state.chores.submit(lambda _: Picture(read()), show, "Opening", keep=True)


def _recent(window: "MainWindow") -> list[str]:
    stored = window.preferences.value("recent", [])
    return [each for each in (stored if isinstance(stored, list) else [stored]) if isinstance(each, str) and each]


def commands(window: "MainWindow") -> list[Command]:
    def ask() -> None:
        if path := dialogs.to_open(window, "Open a picture", dialogs.PICTURES):
            open_path(window, path)

    def list_recent() -> None:
        recent.clear()
        for name in _recent(window):
            recent.addAction(
                Path(name).name.replace("&", "&&"), lambda name=name: open_path(window, Path(name))
            ).setStatusTip(name)
        if recent.isEmpty():
            recent.addAction("Nothing yet").setEnabled(False)

    window.commands.add(Command("open", "File", "Open…", "Open a picture.", ask, (Keys.Open,), "folder-open-outline"))
    recent = window.commands.menu("File/Open recent")
    recent.aboutToShow.connect(list_recent)
    return [
        Command("sample", "File", "Open the sample", "Open the kingfisher.", lambda: open_sample(window)),
        Command(
            "paste", "Edit", "Paste picture", "Open the picture on the clipboard.",
            lambda: take(window, QApplication.clipboard().mimeData() or QMimeData()), (Keys.Paste,), "content-paste", group="clipboard",
        ),
    ]  # fmt: skip
