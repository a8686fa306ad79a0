"""The magnitudes, by id. A new one is a file here and a line in this table."""

from quantgui.core.magnitudes import painted
from quantgui.core.magnitudes.magnitude import Magnitude

MAGNITUDES: dict[str, Magnitude] = {
    "painted": painted.MAGNITUDE,
}
