"""The methods, by id. A new one is a file here and a line in this table."""

from quantgui.core.methods import mscl, weighted
from quantgui.core.methods.method import Method

METHODS: dict[str, Method] = {
    "weighted": weighted.METHOD,
    "mscl": mscl.METHOD,
}
