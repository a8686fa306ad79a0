"""How results look beside pngquant's, by SSIMULACRA2 and CIEDE2000."""

import io

import numpy as np
from PIL import Image

from tests.benchmarks.common import Row, cq100, geometric_mean, ours
from tests.benchmarks.peers import pngquant

SIZES = (16, 64, 256)


def ssimulacra2(picture, result):
    from ssimulacra2 import compute_ssimulacra2

    files = io.BytesIO(), io.BytesIO()
    for array, file in zip((picture, result), files, strict=True):
        Image.fromarray(array[..., :3]).save(file, "BMP")
    return compute_ssimulacra2(*files)


def ciede2000(picture, result):
    from skimage.color import deltaE_ciede2000, rgb2lab

    return float(deltaE_ciede2000(rgb2lab(picture[..., :3]), rgb2lab(result[..., :3])).mean())


def pairs(**settings):
    """(picture, ours, pngquant's). Each picture gets one palette size in turn, as the scores are slow."""
    for index, picture in enumerate(cq100()):
        colors = SIZES[index % len(SIZES)]
        palette, indices = ours(picture, colors, **settings)
        yield picture, palette[indices], pngquant(picture, colors, dither="dither" in settings)


def rows():
    gains, ratios = [], []
    for picture, mine, theirs in pairs():
        gains.append(ssimulacra2(picture, mine) - ssimulacra2(picture, theirs))
        ratios.append(ciede2000(picture, mine) / ciede2000(picture, theirs))
    yield Row("SSIMULACRA2 above pngquant's, undithered", "+1", f"{np.mean(gains):+.2f}")
    yield Row("Mean CIEDE2000 against pngquant's", "0.97", f"{geometric_mean(ratios):.3f}")
