"""ICC profiles and colour codes: from a file's colours to sRGB, and the profile that marks ours."""

import io
import struct
from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageCms

from quantgui.core.errors import QuantguiError

Convert = Callable[[Image.Image], Image.Image]

# By their codes in ITU-T H.273: x and y of red, green and blue. The white of all is D65.
_PRIMARIES = {
    1: ((0.64, 0.33), (0.3, 0.6), (0.15, 0.06)),  # sRGB
    9: ((0.708, 0.292), (0.17, 0.797), (0.131, 0.046)),  # Rec. 2020
    12: ((0.68, 0.32), (0.265, 0.69), (0.15, 0.06)),  # Display P3
}
_D65 = (0.3127, 0.329, 0.3583)
_HDR = {16: "PQ", 18: "HLG"}  # transfer codes


@cache
def srgb_profile() -> bytes:
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # LittleCMS stamps the header with the time, and equal pictures must give equal files.
    return data[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + data[36:]


def coded_profile(primaries: int, transfer: int) -> bytes | None:
    """The profile that H.273 colour codes stand for: sRGB's, with other primaries. None where sRGB's own will do."""
    if transfer in _HDR:
        raise QuantguiError(f"it is an HDR picture ({_HDR[transfer]}); export it in standard range")
    if primaries == 1 or primaries not in _PRIMARIES:
        return None
    data = bytearray(srgb_profile())
    # An entry of the tag table is a name, then an offset. The numbers start 8 bytes into the tag.
    places = [struct.unpack_from(">I", data, data.index(tag, 132) + 4)[0] + 8 for tag in (b"rXYZ", b"gXYZ", b"bXYZ")]
    adapted = np.array([struct.unpack_from(">3i", data, place) for place in places])
    mixed = _to_xyz(primaries) @ np.linalg.inv(_to_xyz(1)) @ adapted
    for place, row in zip(places, np.rint(mixed).astype(int).tolist(), strict=True):
        struct.pack_into(">3i", data, place, *row)
    return bytes(data)


def _to_xyz(primaries: int) -> np.ndarray:
    """A row of XYZ for each primary, so that the three add up to white."""
    rows = np.array([(x, y, 1 - x - y) for x, y in _PRIMARIES[primaries]])
    return np.linalg.solve(rows.T, _D65)[:, None] * rows


def to_srgb(profile: bytes, mode: str) -> Convert | None:
    """A function from pictures of `mode` (RGBA or CMYK) to sRGB ones.

    None where the profile is sRGB in effect. Also where it is damaged or does not suit the mode, as in browsers.
    """
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        space = source.profile.xcolor_space.strip()
        modes = {("RGB", "RGBA"): ("RGBA", "RGBA"), ("GRAY", "RGBA"): ("L", "RGB"), ("CMYK", "CMYK"): ("CMYK", "RGB")}
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), *modes[space, mode])
    except (OSError, ValueError, TypeError, KeyError, ImageCms.PyCMSError):
        return None
    ramp = np.arange(256, dtype=np.uint8)
    if space == "GRAY":
        curve = np.asarray(transform.apply(Image.fromarray(ramp[None])))[0, :, 1]
        table = curve.tolist() * 3 + ramp.tolist()
        return None if _alike(curve, ramp) else lambda image: image.point(table)
    if space == "RGB":
        probe = np.stack(np.meshgrid(*[ramp[::15]] * 3, ramp[-1:]), -1).reshape(1, -1, 4)
        if _alike(np.asarray(transform.apply(Image.fromarray(probe))), probe):
            return None
    return transform.apply


def _alike(first: np.ndarray, second: np.ndarray) -> bool:
    """sRGB profiles of different makers differ by rounding."""
    return bool(np.abs(first.astype(int) - second).max() <= 1)
