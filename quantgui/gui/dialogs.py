"""Asking for files and for decisions."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from quantgui.files.images import READ_SUFFIXES

if TYPE_CHECKING:
    from quantgui.gui.window import MainWindow

Kinds = Mapping[str, Iterable[str]]  # a label, and its suffixes
Button = QMessageBox.StandardButton

PICTURES: Kinds = {"Pictures": READ_SUFFIXES}


def _filters(kinds: Kinds) -> list[str]:
    return [f"{label} ({' '.join('*' + suffix for suffix in suffixes)})" for label, suffixes in kinds.items()]


def _folder(window: "MainWindow") -> Path:
    return Path(str(window.preferences.value("folder", Path.home())))


def to_open(window: "MainWindow", title: str, kinds: Kinds) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        window, title, str(_folder(window)), ";;".join([*_filters(kinds), "All files (*)"])
    )
    if name:
        window.preferences.setValue("folder", str(Path(name).parent))
    return Path(name) if name else None


def to_save(window: "MainWindow", title: str, kinds: Kinds, ending: str = "") -> tuple[Path, str] | None:
    """A path with one of the suffixes, and the label of its kind. Nothing is replaced without asking."""
    suffixes, filters = {label: tuple(some) for label, some in kinds.items()}, _filters(kinds)
    labels = list(kinds)
    suggested = _folder(window) / (Path(window.state.name).stem + ending + suffixes[labels[0]][0])
    name, chosen = QFileDialog.getSaveFileName(window, title, str(suggested), ";;".join(filters))
    if not name:
        return None
    path, picked = Path(name), labels[filters.index(chosen)] if chosen in filters else labels[0]
    window.preferences.setValue("folder", str(path.parent))
    for label in (picked, *labels):
        if path.suffix.lower() in suffixes[label]:
            return path, label
    path = path.with_name(path.name + suffixes[picked][0])  # the dialog has not asked about this name
    return (path, picked) if not path.exists() or agree(window, f"{path.name} exists. Replace it?", "Replace") else None


def agree(parent: QWidget, question: str, verb: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, "quantgui", question, Button.Ok | Button.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.button(Button.Ok).setText(verb)
    box.setDefaultButton(Button.Cancel)
    answer = box.exec()
    box.deleteLater()
    return answer == Button.Ok
