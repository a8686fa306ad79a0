"""Error beside libimagequant's, over the whole picture and in the focus."""

import numpy as np

from tests.benchmarks.common import Row, cq100, disc, geometric_mean, mse, ours, salient
from tests.benchmarks.peers import libimagequant


def _spread(ratios):
    """The geometric mean of all, then of each palette size."""
    each = ", ".join(f"{colors}: {geometric_mean(values):.3f}" for colors, values in ratios.items())
    return f"{geometric_mean(value for values in ratios.values() for value in values):.3f} ({each})"


def rows():
    peer = {k: [mse(picture, libimagequant(picture, k)) for picture in cq100()] for k in (8, 16, 64, 256)}
    for effort, target in (("normal", "0.92"), ("best", "0.90")):
        ratios = {
            k: np.divide([mse(picture, ours(picture, k, space="rgb", effort=effort)) for picture in cq100()], theirs)
            for k, theirs in peer.items()
        }
        yield Row(f"MSE on CQ100 against libimagequant's, effort {effort}", target, _spread(ratios))

    peer = {k: [mse(picture, libimagequant(picture, k), mask) for picture, mask in salient()] for k in (8, 16, 32)}
    for method, target in (("weighted", "0.58"), ("mscl", "0.70")):
        ratios = {
            k: np.divide([mse(p, ours(p, k, space="rgb", method=method, mask=m), m) for p, m in salient()], theirs)
            for k, theirs in peer.items()
        }
        yield Row(f"MSE inside ECSSD's masks, `{method}`", target, _spread(ratios))

    random, in_disc = np.random.default_rng(0), []
    for picture in cq100():
        for centre in ((0.5, 0.5), random.uniform(0.1, 0.9, 2)):
            mask = disc(picture.shape[:2], 0.01, centre)
            focused = ours(picture, 16, space="rgb", mask=mask)
            in_disc.append(mse(picture, focused, mask) / mse(picture, libimagequant(picture, 16), mask))
    yield Row(
        "MSE inside a disc of 1%, 16 colours",
        "0.38",
        f"{geometric_mean(in_disc[::2]):.3f} centred, {geometric_mean(in_disc[1::2]):.3f} placed at random",
    )

    ratios = {8: [], 16: [], 32: []}
    for picture, mask in salient():
        weights = 0.3 + 0.7 * mask / mask.mean()
        importance = np.rint(weights * (255 / weights.max())).astype(np.uint8)
        for k, values in ratios.items():
            theirs = mse(picture, libimagequant(picture, k, importance=importance), weights)
            values.append(mse(picture, ours(picture, k, space="rgb", mask=mask), weights) / theirs)
    yield Row("Weighted MSE, libimagequant given our weights", "0.95", _spread(ratios))
