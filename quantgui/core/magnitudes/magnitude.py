"""What a magnitude declares: where colours should go, as a map over pixels, a property of a unit, or both."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from quantgui.core.document import Document
    from quantgui.core.draw import Draw


class Unit(IntEnum):
    """What training knows of each unit: the rows of its statistics."""

    VALUE = 0  # the mean of the map over the samples that it won
    ERROR = 1  # their mean distance from it
    WINS = 2
    AWAY = 3  # its distance from the picture's mean colour


Rule = Unit | Callable[[np.ndarray], np.ndarray]  # one statistic, or a function from all of them to magnitudes


@dataclass(frozen=True)
class Magnitude:
    label: str
    help: str
    map: "Callable[[Document, Draw], np.ndarray] | None"  # float32 in 0..1 at the drawn pixels
    rule: Rule = Unit.VALUE
    reads_mask: bool = False
    parameters: tuple[str, ...] = ()  # the settings that it reads


def weights(values: np.ndarray, areas: np.ndarray, focus: float) -> np.ndarray:
    """Sample weights for a map: `focus` is the share that goes by the map, whatever the size of its region."""
    peak = float(values.max())
    if peak <= 0 or focus == 0:
        return areas
    share = min(focus * peak, 1 - 1e-6)  # never quite all, so that spare colours still go somewhere useful
    mean = float((values * areas).sum() / areas.sum())
    return areas * (np.float32(1 - share) + values * np.float32(share / mean))
