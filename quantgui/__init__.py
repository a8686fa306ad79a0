"""Paint over what matters in a picture, and the palette spends its colours there."""

from quantgui.api import Result, quantize
from quantgui.core import rgbwk
from quantgui.core.errors import QuantguiError
from quantgui.files.images import load_image

__all__ = ["QuantguiError", "Result", "load_image", "quantize", "rgbwk"]
