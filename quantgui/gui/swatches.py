"""The Palette menu, and what the strip and the eyedropper do to swatches."""

from typing import TYPE_CHECKING

from quantgui.gui.commands import Command

if TYPE_CHECKING:
    pass


def locked(state):
    return [False] * len(state.result.palette)


def commands(window):
    return [Command(n, "Palette", n, "", print) for n in ("edit-swatch", "load-palette", "load-pick_from")]
