"""The order of a palette's entries."""

import numpy as np

from quantgui.core.colours import pack
from quantgui.core.spaces import SPACES


def by_lightness(palette: np.ndarray) -> np.ndarray:
    """The permutation that puts the clear entry first, and the rest from dark to light."""
    colours = pack(palette)
    return np.lexsort((colours, SPACES["oklab"].features(colours)[0], palette[:, 3] > 0))


def like(palette: np.ndarray, before: np.ndarray) -> np.ndarray:
    """The permutation that puts each entry where the one most like it stood `before`, closest pairs first."""
    new, old = (SPACES["oklab"].features(pack(colours), soft=True).T for colours in (palette, before))
    gaps = ((old[:, None] - new) ** 2).sum(axis=2)
    places = np.arange(len(new)) + len(old)  # any left over go last
    for _ in range(min(gaps.shape)):
        place, entry = divmod(int(gaps.argmin()), len(new))
        places[entry] = place
        gaps[place] = gaps[:, entry] = np.inf
    return np.argsort(places)
