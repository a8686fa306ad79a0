"""Dithering a mapped picture, in bands of fixed height, so that the number of cores changes nothing."""

import importlib

import numpy as np

from quantgui.core.colours import pack
from quantgui.core.dithers import DITHERS
from quantgui.core.dithers.grid import grid_of
from quantgui.core.document import Document
from quantgui.core.jit import frozen, kernel, parallel, spans
from quantgui.core.progress import Tick, part
from quantgui.core.remap import Mapper
from quantgui.core.spaces import SPACES

BAND_ROWS = 128
BATCH = 1 << 22  # pixels between two chances to cancel


def dithered(source: Document, palette: np.ndarray, origin: tuple[int, int], tick: Tick) -> np.ndarray:
    """Indices. Only opaque pixels are dithered, and only among opaque entries; the rest take their nearest.

    `origin` is the column and row where a window starts, so that its pattern lies as in the whole picture.
    """
    settings, (height, width), alphas = source.settings, source.picture.shape, source.picture.alphas
    area, space, pixels = settings.dither_area, SPACES[settings.space], frozen(pack(source.picture.rgba))
    if not settings.dither_strength or (palette[:, 3] == 255).sum() < 2 or (area == "inside" and source.mask.empty):
        return Mapper(palette, space).map(pixels, tick)
    # A dither starts from each pixel's nearest entry. Where it dithers them all, it needs only the exact matches.
    if area == "everywhere" and not (alphas.clear or alphas.soft):
        plain, (factor, slots) = None, _perfect_hash(pack(palette))
    else:
        plain, tick = Mapper(palette, space).map(pixels, part(tick, 0, 0.2)), part(tick, 0.2, 1)
    module = importlib.import_module(f"{__package__}.{DITHERS[settings.dither].module}")
    work = module.prepare(settings.dither, grid_of(palette, space))
    by_mask = {"everywhere": np.ones(256), "inside": np.linspace(0, 1, 256), "outside": np.linspace(1, 0, 256)}
    strengths = (settings.dither_strength * by_mask[area]).astype(np.float32)
    out = np.empty((height, width), np.uint8)

    def band(rows: slice) -> None:
        lead = slice(max(rows.start - module.LEAD_ROWS, 0), rows.stop)
        if area == "everywhere":
            mask = np.zeros((1, width), np.uint8)  # one row stands for all
        else:
            mask = source.mask.array((0, lead.start, width, lead.stop))
        indices = np.empty(pixels[lead].shape, np.uint8) if plain is None else plain[lead].copy()
        if plain is None:
            _matches(pixels[lead].reshape(-1), factor, slots, indices.reshape(-1))
        work(pixels[lead], mask, strengths, origin[0], origin[1] + lead.start, indices)
        out[rows] = indices[rows.start - lead.start :]

    bands = spans(height, BAND_ROWS)
    for batch in spans(len(bands), max(8, BATCH // (BAND_ROWS * width))):
        tick(batch.start / len(bands))
        parallel(band, bands[batch])
    return out


def _perfect_hash(entries: np.ndarray) -> tuple[int, np.ndarray]:
    """A factor that gives each distinct entry a slot of its own, and the index in each slot. Most factors do."""
    colours, firsts = np.unique(entries, return_index=True)
    factor = 0x9E3779B1
    while len(np.unique(places := colours * np.uint32(factor) >> 16)) < len(colours):
        factor = factor * 0x2C9277B5 % 2**32
    slots = np.zeros(1 << 16, np.uint8)
    slots[places] = firsts
    return factor, slots


@kernel
def _matches(pixels: np.ndarray, factor: int, slots: np.ndarray, out: np.ndarray) -> None:
    """The entry that a pixel equals, and any entry for one that equals none."""
    for i in range(len(pixels)):
        out[i] = slots[np.uint32(pixels[i] * factor) >> 16]
