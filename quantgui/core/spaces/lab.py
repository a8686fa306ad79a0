"""CIE 1976 L*a*b*."""

from quantgui.core.spaces.cie import lab
from quantgui.core.spaces.space import Space

SPACE = Space("CIELAB", "The classic perceptual space. It favours hue over shading.", 3, lab)
