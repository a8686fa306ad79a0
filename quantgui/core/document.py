"""The whole job as one immutable value. A result depends on its document alone."""

from dataclasses import dataclass, replace
from typing import Any

from quantgui.core.errors import QuantguiError
from quantgui.core.mask import Mask
from quantgui.core.picture import Picture
from quantgui.core.settings import Settings


@dataclass(frozen=True)
class Document:
    picture: Picture
    mask: Mask  # 0 is neutral, 255 is full focus
    ignore: Mask  # 255 has no say in the palette
    settings: Settings

    def __post_init__(self) -> None:
        for name, mask in (("mask", self.mask), ("ignore mask", self.ignore)):
            if mask.shape != self.picture.shape:
                raise QuantguiError(
                    f"the {name} is {mask.shape[1]} x {mask.shape[0]} pixels, "
                    f"but the picture is {self.picture.width} x {self.picture.height}"
                )

    @staticmethod
    def of(picture: Picture, settings: Settings | None = None) -> "Document":
        """A document with nothing painted."""
        blank = Mask.blank(picture.shape)
        return Document(picture, blank, blank, settings or Settings())

    def edited(self, **parts: Any) -> "Document":
        """A copy with another picture, mask, ignore mask or settings."""
        return replace(self, **parts)

    def set(self, **values: Any) -> "Document":
        """A copy with some settings changed."""
        return self.edited(settings=replace(self.settings, **values))
