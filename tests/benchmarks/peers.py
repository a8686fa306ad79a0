"""libimagequant, through its C functions, and the pngquant program."""

import io
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
from PIL import Image

PNGQUANT = Path(sysconfig.get_path("scripts")) / "pngquant"


def libimagequant(rgba, colors, dither=0.0, importance=None):
    """(palette, indices) at the library's default speed. `importance` is uint8 (H, W)."""
    from imagequant._libimagequant import ffi, lib

    height, width = rgba.shape[:2]
    attr = lib.liq_attr_create()
    lib.liq_set_max_colors(attr, colors)
    image = lib.liq_image_create_rgba(attr, ffi.from_buffer(rgba), width, height, 0)
    if importance is not None:
        weights = ffi.from_buffer("unsigned char[]", importance)
        assert lib.liq_image_set_importance_map(image, weights, importance.size, lib.LIQ_COPY_PIXELS) == lib.LIQ_OK
    result = ffi.new("liq_result **")
    assert lib.liq_image_quantize(image, attr, result) == lib.LIQ_OK
    lib.liq_set_dithering_level(result[0], dither)
    indices = np.empty((height, width), np.uint8)
    assert lib.liq_write_remapped_image(result[0], image, ffi.from_buffer(indices), indices.size) == lib.LIQ_OK
    found = lib.liq_get_palette(result[0])
    palette = np.frombuffer(ffi.buffer(found.entries), np.uint8).reshape(256, 4)[: found.count].copy()
    lib.liq_result_destroy(result[0])
    lib.liq_image_destroy(image)
    lib.liq_attr_destroy(attr)
    return palette, indices


def pngquant(rgba, colors, dither=False):
    """The RGBA picture that pngquant makes at its default speed."""
    source = io.BytesIO()
    Image.fromarray(rgba).save(source, "PNG", compress_level=0)
    command = [PNGQUANT, *([] if dither else ["--nofs"]), str(colors), "-"]
    done = subprocess.run(command, input=source.getvalue(), capture_output=True, check=True)
    return np.array(Image.open(io.BytesIO(done.stdout)).convert("RGBA"))
