"""Choosing the pixels that stand for a picture.

Painted and unpainted pixels are drawn separately, so a detail of a few pixels counts in full in a huge picture.
"""

from typing import NamedTuple

import numpy as np

from quantgui.core.colours import VISIBLE
from quantgui.core.jit import kernel, scramble
from quantgui.core.mask import Mask
from quantgui.core.picture import Picture

BLOCK = 128  # mask pixels counted at once


class Draw(NamedTuple):
    """Some visible pixels that have a say."""

    positions: np.ndarray  # flat indices into the picture
    colours: np.ndarray  # packed
    areas: np.ndarray  # float32: how many pixels each stands for, less what the ignore mask takes away
    mask: np.ndarray  # uint8

    def where(self, keep: np.ndarray) -> "Draw":
        return self if keep.all() else Draw(*(column[keep] for column in self))


def draw(picture: Picture, mask: Mask, ignore: Mask, budget: int) -> Draw:
    """Up to `budget` pixels from all over the picture, and as many again from under the mask."""

    def stratum(positions: np.ndarray, among: int) -> Draw:
        areas = np.full(len(positions), among / max(len(positions), 1), np.float32)
        found = Draw(positions, picture.pixels.take(positions), areas, mask.at(positions))
        if not ignore.empty:
            areas *= ~ignore.at(positions) / np.float32(255)
        elif not picture.alphas.clear:
            return found
        return found.where((found.colours >= VISIBLE) & (areas > 0))

    total = len(picture.pixels)
    spread = stratum(_ranks(total, budget), total)
    if total > budget > 2 * len(spread.positions):  # most of it is clear or ignored
        say = with_a_say(picture, ignore)
        spread = stratum(_among(say, budget), say.painted)
    if mask.empty or total <= budget:
        return spread
    painted = stratum(_among(mask, budget), mask.painted)
    return Draw(*map(np.concatenate, zip(spread.where(spread.mask == 0), painted, strict=True)))


def with_a_say(picture: Picture, ignore: Mask) -> Mask:
    """Above zero where a pixel is neither clear nor wholly ignored."""
    alpha = picture.remember("alpha", lambda: Mask.of(picture.rgba[..., 3]))
    return alpha if ignore.empty else Mask.of(alpha.array() * (ignore.array() < 255))


def _ranks(total: int, budget: int) -> np.ndarray:
    ranks = np.empty(min(total, budget), np.int64)
    _jitter(total, ranks)
    return ranks


def _among(mask: Mask, budget: int) -> np.ndarray:
    """The flat positions of up to `budget` of the pixels above zero, evenly spread."""
    ranks = _ranks(mask.painted, budget)
    seen = done = 0
    for top, values in mask.filled():
        seen, done = _locate(values.reshape(-1), top * mask.shape[1], ranks, seen, done)
    return ranks


@kernel
def _jitter(total: int, ranks: np.ndarray) -> None:
    """One number from each equal stretch of 0..total. A fixed stride would lock on to stripes and grids."""
    stride = total / max(len(ranks), 1)
    for i in range(len(ranks)):
        start, stop = int(i * stride), min(int((i + 1) * stride), total)
        ranks[i] = start + (np.int64(scramble(i) >> np.uint64(40)) * (stop - start) >> 24)


@kernel
def _locate(values: np.ndarray, offset: int, ranks: np.ndarray, seen: int, done: int) -> tuple[int, int]:
    """Turn ranks among the non-zero values into positions, in place, carrying on from the band before."""
    for start in range(0, len(values), BLOCK):
        block = values[start : start + BLOCK]
        count = np.uint8(0)
        for i in range(len(block)):
            count = np.uint8(count + (block[i] != 0))
        i, passed = -1, seen
        seen += int(count)
        while done < len(ranks) and ranks[done] < seen:
            if count == len(block):
                i = ranks[done] - passed
            else:
                while passed <= ranks[done]:
                    i += 1
                    passed += block[i] != 0
            ranks[done] = offset + start + i
            done += 1
    return seen, done
