"""The Python interface."""

import os
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from PIL import Image

from quantgui.core import pipeline
from quantgui.core.document import Document
from quantgui.core.errors import QuantguiError
from quantgui.core.mask import Mask
from quantgui.core.picture import Picture
from quantgui.core.result import Result as BareResult
from quantgui.core.settings import PARAMETERS, Settings
from quantgui.files.disk import FilePath
from quantgui.files.export import save_picture
from quantgui.files.images import from_pil, load_image, load_mask

Source = FilePath | Image.Image | np.ndarray


@dataclass(frozen=True, eq=False)
class Result(BareResult):
    """`palette` is uint8 (K, 4) RGBA, and `indices` is uint8 (H, W)."""

    def save(self, path: FilePath, scale: int = 1, flatten: bool = False) -> None:
        """Write an indexed picture in the format that the suffix names, `scale` times enlarged.

        A format that cannot hold the palette's alpha is refused, unless `flatten` accepts the loss.
        """
        save_picture(path, self.palette, self.indices, scale, flatten=flatten)


def quantize(
    image: Source,
    colors: int = 16,
    method: str = "weighted",
    space: str = "oklab",
    magnitude: str = "painted",
    mask: Source | None = None,
    ignore: Source | None = None,
    **settings: Any,
) -> Result:
    """Reduce a picture to a palette that spends its colours where `mask` is bright.

    `image` is a path, a PIL image, or uint8 (H, W), (H, W, 3) or (H, W, 4). `mask` and `ignore` are uint8 (H, W), or
    paths. The other settings, such as `focus`, `effort` and `seed`, are listed in docs/reference.md.
    """
    if unknown := sorted(settings.keys() - PARAMETERS.keys()):
        raise QuantguiError(f"there is no setting {unknown[0]!r}; the settings are {', '.join(PARAMETERS)}")
    chosen = Settings(colors=colors, method=method, space=space, magnitude=magnitude, **settings)
    picture = _picture(image)
    result = pipeline.run(Document(picture, _mask(mask, picture), _mask(ignore, picture), chosen))
    return Result(*(getattr(result, field.name) for field in fields(result)))


def _picture(image: Source) -> Picture:
    if isinstance(image, str | os.PathLike):
        return Picture(load_image(image))
    if isinstance(image, Image.Image):
        return Picture(from_pil(image))
    if isinstance(image, np.ndarray):
        return Picture(image)
    raise QuantguiError(f"a picture is a path, a PIL image or a uint8 array, not {type(image).__name__}")


def _mask(mask: Source | None, picture: Picture) -> Mask:
    if mask is None:
        return Mask.blank(picture.shape)
    return Mask.of(load_mask(mask, picture.shape) if isinstance(mask, str | os.PathLike) else np.asarray(mask))
