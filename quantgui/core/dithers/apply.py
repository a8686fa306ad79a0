"""Dithering a mapped picture, in bands of fixed height, so that the number of cores changes nothing."""

import importlib

import numpy as np

from quantgui.core.colours import pack
from quantgui.core.dithers import DITHERS
from quantgui.core.dithers.grid import grid_of
from quantgui.core.document import Document
from quantgui.core.jit import frozen, parallel, spans
from quantgui.core.progress import Tick
from quantgui.core.spaces import SPACES

BAND_ROWS = 192
BATCH = 1 << 22  # pixels between two chances to cancel


def dithered(
    source: Document, palette: np.ndarray, plain: np.ndarray, origin: tuple[int, int], tick: Tick
) -> np.ndarray:
    """Indices, from the undithered ones. Only opaque pixels change, and only to opaque entries.

    `origin` is the column and row where a window starts, so that its pattern lies as in the whole picture.
    """
    settings, (height, width) = source.settings, plain.shape
    area = settings.dither_area
    if not settings.dither_strength or (palette[:, 3] == 255).sum() < 2 or (area == "inside" and source.mask.empty):
        return plain
    module = importlib.import_module(f"{__package__}.{DITHERS[settings.dither].module}")
    work = module.prepare(settings.dither, grid_of(palette, SPACES[settings.space]))
    by_mask = {"everywhere": np.ones(256), "inside": np.linspace(0, 1, 256), "outside": np.linspace(1, 0, 256)}
    strengths = (settings.dither_strength * by_mask[area]).astype(np.float32)
    pixels, out = frozen(pack(source.picture.rgba)), np.empty_like(plain)

    def band(rows: slice) -> None:
        lead = slice(max(rows.start - module.LEAD_ROWS, 0), rows.stop)
        if area == "everywhere":
            mask = np.zeros((1, width), np.uint8)  # one row stands for all
        else:
            mask = source.mask.array((0, lead.start, width, lead.stop))
        indices = plain[lead].copy()
        work(pixels[lead], mask, strengths, origin[0], origin[1] + lead.start, indices)
        out[rows] = indices[rows.start - lead.start :]

    bands = spans(height, BAND_ROWS)
    for batch in spans(len(bands), max(8, BATCH // (BAND_ROWS * width))):
        tick(batch.start / len(bands))
        parallel(band, bands[batch])
    return out
