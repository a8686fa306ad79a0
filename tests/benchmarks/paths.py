"""Other paths through Python on 10 MP at 32 colours, beside libimagequant."""

from functools import partial

import numpy as np

from tests.benchmarks.common import Row, best_time, disc, geometric_mean, large, ours
from tests.benchmarks.peers import libimagequant


def _faded(picture):
    """Opaque in the middle, and fading to clear over more than half of the picture."""
    y, x = np.ogrid[-1 : 1 : picture.shape[0] * 1j, -1 : 1 : picture.shape[1] * 1j]
    return np.dstack([picture[..., :3], np.clip((1.1 - np.hypot(x, y)) * 400, 0, 255).astype(np.uint8)])


def rows():
    ratios = {"With a mask": [], "With a mask and soft alpha": [], "From an RGB array": []}
    for index in range(3):
        picture = large(10, index)
        mask, soft = disc(picture.shape[:2], 0.1), _faded(picture)
        plain, faded = (best_time(partial(libimagequant, each, 32), 1) for each in (picture, soft))
        cases = ((plain, picture, mask), (faded, soft, mask), (plain, picture[..., :3].copy(), None))
        for values, (peer, array, focus) in zip(ratios.values(), cases, strict=True):
            values.append(peer / best_time(partial(ours, array, 32, mask=focus)))
    for (name, values), target in zip(ratios.items(), ("8x", "4x", ""), strict=True):
        yield Row(f"{name}, 10 MP, 32 colours", target, f"{geometric_mean(values):.0f}x")
