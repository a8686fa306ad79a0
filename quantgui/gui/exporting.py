"""Getting the result out. An export waits for the final result of the present document."""

from typing import TYPE_CHECKING

from quantgui.core.result import Result
from quantgui.files.export import FORMATS, save_picture
from quantgui.gui import dialogs
from quantgui.gui.commands import Command

if TYPE_CHECKING:
    from quantgui.gui.window import MainWindow


def commands(window: "MainWindow") -> list[Command]:
    state = window.state

    def export() -> None:
        kinds = {kind.label: kind.suffixes for kind in FORMATS}
        if chosen := dialogs.to_save(window, "Export the picture", kinds, "-quantized"):
            path = chosen[0]

            def write(result: Result, _: object) -> None:
                save_picture(path, result.palette, result.indices, result.document.settings.scale)

            state.with_final("Exporting", write, lambda _: state.told.emit(f"Exported {path.name}"))

    return [
        Command(
            "export",
            "File",
            "Export…",
            "Write the result as an indexed picture.",
            export,
            ("Ctrl+E",),
            "export-variant",
            group="export",
        )
    ]
