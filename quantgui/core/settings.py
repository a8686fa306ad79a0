"""Every setting that shapes a result."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from quantgui.core.colours import MAX_COLORS, Palette, from_hex
from quantgui.core.errors import QuantguiError
from quantgui.core.magnitudes import MAGNITUDES
from quantgui.core.methods import METHODS
from quantgui.core.parameter import Choice, Parameter, parameter
from quantgui.core.spaces import SPACES

EFFORTS = {
    "normal": Choice("Normal", "Fast, and within a few percent of the best."),
    "best": Choice("Best", "Tries many more exchanges of colours."),
}
UPDATES = {
    "sample": Choice("Every sample", "The winner's magnitude follows each sample that it wins."),
    "epoch": Choice("Every cycle", "Magnitudes hold still through a pass over the samples."),
}


def _locks(value: Any) -> Palette:
    """A palette or hex strings, as a palette with each colour once."""
    if isinstance(value, str):
        value = [value]
    if not isinstance(value, Palette):
        if not isinstance(value, Iterable):
            raise QuantguiError(f"locked must be a list of hex colours, not {value!r}")
        value = Palette([from_hex(text) for text in value])
    names: dict[tuple[int, ...], str] = {}
    for colour, name in zip(value.colors.tolist(), value.names, strict=True):
        names.setdefault(tuple(colour) if colour[3] else (0, 0, 0, 0), name)
    return Palette(list(names), tuple(names.values()))


@dataclass(frozen=True)
class Settings:
    colors: int = parameter(
        16, "Colours", "How many colours the palette has. A transparent one counts.", limits=(1, MAX_COLORS)
    )
    focus: float = parameter(
        0.7, "Focus", "The share of attention that the painted region gets, whatever its size.", limits=(0, 1)
    )
    method: str = parameter("weighted", "Method", "How the colours are chosen.", choices=METHODS)
    space: str = parameter("oklab", "Space", "How the difference of two colours is measured.", choices=SPACES)
    magnitude: str = parameter("painted", "Magnitude", "What decides where the colours go.", choices=MAGNITUDES)
    locked: Palette = parameter(
        Palette([]), "Locked", "Colours that stay exactly as they are.", "Palette", convert=_locks
    )

    # Each method lists which of these it reads.
    effort: str = parameter("normal", "Effort", "How long to search.", "Advanced", choices=EFFORTS)
    rate_start: float = parameter(
        0.7, "First rate", "How far a unit moves toward a sample as training starts.", "Advanced", limits=(0.001, 1)
    )
    rate_end: float = parameter(
        0.01, "Last rate", "How far a unit moves toward a sample as training ends.", "Advanced", limits=(0.001, 1)
    )
    cycles: int = parameter(3, "Cycles", "Passes over the samples.", "Advanced", limits=(1, 100))
    update: str = parameter("sample", "Update", "When a unit's magnitude is renewed.", "Advanced", choices=UPDATES)
    settle: bool = parameter(False, "Stop early", "Stop training once the units no longer move.", "Advanced")
    seed: int = parameter(0, "Seed", "Another seed draws other random numbers.", "Advanced", limits=(0, 2**32 - 1))

    def __post_init__(self) -> None:
        for name, declared in PARAMETERS.items():
            object.__setattr__(self, name, declared.checked(name, getattr(self, name)))
        if len(self.locked) > self.colors:
            raise QuantguiError(f"{len(self.locked)} colours are locked, but the palette has room for {self.colors}")

    def uses(self, name: str) -> bool:
        """Whether a setting has any bearing, given the method and the magnitude."""
        for table, chosen in ((METHODS, self.method), (MAGNITUDES, self.magnitude)):
            if any(name in entry.parameters for entry in table.values()):
                return name in table[chosen].parameters
        return True


PARAMETERS: dict[str, Parameter] = {field.name: field.metadata["parameter"] for field in fields(Settings)}
