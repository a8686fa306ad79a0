"""The colour spaces, by id. A new one is a file here and a line in this table."""

from quantgui.core.spaces import oklab, rgb
from quantgui.core.spaces.space import Space

SPACES: dict[str, Space] = {
    "oklab": oklab.SPACE,
    "rgb": rgb.SPACE,
}
