"""What a front end needs for magnitudes: checking an expression, its help, and the active map as a picture."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from quantgui.core.colours import VISIBLE
from quantgui.core.draw import Draw, draw
from quantgui.core.jit import parallel, spans
from quantgui.core.magnitudes import MAGNITUDES, magnitude_of
from quantgui.core.magnitudes.expression import valid
from quantgui.core.magnitudes.language import DEFAULT, FUNCTIONS, parse
from quantgui.core.magnitudes.variables import VARIABLES
from quantgui.core.mask import Box, Mask

if TYPE_CHECKING:
    from quantgui.core.document import Document
    from quantgui.core.result import Window

__all__ = ["DEFAULT", "EXAMPLES", "FUNCTIONS", "VARIABLES", "checked", "magnitude_map", "magnitude_mask"]

EXAMPLES = {
    "Painted, or salient and central": DEFAULT,
    "Vivid colours": "chroma ^ 2",
    "Shadows": "(1 - lightness) ^ 3",
    "Smooth areas, against banding": "exp(-40 * edge)",
    "Warm hues": "chroma * (hue < 0.15 or hue > 0.95)",
    "A spotlight": "1 - smoothstep(0.1, 0.3, hypot(x - 0.5, y - 0.4))",
    "Edges inside the painted region": "mask * (0.05 + edge)",
    "Equal use of every colour (MSCL)": "wins",
    "Even spread, leaning to the centre (MSCL)": "error * (1 - distance)",
}

_CHUNK = 1 << 16  # pixels worked out at once
_PEAK_PIXELS = 1 << 15  # drawn to find a map's peak


def checked(value: Any) -> str | Callable[..., Any]:
    """An expression in its stored form, or an error that says what is wrong and where.

    A callable's parameters are named after variables. It is given arrays, and returns one.
    """
    tree = parse(value)
    if callable(value):
        return value
    if not tree.names:
        valid(tree, {})
    return " ".join(value.split())


def magnitude_map(document: "Document", window: "Window") -> np.ndarray | None:
    """The active map over a window, as uint8 (h, w), or None where the magnitude belongs to units alone."""
    return _map(document, *window)


def magnitude_mask(document: "Document") -> Mask:
    """The active map as a mask to paint on. Where there is no map, it is the mask as it stands."""
    values = None if document.settings.magnitude == "painted" else _map(document, _whole(document), 1)
    return document.mask if values is None else Mask.of(values)


def _whole(document: "Document") -> Box:
    return 0, 0, document.picture.width, document.picture.height


def _map(document: "Document", box: Box, step: int) -> np.ndarray | None:
    picture, magnitude = document.picture, magnitude_of(document.settings)
    if (read := magnitude.map) is None:
        return None
    out = document.mask.array(box, step)
    if magnitude is MAGNITUDES["painted"]:
        return out
    blank = Mask.blank(picture.shape)
    spread = draw(picture, document.mask if magnitude.reads_mask else blank, blank, _PEAK_PIXELS)
    if not len(spread.colours):
        return np.zeros_like(out)
    peak = float(read(document, spread).max())  # on this thread, so that what the picture remembers is found once
    scale, flat = 255 / (peak if magnitude.relative and peak else 1), out.reshape(-1)

    def fill(span: slice) -> None:
        rows, columns = np.divmod(np.arange(span.start, span.stop), out.shape[1])
        positions = (box[1] + rows * step) * picture.width + box[0] + columns * step
        drawn = Draw(positions, picture.pixels.take(positions), np.ones(len(rows), np.float32), flat[span].copy())
        visible = drawn.colours >= VISIBLE
        flat[span] = 0
        if visible.any():
            flat[span][visible] = np.rint(read(document, drawn.where(visible)) * np.float64(scale)).clip(0, 255)

    parallel(fill, spans(len(flat), _CHUNK))
    return out
