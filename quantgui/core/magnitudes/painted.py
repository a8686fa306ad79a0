"""The painted mask."""

from typing import TYPE_CHECKING

import numpy as np

from quantgui.core.magnitudes.magnitude import Magnitude

if TYPE_CHECKING:
    from quantgui.core.document import Document
    from quantgui.core.draw import Draw


def _map(document: "Document", drawn: "Draw") -> np.ndarray:
    return drawn.mask / np.float32(255)


MAGNITUDE = Magnitude("Painted", "Colours go where you paint.", _map, reads_mask=True)
