"""The one pipeline: a document goes in, a palette is chosen, and the pixels are mapped to it."""

import time
from dataclasses import replace

import numpy as np

from quantgui.core import order
from quantgui.core.choose import Watcher, choose
from quantgui.core.colours import pack, unpack
from quantgui.core.document import Document
from quantgui.core.mask import Box, Mask
from quantgui.core.picture import Picture
from quantgui.core.progress import Tick, part, quiet
from quantgui.core.remap import Mapper
from quantgui.core.result import Result, Window
from quantgui.core.spaces import SPACES


def run(document: Document, tick: Tick = quiet, watch: Watcher | None = None) -> Result:
    """The final result. `watch` sees each step of the method's real run."""
    began = time.perf_counter()
    palette = choose(document, part(tick, 0, 0.7), watch=watch)
    return _result(document, palette[order.by_lightness(palette)], None, part(tick, 0.7, 1), began)


def preview(document: Document, before: Result, window: Window, tick: Tick = quiet) -> Result:
    """A quick result for a stroke in progress. Its palette stays near the one `before`, and keeps its order."""
    began = time.perf_counter()
    palette = choose(document, tick, before.basis)
    return _result(document, palette[order.like(palette, before.basis)], window, tick, began)


def seen(result: Result, window: Window) -> Result:
    """The same palette, mapped over another window on the picture."""
    return replace(_result(result.document, result.basis, window, quiet, 0), seconds=result.seconds)


def _result(document: Document, palette: np.ndarray, window: Window | None, tick: Tick, began: float) -> Result:
    source, box = _through(document, window)
    indices = Mapper(palette, SPACES[document.settings.space]).map(pack(source.picture.rgba), tick)
    locked = document.settings.locked
    named = dict(zip(pack(locked.colors).tolist(), locked.names, strict=True))
    names = tuple(named.get(colour, "") for colour in pack(palette).tolist())
    return Result(palette, indices, names, document, source, box, palette, time.perf_counter() - began)


def _through(document: Document, window: Window | None) -> tuple[Document, Box]:
    """The document as a window shows it, and the box that its pixels cover."""
    picture = document.picture
    if window is None:
        return document, (0, 0, picture.width, picture.height)
    (left, top, right, bottom), step = window
    small = Picture(unpack(pack(picture.rgba)[top:bottom:step, left:right:step]))
    source = Document(small, Mask.of(document.mask.array(*window)), Mask.blank(small.shape), document.settings)
    return source, (left, top, left + small.width * step, top + small.height * step)
