"""The painted mask."""

from quantgui.core.magnitudes import variables
from quantgui.core.magnitudes.magnitude import Magnitude

MAGNITUDE = Magnitude("Painted", "Colours go where you paint.", variables.mask, reads_mask=True)
