"""Paint over what matters in a picture, and the palette spends its colours there."""

from quantgui import rgbwk
from quantgui.api import Result, binarize, error_curve, load_palette, quantize, save_palette, shared_palette
from quantgui.core.colours import Palette
from quantgui.core.errors import QuantguiError
from quantgui.files.images import load_image

__all__ = [
    "Palette",
    "QuantguiError",
    "Result",
    "binarize",
    "error_curve",
    "load_image",
    "load_palette",
    "quantize",
    "rgbwk",
    "save_palette",
    "shared_palette",
]
